package main

import (
	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/orders"
)

// missionsTopic is "errant help missions".
func missionsTopic() *cobra.Command {
	return &cobra.Command{
		Use:   "missions",
		Short: "What --mission can ask for",
		Long: `A language model takes a mission in plain words. Any planner takes a list of these ids, each with a count if you like:

  errant play --mission "get:ITEM 4, gather:ITEM 20, go:start"

` + orders.Help() + `
The steps are taken in order. For an item, the count is how many the bag must hold. The names are the game's own.`,
	}
}
