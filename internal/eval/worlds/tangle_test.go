package worlds

import (
	"fmt"
	"testing"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/tangle"
)

func tangled() eval.Setup {
	setup := eval.Setup{Game: func(seed uint64) games.Game { return tangle.New(seed) }, Tick: tangle.Kind.Tick, Ticks: tangle.Kind.Ticks}
	setup.Hero.Name = "Brin"
	return setup
}

// In this world, a recipe seems to undo another from one end of a teleport, and not from the other.
func TestItKeepsToOnePlanAtBothEndsOfATeleport(t *testing.T) {
	if e, err := tangled().Play(t.Context(), 141); err != nil || !e.Finished {
		t.Errorf("it reached %v: %v", e.Milestones, err)
	}
}

func TestItFinishesASampleOfGeneratedWorlds(t *testing.T) {
	// The rules fail about one world in fifty, and any change to them may move which.
	seeds, allowed := uint64(40), 2
	if testing.Short() {
		seeds, allowed = 8, 1
	}
	setup := tangled()
	setup.SeedLag = tangle.Kind.Lag
	var failed []string
	lags := map[eval.Lag]bool{}
	for seed := uint64(1); seed <= seeds; seed++ {
		e, err := setup.Play(t.Context(), seed)
		if err != nil {
			t.Fatal(err)
		}
		lags[e.Lag] = true
		if !e.Finished {
			failed = append(failed, fmt.Sprintf("seed %d reached only %v", seed, e.Milestones))
		}
	}
	if len(failed) > allowed || len(lags) < 2 {
		t.Errorf("with the lags %v: %q", lags, failed)
	}
}
