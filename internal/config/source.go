package config

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

// source is where a setting's value came from. What is written for one run outranks
// the environment, which may have been set long ago and for another command.
type source int

const (
	unset source = iota
	environment
	explicit // a flag, or a key of a fleet's file
)

// Settings are those of the schema, in the order that help lists them.
func (c *Config) Settings() []Setting { return c.schema.settings }

// Flag returns the Value that the command line should set for one of the schema's settings.
func (c *Config) Flag(s Setting) Value {
	field := s.field(c)
	set := func(text string) error {
		c.sources[s.Name] = explicit
		return field.Set(text)
	}
	return value{field.Type(), set, field.String}
}

// AddFlags gives a set a flag for each setting.
func (c *Config) AddFlags(flags *pflag.FlagSet) {
	for _, s := range c.schema.settings {
		if flag := flags.VarPF(c.Flag(s), s.Name, s.Short, s.Help); flag.Value.Type() == "bool" {
			flag.NoOptDefVal = "true"
		}
	}
}

// LoadEnv gives each setting that has not been set the value of its variable. It stops at the first wrong one.
func (c *Config) LoadEnv() error {
	for _, s := range c.schema.settings {
		if c.sources[s.Name] != unset {
			continue
		}
		found, err := SetFromEnv(s.field(c), s.Name, c.Getenv)
		if err != nil {
			return err
		}
		if found {
			c.sources[s.Name] = environment
		}
	}
	return nil
}

// SetFromEnv sets the value of a flag from ERRANT_<FLAG>, unless that is blank. Its error is an [*Error].
func SetFromEnv(v Value, flag string, getenv func(string) string) (found bool, err error) {
	variable := "ERRANT_" + strings.ToUpper(keyOf(flag))
	text := strings.TrimSpace(getenv(variable))
	if text == "" {
		return false, nil
	}
	if err := v.Set(text); err != nil {
		return true, &Error{Setting: flag, Err: fmt.Errorf("%s: invalid argument %q for %q flag: %w", variable, text, "--"+flag, err)}
	}
	return true, nil
}

// EnvFlags returns what the environment has set, as the flags that would repeat
// the run without it. The data folder is left out, since it changes no result.
// A value loses any brackets and double quotes at its ends.
func (c *Config) EnvFlags() []string {
	var flags []string
	for _, s := range c.schema.settings {
		if c.sources[s.Name] == environment && s.Name != "data" {
			flags = append(flags, "--"+s.Name+"="+strings.Trim(s.field(c).String(), `[]"`))
		}
	}
	return flags
}

// firstExplicit returns the first of some settings that was written for this run, or "" if none was.
func (c *Config) firstExplicit(names ...string) string {
	for _, name := range names {
		if c.sources[name] == explicit {
			return name
		}
	}
	return ""
}
