package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/games/bundled"
)

// arrayMeaning is what a setting makes of an array in a fleet's file.
type arrayMeaning int

const (
	oneElement   arrayMeaning = iota // it must have exactly one
	joinElements                     // they are one list with commas
	setEach                          // the flag is repeated
)

// keyOf spells a setting as a fleet's file does.
func keyOf(name string) string { return strings.ReplaceAll(name, "-", "_") }

// SetKey sets one of a fleet member's settings from a file in dir, which is
// where a relative path starts. Its error spells the setting as a key.
func (c *Config) SetKey(name string, values []string, dir string) error {
	key := keyOf(name)
	if _, found := FleetSchema.find(name); found {
		return fmt.Errorf("%s is for the whole fleet; give it as --%s", key, name)
	}
	s, found := c.schema.find(name)
	switch {
	case !found:
		return fmt.Errorf("there is no key called %q; the keys are %s", key, strings.Join(c.keys(), ", "))
	case s.array == joinElements:
		values = []string{strings.Join(values, ",")}
	case s.array == oneElement && len(values) != 1:
		return fmt.Errorf("%s takes one value", key)
	}
	for _, text := range values {
		if err := c.setFromFile(s, text, dir); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	}
	return nil
}

// keys are all that a hero in a fleet's file may have. The file's reader handles the first two.
func (c *Config) keys() []string {
	keys := []string{"name", "count"}
	for _, s := range c.schema.settings {
		keys = append(keys, keyOf(s.Name))
	}
	return keys
}

// typeHints stand in for strconv's errors, which speak of Go's functions.
var typeHints = map[string]string{
	boolean.typ:  "give true or false",
	number.typ:   "give a number",
	unsigned.typ: "give a whole number, zero or more",
}

func (c *Config) setFromFile(s Setting, text, dir string) error {
	if s.resolve != nil {
		resolved, err := s.resolve(text, dir)
		if err != nil {
			return err
		}
		text = resolved
	}
	v := c.Flag(s)
	err := v.Set(text)
	if errors.As(err, new(*strconv.NumError)) {
		return errors.New(typeHints[v.Type()])
	}
	return err
}

func resolvePath(path, dir string) (string, error) {
	if path == "" {
		return "", nil
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	_, err := os.Stat(path)
	return path, err
}

func resolveArchetypes(path, dir string) (string, error) {
	if strings.EqualFold(path, NoArchetypes) {
		return path, nil
	}
	return resolvePath(path, dir)
}

func resolveGame(name, _ string) (string, error) {
	_, err := bundled.Find(name)
	return name, err
}
