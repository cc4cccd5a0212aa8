package fleet

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/config/configtest"
)

func load(t *testing.T, text string) (*Fleet, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "heroes.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path, configtest.New(t, config.FleetSchema, func(c *config.Config) { c.Page.Address = "off" }))
}

func TestHeroesShareTheBudgetOfOneLine(t *testing.T) {
	f, err := load(t, "max_cost = 1\n[[hero]]\nname = 'A'\ncount = 2\n[[hero]]\nname = 'B'\nmax_cost = 1")
	if err != nil {
		t.Fatal(err)
	}
	a1, a2, b := f.members[0].quotas.Budget, f.members[1].quotas.Budget, f.members[2].quotas.Budget
	if a1 == nil || b == nil || a1 != a2 || a1 == b {
		t.Errorf("the budgets are %p, %p and %p", a1, a2, b)
	}
}

func TestAnInvalidSettingIsPutOnItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"max_cost = -1\n[[hero]]\nname = 'A'":                       "line 1: max_cost: give dollars, zero or more",
		"server = 'localhost:1'\n[[hero]]\nname = 'A'\nseed = 2":    "line 4: seed is for a bundled world, and server plays",
		"server = 'crossfire://localhost'\n[[hero]]\n\nname = 'R2'": "line 4: name: ",
	} {
		if _, err := load(t, text); !errors.As(err, new(*FileError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}

func TestOneHerosFailureDoesNotStopAnother(t *testing.T) {
	f, err := load(t, "tick = 0\nticks = 3\n[[hero]]\nname = 'Keyless'\nplanner = 'gemini'\n[[hero]]\nname = 'Ada'")
	if err != nil {
		t.Fatal(err)
	}
	results, err := f.Run(t.Context(), slog.New(slog.DiscardHandler), nil)
	if err == nil || err.Error() != "1 of 2 heroes failed" || results[0].Name != "Keyless" || !strings.Contains(results[0].Error, "GEMINI_API_KEY") ||
		results[1].Ticks != 3 || results[1].Error != "" {
		t.Errorf("it gave %+v, %v", results, err)
	}
}
