package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/adapter/line"
	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/doctor"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

// doctorPatience is how long a model's server, or a game's, may take to answer.
const doctorPatience = 5 * time.Second

// The verdicts of a check. A note is of something that is not set up, and need not be.
const (
	verdictOK   = "ok"
	verdictNote = "note"
	verdictFail = "fail"
)

type check struct {
	Name    string `json:"name"`
	Verdict string `json:"verdict"`
	Text    string `json:"text"`
}

type checkup struct {
	console
	data, server, password string
	planner, reflex        string
	json                   bool

	Checks []check        `json:"checks"`
	Server *doctor.Report `json:"server,omitempty"`
}

func doctorCommand(c console) *cobra.Command {
	d := &checkup{console: c}
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the set-up, or a game's server, and say how to fix what is wrong",
		Example: `  errant doctor
  errant doctor --planner openai:qwen3:4b@http://localhost:11434
  errant doctor --server tcp://localhost:7170`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return d.run(cmd.Context()) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&d.server, "server", "", "play briefly on the server at this `URL`, and check it in place of the set-up")
	flags.StringVar(&d.password, "password", "", "the server's password, if it asks for one; better given as ERRANT_PASSWORD")
	flags.StringVar(&d.planner, "planner", brain.Policy, "a `brain` that must work")
	flags.StringVar(&d.reflex, "reflex", brain.Policy, "another `brain` that must work")
	dataFlag(flags, &d.data, c.getenv)
	flags.BoolVar(&d.json, "json", false, "print the checks as JSON")
	return cmd
}

func (d *checkup) add(name, verdict, format string, args ...any) {
	c := check{name, verdict, fmt.Sprintf(format, args...)}
	d.Checks = append(d.Checks, c)
	if !d.json {
		for line := range strings.SplitSeq(fmt.Sprintf("%-5s %s: %s", c.Verdict, world.Printable(c.Name), strings.ReplaceAll(c.Text, "\n\t", "\n\t        ")), "\n\t") {
			fmt.Fprintln(d.out, world.Printable(line))
		}
	}
}

func (d *checkup) run(ctx context.Context) error {
	planners, errPlanner := parseBrains("planner", d.planner)
	reflexes, errReflex := parseBrains("reflex", d.reflex)
	if err := cmp.Or(errPlanner, errReflex); err != nil {
		return err
	}
	if d.server == "" {
		d.folder()
		d.brains(ctx, slices.Concat(planners, reflexes))
	} else if err := d.visit(ctx); err != nil {
		return err
	}
	var err error
	if failed := len(slices.DeleteFunc(slices.Clone(d.Checks), func(c check) bool { return c.Verdict != verdictFail })); failed > 0 && ctx.Err() == nil {
		err = fmt.Errorf("%d of %d checks failed", failed, len(d.Checks))
	}
	if d.json {
		return errors.Join(err, d.printJSON(d))
	}
	return err
}

func (d *checkup) folder() {
	if err := probeWrite(d.data); err != nil {
		d.add("data folder", verdictFail, "%v; free some space or mend its permissions, or choose another with --data", err)
	} else {
		d.add("data folder", verdictOK, "%s can be written", d.data)
	}
	faults, sound := store.Examine(d.data), 0
	for _, err := range faults {
		if err != nil {
			d.add("database", verdictFail, "%v", err)
		} else {
			sound++
		}
	}
	if sound > 0 {
		d.add("databases", verdictOK, "%d of %d are sound", sound, len(faults))
	}
	dirs, _ := fs.Glob(os.DirFS(d.data), "heroes/*/worlds")
	for _, dir := range append(dirs, "worlds") {
		for _, kind := range bundled {
			for _, err := range games.Examine(filepath.Join(d.data, dir), kind) {
				d.add("world", verdictFail, "%v", err)
			}
		}
	}
}

// probeWrite writes a file in dir, or in the folder that it would be made in, and removes it.
func probeWrite(dir string) error {
	for _, err := os.Stat(dir); errors.Is(err, os.ErrNotExist) && filepath.Dir(dir) != dir; _, err = os.Stat(dir) {
		dir = filepath.Dir(dir)
	}
	f, err := os.CreateTemp(dir, ".doctor")
	if err != nil {
		return err
	}
	_, err = f.Write(make([]byte, 1<<20))
	return errors.Join(err, f.Close(), os.Remove(f.Name()))
}

// brains checks those that the user has named, and then every other kind as the environment sets it up.
func (d *checkup) brains(ctx context.Context, named []brain.Choice) {
	all := slices.Clone(named)
	for _, p := range providers {
		if list, _ := brain.ParseList(p.Kind, providers); p.Asks() && !slices.ContainsFunc(named, func(c brain.Choice) bool { return c.Kind == p.Kind }) {
			all = append(all, list[0])
		}
	}
	for i, choice := range all {
		made, err := choice.Provider.New(choice.Spec, brain.Setup{Getenv: d.getenv, Data: d.data})
		checker, checks := made.Brain.(brain.Checker)
		switch name := choice.String(); {
		case err != nil && i >= len(named):
			d.add(name, verdictNote, "not set up: %v", err)
		case err != nil:
			d.add(name, verdictFail, "%v", err)
		case checks:
			d.ask(ctx, name, checker)
		case choice.Provider.Asks():
			d.add(name, verdictOK, "ONNX Runtime has loaded the model %s", made.Account)
		}
	}
}

func (d *checkup) ask(ctx context.Context, name string, checker brain.Checker) {
	ctx, cancel := context.WithTimeout(ctx, doctorPatience)
	defer cancel()
	switch fault, _ := errors.AsType[*brain.Fault](checker.Check(ctx)); {
	case fault == nil:
		d.add(name, verdictOK, "its server answers, and has not refused the key; no quota was used")
	case fault.Cause == brain.Unavailable:
		d.add(name, verdictFail, "%v; start its server, or mend the address or the network", fault)
	default:
		d.add(name, verdictFail, "%v", fault)
	}
}

func (d *checkup) visit(ctx context.Context) error {
	address, err := line.ParseAddress(d.server)
	if err != nil {
		return usagef("--server: %w", err)
	} else if _, is := address.Crossfire(); is {
		return usagef("--server: this checks servers of the line protocol; try a Crossfire server with errant play --ticks 100")
	}
	report, err := doctor.Visit(ctx, address, d.password, doctorPatience)
	d.Server = &report
	switch farewell, dismissed := errors.AsType[worldparse.Farewell](err); {
	case farewell.Code == worldparse.CodeDenied:
		d.add("server", verdictFail, "%v; if it asks for a password, set ERRANT_PASSWORD", err)
	case dismissed:
		d.add("server", verdictFail, "it ended the visit with the code %q and the message %q", farewell.Code, farewell.Message)
	case err != nil:
		d.add("server", verdictFail, "%v; check the address, and that the server is running", err)
	case report.Ticks > 0 && report.World != "":
		d.add("server", verdictOK, "played %d ticks in the world %q", report.Ticks, report.World)
	}
	for _, f := range report.Findings {
		verdict := verdictNote
		if f.Breach {
			verdict = verdictFail
		}
		d.add(strings.TrimSuffix(fmt.Sprintf("line %d, %s", f.Line, f.Field), ", "), verdict, "%s%s", f.Text, times(f.Count))
	}
	for _, id := range world.Sorted(report.Unplanned) {
		d.add("milestone "+id, verdictFail, "the hero cannot plan it: %s", report.Unplanned[id])
	}
	return nil
}
