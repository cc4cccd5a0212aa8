package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/record"
	"github.com/errant/errant/internal/web"
)

func replayCommand(c console) *cobra.Command {
	var (
		page       pageFlags
		name, data string
		list       bool
	)
	cmd := &cobra.Command{
		Use:   "replay [FILE]",
		Short: "Watch a recording: a file, or a hero's latest",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			if err := page.check(); err != nil {
				return err
			} else if page.off() {
				return usagef("--web: a replay needs its page")
			}
			if len(files) == 0 {
				name = heroName(cmd.Flags(), name, data)
				files = record.List(recordingsDir(data, name))
				if len(files) == 0 {
					return fmt.Errorf("%s has no recording of %q; run errant play first, or give --name, --data or a file", data, name)
				}
			}
			if list {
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
			site, err := web.Listen(cmd.Context(), page.address, page.token)
			if err != nil {
				return err
			}
			if recording.Cut {
				fmt.Fprintf(c.err, "%s ends early, because its run is still going or was killed; its first %d frames are whole.\n", file, recording.Frames)
			}
			fmt.Fprintf(c.out, "Replaying %s\nWatch at %s\n", file, site.URL())
			return site.Serve(cmd.Context(), web.Page(web.Replay(recording)))
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&name, "name", defaultName, "the hero's `name`")
	flags.BoolVar(&list, "list", false, "print the hero's recordings, oldest first, and stop")
	dataFlag(flags, &data, c.getenv)
	page.add(flags, "")
	return cmd
}
