package hero

import (
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/world"
)

// judged enters a hero with a System-1 brain in both slots, which agrees with the rules.
func judged(t *testing.T, laws realm.Laws, picture string) *match {
	t.Helper()
	slot := Slot{Kind: "model", Waits: true, Judges: true}
	cfg := Config{Planner: slot, Reflex: slot, Shortlist: Shortlist}
	cfg.Style.Verdict = true
	a := enter(t, cfg, laws, picture)
	a.think = func(q brain.Question) brain.Result {
		best := slices.IndexFunc(q.ChoicePrompt.Choice.Criteria, func(c brain.Criterion) bool { return strings.HasPrefix(c.Text, "best") })
		return brain.Result{Answer: brain.Answer{Action: q.Options[best]}}
	}
	return a
}

// wasTold reports whether an option with some start to its label has had a fact.
func (a *match) wasTold(label, fact string) bool {
	return slices.ContainsFunc(a.questions, func(q brain.Question) bool {
		return slices.ContainsFunc(q.ChoicePrompt.Choice.Criteria, func(c brain.Criterion) bool {
			return strings.HasPrefix(c.Label, label) && strings.Contains(c.Text, fact)
		})
	})
}

func TestAQuickBrainIsAskedAgainWhenSomethingBetterTurnsUp(t *testing.T) {
	laws := marsh(have("sand", 1), have("reed", 3))
	picture := realmtest.Field(60, 2, spots{{X: 0, Y: 1}: '@', {X: 14, Y: 0}: 'r'})
	rules, model := enter(t, Config{}, laws, picture), judged(t, laws, picture)
	for _, a := range []*match{rules, model} {
		a.until("with a reed", 200, func() bool { return a.body.Bag["reed"] > 0 })
	}
	if model.tally.Ticks > rules.tally.Ticks+2 || model.tally.Decisions[brain.Policy] > 0 {
		t.Errorf("the rules take %d ticks, and the brain %d, with the decisions %v", rules.tally.Ticks, model.tally.Ticks, model.tally.Decisions)
	}
}

func TestAReflexIsToldWhatTheRulesKnowOfAFight(t *testing.T) {
	laws := wilds()
	laws.Body.Mortal, laws.Body.Heal, laws.Body.Sight = true, 0, 15
	laws.Habits["leech"] = realm.Habit{Notice: 12, Leash: 30, Pause: 3}
	a := judged(t, laws, "███.....l..\n....@....l.\n███.....l..")
	a.until("in a fight", 30, func() bool { return a.count(world.DoAttack) > 0 })
	if !a.wasTold("wait", "one at a time") || a.wasTold("flee:east", "one at a time") {
		t.Error("it is not told where the choke point is")
	}
	weak := judged(t, laws, "......@..l.")
	weak.body.Stats[world.HP] = 1
	weak.until("told that it is outmatched", 10, func() bool { return weak.wasTold("continue", "too strong") })
}
