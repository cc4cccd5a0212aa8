package main

import (
	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
)

// complete teaches shell completion the values of flags, wherever a command has them.
func complete(root *cobra.Command, c console) {
	kinds := []string{brain.Policy}
	for _, p := range providers {
		kinds = append(kinds, p.Kind)
	}
	fixed := func(values ...string) cobra.CompletionFunc {
		return cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
	}
	values := map[string]cobra.CompletionFunc{
		"planner": fixed(kinds...), "reflex": fixed(kinds...), "also": fixed(kinds...), "game": fixed(gameNames()...),
		"wording": fixed("terrain", "verdict"), "labels": fixed("direction", "neutral"), "slot": fixed(memory.SlotPlanner, memory.SlotReflex),
		"name": func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
			_ = applyEnvironment(cmd.Flags(), c.getenv) // A wrong setting is reported when the command runs.
			return store.Heroes(cmd.Flag("data").Value.String()), cobra.ShellCompDirectiveNoFileComp
		},
	}
	for _, cmd := range root.Commands() {
		for flag, complete := range values {
			_ = cmd.RegisterFlagCompletionFunc(flag, complete) // It fails where the command has no such flag.
		}
	}
}
