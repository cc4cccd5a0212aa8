package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/record"
	"github.com/errant/errant/internal/web"
)

func replayCommand(c console) *cobra.Command {
	cfg := config.New(config.ReplaySchema, c.getenv)
	cmd := &cobra.Command{
		Use:   "replay [FILE]",
		Short: "Watch a recording: a file, or a hero's latest",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return replay(cmd.Context(), c, cfg, args)
		},
	}
	addFlags(cmd, cfg)
	return cmd
}

// replay shows the last of files, which are the stored hero's recordings if none is given.
func replay(ctx context.Context, c console, cfg *config.Config, files []string) error {
	if err := cfg.Validate(); err != nil {
		return err
	}
	if len(files) == 0 {
		name := cfg.StoredHero()
		files = record.List(store.RecordingsDir(cfg.Data, name))
		if len(files) == 0 {
			return fmt.Errorf("%s has no recording of %q; run errant play first, or give --name, --data or a file", cfg.Data, name)
		}
	}
	if cfg.Replay.List {
		for _, file := range files {
			fmt.Fprintln(c.out, file)
		}
		return nil
	}
	file := files[len(files)-1]
	recording, err := record.Open(file)
	if err != nil {
		return err
	}
	site, err := web.Listen(ctx, cfg.Page.Address, cfg.Page.Token)
	if err != nil {
		return err
	}
	if recording.Cut {
		fmt.Fprintf(c.err, "%s ends early, because its run is still going or was killed; its first %d frames are whole.\n", file, recording.Frames)
	}
	fmt.Fprintf(c.out, "Replaying %s\nWatch at %s\n", file, site.URL())
	return site.Serve(ctx, web.Page(web.Replay(recording)))
}
