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
		Long: `A mission in plain words is turned into orders, by the planner or else by the bundled model. You can also type orders:

  errant play --mission "never:fight, get:ITEM 4, go:start"
  errant play --mission "Get ten ITEM, then follow Ada"

` + orders.Help() + "\n" + orders.Grammar,
	}
}
