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
		Long: `A language model takes a mission in plain words, and writes orders for it. Any planner takes orders as you type them:

  errant play --mission "never:fight, get:ITEM 4, go:start"
  errant play --mission "Get ten ITEM, then follow Ada"

` + orders.Help() + `
The steps are taken in order, and each gets what it needs first. For get, gather and buy, the count is how many the bag must hold.
never, keep, stay and avoid are standing rules, which last until the orders are replaced. So is a step that interrupts:

  when hp below 8 do go:start

A step can end at a condition, as in "wait until Ada in sight". A condition is a stat or an item that is below or above a number,
somebody who is in sight or out of sight, or night or day. A PLACE is start, here, X,Y, a kind of tile, a building, a mark, a map
or a player. The other names are the game's own.`,
	}
}
