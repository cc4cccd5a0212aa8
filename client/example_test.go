package client_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/errant/errant/client"
)

func ExampleRun() {
	data, _ := os.MkdirTemp("", "errant")
	defer os.RemoveAll(data)
	summary, err := client.Run(context.Background(), client.Config{Data: data, Game: "pacman", Flags: []string{"--seed=1", "--tick=0"}})
	fmt.Println(summary.Won, err)
	// Output: true <nil>
}

func ExampleHero_Order() {
	ctx := context.Background()
	data, _ := os.MkdirTemp("", "errant")
	defer os.RemoveAll(data)
	hero, err := client.Start(ctx, client.Config{Data: data, Flags: []string{"--tick=1ms"}})
	if err != nil {
		log.Print(err)
		return
	}
	defer hero.Close()

	_, err = hero.Order(ctx, "get:wod 3")
	fmt.Println(err)
	understood, _ := hero.Order(ctx, "Get wood 3; go start")
	view, err := hero.Wait(ctx)
	fmt.Println(understood, "is", view.Mission.Status, err)
	// Output:
	// there is no such item or building as "wod"; try get:wood
	// get:wood 3, go:start is done <nil>
}

func ExampleHero_Watch() {
	ctx := context.Background()
	data, _ := os.MkdirTemp("", "errant")
	defer os.RemoveAll(data)
	hero, err := client.Start(ctx, client.Config{Data: data, Mission: "get:wood 2, wait", Flags: []string{"--tick=1ms"}})
	if err != nil {
		log.Print(err)
		return
	}
	defer hero.Close()

	for view := range hero.Watch(ctx) {
		if view.You.Bag["wood"] >= 2 {
			fmt.Println("It has the wood.")
			break
		}
	}
	// Output: It has the wood.
}
