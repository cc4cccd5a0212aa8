package worlds

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/provider/local"
	"github.com/errant/errant/internal/world"
)

// pacer is a reflex brain that goes east and west by turns, wherever it can.
type pacer struct{ asked *int }

func (p pacer) Ask(_ context.Context, q brain.Question) (brain.Answer, brain.Trace, error) {
	*p.asked++
	way := [...]world.Dir{world.East, world.West}[*p.asked%2]
	i := slices.IndexFunc(q.Options, func(id string) bool { return strings.HasSuffix(id, string(way)) })
	return brain.Answer{Action: q.Options[max(i, 0)]}, brain.Trace{}, nil
}

var pacing = brain.Provider{Kind: "pacer", New: func(brain.Spec, brain.Setup) (brain.Instance, error) {
	return brain.Instance{Brain: pacer{new(int)}, Price: &brain.Price{}}, nil
}}

// withReflex is a setup with the brain of a provider in the reflex slot.
func withReflex(t *testing.T, provider brain.Provider) eval.Setup {
	t.Helper()
	setup := eval.Setup{Reflex: []brain.Choice{{Spec: brain.Spec{Kind: provider.Kind}, Provider: provider}}}
	setup.Quota.Getenv = os.Getenv
	return setup
}

// longWayRound has something in its short way east.
const longWayRound = `
	@....c....T
	.########..
	.########..
	.########..
	.########..
	.########..
	.########..
	.########..
	.########..
	...........`

func TestAnyReflexBrainGoesRoundAKillerThatStandsStill(t *testing.T) {
	for _, provider := range []brain.Provider{pacing, local.Provider} {
		for _, sight := range []int{5, 20} {
			t.Run(provider.Kind, func(t *testing.T) {
				w := obstructed(world.Creature{Deadly: true}, longWayRound)
				w.Laws.Body.Sight = sight
				m := startWith(t, w, withReflex(t, provider))
				m.finish(60)
				m.atMost("deaths", m.mem.Deaths, 0)
			})
		}
	}
}

func TestTheRulesTakeOverFromAReflexBrainThatGetsNowhere(t *testing.T) {
	w := obstructed(world.Creature{Deadly: true}, "@"+strings.Repeat(".", 20)+"T")
	startWith(t, w, withReflex(t, pacing)).finish(60)
}

func TestItGoesRoundTrapsWhereATouchKills(t *testing.T) {
	laws := withPool(logging(), realm.Ground{Hurts: 7})
	laws.Rulebook.Creatures["wisp"] = world.Creature{Deadly: true}
	m := start(t, oneMap(laws, pond))
	m.finish(30)
	m.atMost("steps into the pool", m.stepsIntoPools(), 1)
}
