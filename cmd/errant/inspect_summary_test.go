package main

import (
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/digest"
	"github.com/errant/errant/internal/games/gamestest"
	"github.com/errant/errant/internal/games/pacman"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/hero"
)

func TestASummaryCoversJustItsHours(t *testing.T) {
	server := braintest.New(t, braintest.Sensible)
	simulate(t, func(t *testing.T, sim *simulation) {
		u := newUser(t)
		u.more = server.Getenv
		sim.serve(gamestest.World{Kind: tinvale.Kind, Seed: 1}, 0)
		const line = "play --web off --json --record-mb 0 --tick 2s --planner gemini --server " + simulatedGame
		began := time.Now()
		first := decoded[hero.Summary](u.run(0, line+" --ticks 200 --mission get:workbench"))
		if took := time.Since(began); took < 199*2*time.Second || took > 202*2*time.Second {
			t.Errorf("at a tick in 2 s, 200 took %v", took)
		}
		time.Sleep(9 * time.Hour)
		second := decoded[hero.Summary](u.run(0, line+" --ticks 300 --mission get:moonstone"))
		time.Sleep(time.Hour)

		summary := func(flags string) digest.Digest {
			return decoded[digest.Digest](u.run(0, "inspect summary --json "+flags))
		}
		d := summary("--since 8h")
		if d.Ticks != 300 || d.Calls != second.ModelCalls || d.Calls == 0 || d.TokensIn != second.TokensIn || d.Score != second.Score-first.Score ||
			len(d.Milestones) != len(second.Milestones)-len(first.Milestones) || len(d.Orders) != 1 || d.Orders[0].Status != "impossible" {
			t.Errorf("the last 8 hours are %+v\nafter %+v", d, second)
		}
		if ago := time.Since(*d.Orders[0].Time); ago < 69*time.Minute || ago > 71*time.Minute {
			t.Errorf("the orders failed %v ago", ago)
		}
		if d := summary("--since 65m"); d.Ticks < 150 || d.Ticks > 150+31 {
			t.Errorf("the last five minutes of play have %d ticks", d.Ticks)
		}
		for _, flags := range []string{"", "--since 2D"} {
			if d := summary(flags); d.Ticks != 500 || d.Calls != first.ModelCalls+second.ModelCalls || len(d.Orders) != 2 || d.Built["workbench"] != 1 {
				t.Errorf("with %q it is %+v", flags, d)
			}
		}
		if printed := u.run(0, "inspect summary --since 30m").out.String(); !strings.Contains(printed, "It has not played.") || strings.Contains(printed, "Gains") {
			t.Errorf("of a quiet half hour it printed\n%s", printed)
		}
	})
}

func TestASummaryCountsTheDeathsAndScoreOfEveryGame(t *testing.T) {
	t.Parallel()
	u, score := newUser(t), 0
	for range 2 {
		score += decoded[hero.Summary](u.run(0, "play --tick 0 --web off --json --reflex random --game "+pacman.Kind.Name)).Score
	}
	if d := decoded[digest.Digest](u.run(0, "inspect summary --json")); d.Deaths != 6 || d.Score != score || !strings.Contains(d.Headline, "2 games ended, 6 deaths") {
		t.Errorf("two lost games give %+v", d)
	}
}
