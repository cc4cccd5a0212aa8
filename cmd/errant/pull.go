package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/provider/local"
)

func pullCommand(c console) *cobra.Command {
	var data string
	bundle := local.Laya
	cmd := &cobra.Command{
		Use:       "pull " + bundle.Name,
		Short:     "Fetch a model from Hugging Face, for --reflex local:" + bundle.Name,
		Long:      "Pull fetches Laya (1.7 GB) and checks each file. It goes on from where it stopped, and reads HF_ENDPOINT and HF_TOKEN.",
		ValidArgs: []string{bundle.Name},
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || !strings.EqualFold(args[0], bundle.Name) {
				return fmt.Errorf("say which model to fetch: %s", bundle.Name)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			log, flush := newLog(c.err)
			defer flush()
			told := time.Now()
			err := bundle.Pull(cmd.Context(), bundle.Dir(data), brain.Setup{Getenv: c.getenv}, func(f local.File, have int64) {
				if have == f.Size || time.Since(told) > progressEvery {
					told = time.Now()
					log.Info(fmt.Sprintf("%s: %.1f of %.1f MB (%d%%)", f.Path, float64(have)/1e6, float64(f.Size)/1e6, 100*have/f.Size))
				}
			})
			if cmd.Context().Err() != nil {
				log.Info("stopped; the same command goes on from here")
				return nil
			}
			flush()
			if err == nil {
				fmt.Fprintf(c.out, "%s is whole. Play it with: errant play --game pacman --reflex local:%s\n", bundle.Dir(data), bundle.Name)
			}
			return err
		},
	}
	dataFlag(cmd.Flags(), &data, c.getenv)
	return cmd
}
