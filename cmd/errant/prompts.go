package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/prompts"
)

func promptsCommand(c console) *cobra.Command {
	return &cobra.Command{
		Use:   "prompts DIR",
		Short: "Write out the prompt templates, to edit and give to --prompts",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := os.MkdirAll(args[0], 0o750); err != nil {
				return err
			}
			for _, name := range prompts.Names() {
				path := filepath.Join(args[0], name+".tmpl")
				if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
					fmt.Fprintln(c.out, "kept ", path)
					continue
				}
				if err := os.WriteFile(path, prompts.Source(name), 0o600); err != nil {
					return err
				}
				fmt.Fprintln(c.out, "wrote", path)
			}
			return nil
		},
	}
}
