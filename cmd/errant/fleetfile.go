package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/errant/errant/internal/fleet"
	"github.com/errant/errant/internal/quota"
)

// read makes a member of each hero in a file. A mistake anywhere in it refuses them all.
func (f *fleetRun) read(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%w; give a TOML file of heroes", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, fleet.MaxFile+1))
	if err != nil {
		return fmt.Errorf("%w; give a TOML file of heroes", err)
	}
	entries, err := fleet.Read(data)
	purses := map[int]*quota.Budget{} // by line, so that a limit that is written once is spent once
	for i := 0; err == nil && i < len(entries); i++ {
		m := &member{heroSettings: heroSettings{name: entries[i].Name, data: f.data}}
		f.members, err = append(f.members, m), m.configure(entries[i], filepath.Dir(path), f.getenv)
		line := entries[i].LineOf("max-cost")
		purses[line] = cmp.Or(purses[line], m.pair.terms.Budget)
		m.pair.terms.Budget = purses[line]
	}
	if err != nil {
		return usagef("%s: %w", path, err)
	}
	return nil
}

var flagName = regexp.MustCompile(`\B--([a-z-]+)`)

// configure takes a hero's settings as if they were flags. A path is taken from dir.
func (h *heroSettings) configure(e fleet.Entry, dir string, getenv func(string) string) error {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	h.add(flags)
	for _, s := range e.Settings {
		if err := set(flags, s, dir); err != nil {
			return fleet.LineError{Line: s.Line, Err: err}
		}
	}
	if err := applyEnvironment(flags, getenv); err != nil {
		return err
	}
	err := h.check(getenv)
	if err == nil {
		return nil
	}
	line := e.Line
	if named := flagName.FindStringSubmatch(err.Error()); named != nil {
		line = cmp.Or(e.LineOf(named[1]), line)
	}
	asKeys := flagName.ReplaceAllStringFunc(err.Error(), func(flag string) string { return strings.ReplaceAll(flag[2:], "-", "_") })
	return fleet.LineError{Line: line, Err: errors.New(asKeys)}
}

func set(flags *pflag.FlagSet, s fleet.Setting, dir string) error {
	flag, key := flags.Lookup(s.Key), strings.ReplaceAll(s.Key, "-", "_")
	switch {
	case slices.Contains([]string{"data", "web", "web-token", "json"}, s.Key):
		return fmt.Errorf("%s is for the whole fleet; give it as --%s", key, s.Key)
	case flag == nil:
		keys := []string{"name", "count"}
		flags.VisitAll(func(f *pflag.Flag) { keys = append(keys, strings.ReplaceAll(f.Name, "-", "_")) })
		return fmt.Errorf("there is no key called %q; the keys are %s", key, strings.Join(keys, ", "))
	case s.Key == "planner" || s.Key == "reflex":
		s.Values = []string{strings.Join(s.Values, ",")}
	case len(s.Values) != 1 && s.Key != "also":
		return fmt.Errorf("%s takes one value", key)
	}
	for _, value := range s.Values {
		if isPath(s.Key, value) && !filepath.IsAbs(value) {
			value = filepath.Join(dir, value)
		}
		if err := exists(s.Key, value); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		if err := flag.Value.Set(value); err != nil {
			why, known := map[string]string{"bool": "give true or false", "float64": "give a number", "uint64": "give a whole number, zero or more"}[flag.Value.Type()]
			if !known {
				why = err.Error()
			}
			return fmt.Errorf("%s: %s", key, why)
		}
		flag.Changed = true
	}
	return nil
}

func isPath(key, value string) bool {
	return value != "" && (key == "prompts" || key == "maze" || key == "archetypes" && !strings.EqualFold(value, "none"))
}

// exists checks the game or the file that a setting names, while its line is known.
func exists(key, value string) (err error) {
	if key == "game" {
		_, err = findGame(value)
	} else if isPath(key, value) {
		_, err = os.Stat(value)
	}
	return err
}
