package orders_test

import (
	"fmt"

	"github.com/errant/errant/internal/orders"
)

func ExampleParse() {
	list, _ := orders.Parse("Never fight. Get ten ingots, then give 4 ingots to Ada and go to 3,-2")
	for _, o := range list {
		fmt.Println(o)
	}
	// Output:
	// never:fight
	// get:ingots 10
	// give:ingots 4 to Ada
	// go:3,-2
}
