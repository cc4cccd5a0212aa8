// Package configtest makes valid settings for tests.
package configtest

import (
	"testing"

	"github.com/errant/errant/internal/config"
)

// New returns a schema's defaults as edit changes them, validated.
// They have an empty environment, and a data folder of their own.
func New(t testing.TB, schema *config.Schema, edit func(*config.Config)) *config.Config {
	t.Helper()
	cfg := config.New(schema, func(string) string { return "" })
	cfg.Data = t.TempDir()
	edit(cfg)
	if err := cfg.Validate(); err != nil {
		t.Fatal(err)
	}
	return cfg
}
