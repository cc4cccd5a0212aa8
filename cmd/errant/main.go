// Errant puts an AI hero into an online RPG that never waits for it, and lets
// you watch in a browser. Run "errant help" for its commands.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/world"
)

// console is what a command may use of its process.
type console struct {
	out, err io.Writer
	getenv   func(string) string
	// args are its command line, without the program's name.
	args []string
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A later signal ends the process at once. One that comes with the first does not, since timeout(1) sends two.
	context.AfterFunc(ctx, func() { time.AfterFunc(500*time.Millisecond, stop) })
	status := run(ctx, console{os.Stdout, os.Stderr, os.Getenv, os.Args[1:]})
	stop()
	os.Exit(status)
}

// usageError is a mistake in the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func isUsage(err error) bool { return errors.As(err, new(usageError)) }

// progress is where to tell the user something, given whether standard output is kept for JSON.
func (c console) progress(json bool) io.Writer {
	if json {
		return c.err
	}
	return c.out
}

// run returns the exit status: 0 done or stopped, 1 failed, 2 wrong usage.
func run(ctx context.Context, c console) int {
	parsed := false
	root := &cobra.Command{
		Use:           "errant",
		Short:         "Put an AI hero into an online RPG, and watch it play",
		Long:          "Errant puts an AI hero into an online RPG, and lets you watch in a browser.\nStart with \"errant play\". Each flag is also ERRANT_<FLAG> in the environment, and the flag wins.",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			parsed = true
			return applyEnvironment(cmd.Flags(), c.getenv)
		},
	}
	root.AddCommand(playCommand(c), fleetCommand(c), serveCommand(c), inspectCommand(c), replayCommand(c), doctorCommand(c),
		evalCommand(c), probeCommand(c), exportCommand(c), pullCommand(c), promptsCommand(c))
	complete(root, c)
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

// release is set by the linker in a release's build.
var release string

func version() string {
	if release != "" {
		return release
	} else if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// printJSON writes the one document that --json puts on standard output.
func (c console) printJSON(v any) error {
	data, err := json.MarshalIndent(v, "", "  ")
	if err == nil {
		_, err = fmt.Fprintln(c.out, terminalSafe(data))
	}
	return err
}

// terminalSafe escapes the characters that JSON allows and a terminal obeys.
func terminalSafe(data []byte) string {
	var b strings.Builder
	for _, r := range string(data) {
		if r > '~' && world.Printable(string(r)) != string(r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
