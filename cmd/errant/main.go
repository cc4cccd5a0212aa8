// Errant puts an AI hero into an online RPG that never waits for it, and lets
// you watch in a browser. Run "errant help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/fleet"
	"github.com/errant/errant/internal/release"
	"github.com/errant/errant/internal/world"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A later signal ends the process at once. One that comes with the first does not, since timeout(1) sends two.
	context.AfterFunc(ctx, func() { time.AfterFunc(500*time.Millisecond, stop) })
	status := run(ctx, console{os.Stdin, os.Stdout, os.Stderr, os.Getenv, os.Args[1:]})
	stop()
	os.Exit(status)
}

// run returns the exit status: 0 done or stopped, 1 failed, 2 wrong usage.
func run(ctx context.Context, c console) int {
	parsed := false
	root := &cobra.Command{
		Use:           "errant",
		Short:         "Put an AI hero into an online RPG, and watch it play",
		Long:          "Errant puts an AI hero into an online RPG, and lets you watch in a browser.\nStart with \"errant play\". Each flag is also ERRANT_<FLAG> in the environment, and the flag wins.",
		Version:       release.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			parsed = true
			return loadCompletionEnv(cmd, c.getenv)
		},
	}
	root.AddCommand(playCommand(c), mcpCommand(c), fleetCommand(c), serveCommand(c), inspectCommand(c), heroesCommand(c), replayCommand(c), doctorCommand(c),
		evalCommand(c), probeCommand(c), exportCommand(c), pullCommand(c), promptsCommand(c), profileCommand(c), missionsTopic())
	root.SetArgs(c.args)
	root.SetOut(c.out)
	root.SetErr(c.err)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	for line := range strings.Lines("errant: " + err.Error()) {
		fmt.Fprintln(c.err, world.Printable(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "  ")))
	}
	if isUsage(err) || !parsed {
		fmt.Fprintf(c.err, "Run \"%s --help\" for usage.\n", cmd.CommandPath())
		return 2
	}
	return 1
}

// isUsage reports whether an error is a mistake in what the user wrote, and not a failure to carry it out.
func isUsage(err error) bool {
	if invalid, ok := errors.AsType[*config.Error](err); ok {
		return !invalid.Unreadable
	}
	return errors.As(err, new(*fleet.FileError))
}
