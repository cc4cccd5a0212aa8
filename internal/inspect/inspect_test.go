package inspect

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/config/configtest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/session"
)

// play lets Ada play on in the world of a seed.
func play(t *testing.T, data string, seed uint64) {
	t.Helper()
	cfg := configtest.New(t, config.PlaySchema, func(c *config.Config) {
		c.Data, c.Hero, c.Page.Address = data, config.Hero{Name: "Ada", Ticks: 30}, "off"
		c.World.Seed, c.World.Tick = &seed, new(time.Duration(0))
	})
	if _, err := session.Play(t.Context(), cfg, slog.New(slog.DiscardHandler), nil); err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, data string, what config.Inspect) (*Inspector, error) {
	t.Helper()
	in, err := Open(t.Context(), configtest.New(t, config.InspectSchema, func(c *config.Config) { c.Data, c.Inspect = data, what }))
	if err == nil {
		t.Cleanup(func() { _ = in.Close() })
	}
	return in, err
}

func TestOpenFindsTheOnlyHeroAndItsLatestWorld(t *testing.T) {
	data := t.TempDir()
	play(t, data, 1)
	play(t, data, 2)
	in, err := open(t, data, config.Inspect{})
	if err != nil || len(in.Worlds) != 2 || !strings.HasPrefix(in.query.World, "tinvale-2-") {
		t.Fatalf("it gave %+v, %v", in, err)
	}
	if _, err := open(t, data, config.Inspect{World: new("")}); err == nil || !strings.Contains(err.Error(), in.Worlds[1]) {
		t.Errorf("a world that it has not seen gave %v", err)
	}
}

func TestFollowingLimitsOnlyTheFirstBatch(t *testing.T) {
	data := t.TempDir()
	play(t, data, 1)
	in, err := open(t, data, config.Inspect{Last: 1, Follow: true})
	if err != nil {
		t.Fatal(err)
	}
	// follow reads one batch, lets the hero play on, and reads another.
	follow := func(read func(ctx context.Context, got func(n int) error) error) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		var sizes []int
		err := read(ctx, func(n int) error {
			sizes = append(sizes, n)
			if len(sizes) == 1 {
				play(t, data, 1)
			} else {
				cancel()
			}
			return nil
		})
		if err != nil || len(sizes) != 2 || sizes[0] != 1 || sizes[1] < 2 {
			t.Errorf("the batches had %v rows: %v", sizes, err)
		}
	}
	follow(func(ctx context.Context, got func(int) error) error {
		return in.Cells(ctx, func(cells []memory.Cell, _ memory.Snapshot) error { return got(len(cells)) })
	})
	follow(func(ctx context.Context, got func(int) error) error {
		return Rows(ctx, in, store.Actions, func(rows []memory.Action) error { return got(len(rows)) })
	})
}
