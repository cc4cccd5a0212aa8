package fleet

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/textfile"
)

// FileError is a mistake in a fleet's file, or in the environment that its heroes fall back on.
type FileError struct {
	Path string
	Err  error
}

func (e *FileError) Error() string { return e.Path + ": " + e.Err.Error() }
func (e *FileError) Unwrap() error { return e.Err }

// Load reads the heroes of a file, for a fleet with valid settings.
// A mistake anywhere refuses them all, with a [*FileError].
func Load(path string, cfg *config.Config) (*Fleet, error) {
	data, err := textfile.Read(path, maxFile)
	if errors.Is(err, textfile.ErrTooLong) {
		return nil, &FileError{path, fmt.Errorf("it is past the limit of %d bytes", maxFile)}
	}
	if err != nil {
		return nil, fmt.Errorf("%w; give a TOML file of heroes", err)
	}
	entries, err := parseHeroes(data)
	if err != nil {
		return nil, &FileError{path, err}
	}
	f := &Fleet{cfg: cfg}
	// A limit that is written once is spent once, so the heroes that take
	// max_cost from the same line share a budget. The environment is line 0.
	budgets := map[int]*quota.Budget{}
	for _, e := range entries {
		heroCfg := cfg.NewMember(e.name)
		if err := e.configure(heroCfg, filepath.Dir(path)); err != nil {
			return nil, &FileError{path, err}
		}
		quotas, line := heroCfg.QuotaConfig(), e.lineOf("max-cost")
		budgets[line] = cmp.Or(budgets[line], quotas.Budget)
		quotas.Budget = budgets[line]
		f.members = append(f.members, &member{cfg: heroCfg, quotas: quotas})
	}
	return f, nil
}

// configure fills cfg from a hero's keys and then the environment, and validates it. A
// mistake is put on the line of the setting at fault, or on the hero's own if no line sets it.
func (e entry) configure(cfg *config.Config, dir string) error {
	for _, kv := range e.keys {
		if err := cfg.SetKey(kv.key, kv.values, dir); err != nil {
			return lineError{kv.line, err}
		}
	}
	if err := cfg.LoadEnv(); err != nil {
		return err
	}
	err := cfg.Validate()
	if invalid, ok := errors.AsType[*config.Error](err); ok {
		return errorAt(cmp.Or(e.lineOf(invalid.Setting), e.line), "%s", invalid.AsKeys())
	}
	return err
}
