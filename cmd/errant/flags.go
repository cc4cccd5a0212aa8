package main

import (
	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/config"
)

// addFlags gives a command a flag for each of cfg's settings. Before
// the command runs, the environment fills in those that were not typed.
func addFlags(cmd *cobra.Command, cfg *config.Config) {
	cfg.AddFlags(cmd.Flags())
	for _, s := range cfg.Settings() {
		if s.Complete == nil {
			continue
		}
		// Registering fails only for a flag that is missing or has been registered before.
		_ = cmd.RegisterFlagCompletionFunc(s.Name, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			_ = cfg.LoadEnv() // A wrong setting is reported when the command runs.
			return s.Complete(cfg), cobra.ShellCompDirectiveNoFileComp
		})
	}
	cmd.PreRunE = func(*cobra.Command, []string) error { return cfg.LoadEnv() }
}

// loadCompletionEnv lets the environment set the one flag of cobra's own completion commands, as it sets any other.
func loadCompletionEnv(cmd *cobra.Command, getenv func(string) string) error {
	flag := cmd.Flags().Lookup("no-descriptions")
	if flag == nil || flag.Changed {
		return nil
	}
	_, err := config.SetFromEnv(flag.Value, flag.Name, getenv)
	return err
}
