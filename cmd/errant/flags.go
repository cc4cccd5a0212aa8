package main

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
)

// applyEnvironment gives each flag that was not typed the value of ERRANT_<FLAG>.
func applyEnvironment(flags *pflag.FlagSet, getenv func(string) string) (err error) {
	flags.VisitAll(func(f *pflag.Flag) {
		name := "ERRANT_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		if value := strings.TrimSpace(getenv(name)); value != "" && !f.Changed && f.Name != "help" && err == nil {
			if problem := flags.Set(f.Name, value); problem != nil {
				err = usagef("%s: %w", name, problem)
			}
			f.Annotations = map[string][]string{fromEnvironment: nil}
		}
	})
	return err
}

const fromEnvironment = "from the environment"

// typed reports whether a flag was on the command line itself.
func typed(flags *pflag.FlagSet, name string) bool {
	_, inherited := flags.Lookup(name).Annotations[fromEnvironment]
	return flags.Changed(name) && !inherited
}

// dataFlag adds --data, which defaults to the user's data folder.
func dataFlag(flags *pflag.FlagSet, into *string, getenv func(string) string) {
	base := getenv("XDG_DATA_HOME")
	if !filepath.IsAbs(base) {
		base = filepath.Join(getenv("HOME"), ".local", "share")
		if dir, err := os.UserConfigDir(); err == nil && (runtime.GOOS == "windows" || runtime.GOOS == "darwin") {
			base = dir
		}
	}
	flags.StringVar(into, "data", filepath.Join(base, "errant"), "`folder` for memories, worlds, recordings and quotas")
}

// span is a length of time that is not negative. A bare number is milliseconds.
type span time.Duration

func (s *span) Type() string { return "duration" }

// String gives no time as a bare 0, which help does not show as a default.
func (s *span) String() string {
	if *s == 0 {
		return "0"
	}
	return time.Duration(*s).String()
}

func (s *span) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "ms"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		return errors.New("give a length of time, such as 450ms or 4s")
	}
	*s = span(d)
	return nil
}

// count is a whole number that is not negative.
type count int

func (c *count) String() string { return strconv.Itoa(int(*c)) }
func (c *count) Type() string   { return "n" }

func (c *count) Set(text string) error {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < 0 {
		return errors.New("give a whole number, zero or more")
	}
	*c = count(n)
	return nil
}

// allOr is a cap, which is zero for none.
type allOr int

func (a *allOr) Type() string { return "n|all" }

func (a *allOr) String() string {
	if *a == 0 {
		return "all"
	}
	return strconv.Itoa(int(*a))
}

func (a *allOr) Set(text string) error {
	var n count
	if !strings.EqualFold(text, "all") && n.Set(text) != nil {
		return errors.New("give a whole number, or all")
	}
	*a = allOr(n)
	return nil
}
