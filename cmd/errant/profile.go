package main

import (
	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/adapter/mud/profile"
)

func profileCommand(c console) *cobra.Command {
	return &cobra.Command{
		Use:     "profile",
		Short:   "Print what is assumed of a MUD, as a model for a --profile of your own",
		Example: "  errant profile > mine.toml",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := c.out.Write(profile.Source)
			return err
		},
	}
}
