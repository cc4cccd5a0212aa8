package export

import (
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/config/configtest"
)

func TestOnlyACompleteExportReplacesItsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rows.jsonl")
	export := func(by string) (string, error) {
		cfg := configtest.New(t, config.ExportSchema, func(c *config.Config) {
			c.Export = config.Export{Source: "pacman", Out: path, By: []string{by}}
			c.Eval.SeedsText, c.Eval.Ticks = "3", new(20)
		})
		err := Run(t.Context(), cfg, func() string { return "build" }, io.Discard, slog.New(slog.DiscardHandler))
		rows, _ := os.ReadFile(path)
		return string(rows), err
	}
	rows, err := export("rules")
	if err != nil || !strings.HasPrefix(rows, `{"episode":"pacman-3","game":"pacman","seed":3,`) {
		t.Fatalf("it wrote %.100s: %v", rows, err)
	}
	if after, err := export("gemini"); err == nil || after != rows {
		t.Errorf("an export of nothing left %.100s: %v", after, err)
	}
}
