package orders_test

import (
	"fmt"

	"github.com/errant/errant/internal/orders"
)

func ExampleParse() {
	goals, _ := orders.Parse("get:ingot 4, go:3,-2; wait")
	for _, g := range goals {
		fmt.Println(g.ID(), g.Count)
	}
	// Output:
	// get:ingot 4
	// go:3,-2 0
	// wait 0
}
