package config

import (
	"fmt"
	"strings"
)

// Error is a mistake in a Config.
type Error struct {
	// Setting is the one at fault. It is empty if the fault lies in a command's argument.
	Setting string
	// Mentions are the other settings that the message names.
	Mentions []string
	// Unreadable is true if the setting is well formed, but what it names could not be loaded.
	Unreadable bool
	// Err is the whole message, with settings spelled as flags.
	Err error
}

// Error spells settings as the command line does, as in "--max-cost: give dollars".
func (e *Error) Error() string { return e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

// AsKeys spells Setting and Mentions as a fleet's file does, as in "max_cost: give dollars".
func (e *Error) AsKeys() string {
	var spellings []string
	for _, name := range append([]string{e.Setting}, e.Mentions...) {
		if name != "" {
			spellings = append(spellings, "--"+name, keyOf(name))
		}
	}
	return strings.NewReplacer(spellings...).Replace(e.Error())
}

// invalid returns the usual sort of Error, which starts with its setting.
func invalid(setting, format string, args ...any) *Error {
	return &Error{Setting: setting, Err: fmt.Errorf("--%s: %w", setting, fmt.Errorf(format, args...))}
}

func unreadable(setting string, err error) *Error {
	e := invalid(setting, "%w", err)
	e.Unreadable = true
	return e
}

func (e *Error) mentioning(settings ...string) *Error {
	e.Mentions = settings
	return e
}
