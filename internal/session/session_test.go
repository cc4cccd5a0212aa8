package session

import (
	"log/slog"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/config/configtest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/record"
)

var quiet = slog.New(slog.DiscardHandler)

func TestPlayRecordsAndClosesAllThatItOpened(t *testing.T) {
	cfg := configtest.New(t, config.PlaySchema, func(c *config.Config) {
		c.World.Tick, c.Hero.Ticks, c.Page.Address = new(time.Duration(0)), 5, "127.0.0.1:0"
	})
	// The second run could not take the hero's and the world's locks if the first had kept them.
	for range 2 {
		var page string
		summary, err := Play(t.Context(), cfg, quiet, func(url string) { page = url })
		if err != nil || summary.Ticks != 5 || !strings.HasPrefix(page, "http://127.0.0.1:") {
			t.Fatalf("it played %d ticks with the page %q: %v", summary.Ticks, page, err)
		}
	}
	if len(record.List(store.RecordingsDir(cfg.Data, cfg.Hero.Name))) == 0 {
		t.Error("nothing was recorded")
	}
}

func TestAFailedOpenLeavesTheHeroUnlocked(t *testing.T) {
	cfg := configtest.New(t, config.PlaySchema, func(c *config.Config) { c.Server.URL, c.Server.Archetypes = "crossfire://localhost", "absent" })
	quotas := cfg.QuotaConfig()
	quotas.Ledger = new(quota.MemoryLedger)
	for range 2 {
		if _, err := Open(t.Context(), cfg, quotas, quiet); err == nil || !strings.HasPrefix(err.Error(), "--archetypes: ") {
			t.Errorf("it gave %v", err)
		}
	}
}

func TestWhichBrainsThePageIsOffered(t *testing.T) {
	server := braintest.New(t, braintest.Sensible)
	elsewhere := "openai:m@" + server.Getenv("OPENAI_BASE_URL")
	for _, c := range []struct {
		planners, also []string
		slot, want     string
	}{
		{nil, nil, "", "gemini random"},
		{[]string{"rules"}, nil, "", "random"},
		{[]string{"openai:m"}, []string{"openai:m", elsewhere, "random"}, "openai:m", "openai:m openai:m' random"},
	} {
		cfg := configtest.New(t, config.PlaySchema, func(cfg *config.Config) {
			cfg.Getenv, cfg.Brains.Planners, cfg.Brains.Also = server.Getenv, c.planners, c.also
		})
		quotas := cfg.QuotaConfig()
		quotas.Ledger = new(quota.MemoryLedger)
		chains, slots, err := makeBrains(t.Context(), cfg, quotas)
		if got := strings.Join(slices.Sorted(maps.Keys(chains)), " "); err != nil || got != c.want || slots[memory.SlotPlanner] != c.slot {
			t.Errorf("%q and %q gave %s, with the slots %v: %v", c.planners, c.also, got, slots, err)
		}
	}
}
