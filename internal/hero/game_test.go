package hero

import (
	"slices"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

// match joins one Hero's Step to a small game, and keeps all that passes.
type match struct {
	t    *testing.T
	game plannertest.Game
	// realm is the game, unless that is Pac-Man.
	realm *realm.Realm
	*Hero
	// body is the game's own record of the hero.
	body *realm.Hero
	// tamper, if set, changes each frame on its way to the hero.
	tamper func(*world.Frame)
	// think, if set, answers questions, lag ticks after they are asked.
	think   func(brain.Question) brain.Result
	lag     int
	outlook brain.Outlook
	// others are the acts of the other heroes.
	others map[string]world.Act

	acts      []world.Act
	results   []world.Result
	rows      []memory.Row
	notices   []string
	questions []brain.Question
	due       map[int][]Input
}

// enter puts a hero on a drawn map. It is told the laws' own rulebook, after edit if that is given.
func enter(t *testing.T, cfg Config, laws realm.Laws, picture string, edit ...func(*world.Rulebook)) *match {
	t.Helper()
	cfg.Name = "Ada"
	a := &match{
		t: t, realm: realmtest.Draw(t, laws, picture), Hero: New(cfg), due: map[int][]Input{}, others: map[string]world.Act{},
		outlook: brain.Outlook{Goal: true, User: true, Reply: true},
	}
	a.game = a.realm
	a.realm.Join("Ada")
	a.body = realmtest.Hero(a.realm, "Ada")
	rules := world.Rulebook{}.Merge(laws.Rulebook)
	for _, change := range edit {
		change(&rules)
	}
	a.feed(Arrival{World: "marsh", TickMS: 450, Rulebook: rules, Memory: memory.Restore(memory.Snapshot{})})
	return a
}

// marsh is the test laws with some milestones.
func marsh(milestones ...world.Milestone) realm.Laws {
	laws := realmtest.Marsh()
	laws.Rulebook.Milestones = milestones
	return laws
}

func have(item string, n int) world.Milestone {
	return world.Milestone{ID: "have_" + item, Have: world.Bag{item: n}}
}

func (a *match) feed(in Input) {
	fx := a.Step(in)
	a.rows, a.notices = append(a.rows, fx.Rows...), append(a.notices, fx.Notices...)
	if fx.Act != nil {
		a.acts = append(a.acts, *fx.Act)
	}
	for _, q := range fx.Questions {
		a.questions = append(a.questions, q.Question)
		result := a.think(q.Question)
		result.Kind, result.Requested = "model", true
		a.due[a.tally.Ticks+a.lag] = append(a.due[a.tally.Ticks+a.lag], Answer{q.ID, result})
	}
}

func (a *match) tick() {
	a.t.Helper()
	frame, sent := a.game.Frame("Ada"), len(a.acts)
	if frame.Result != nil {
		a.results = append(a.results, *frame.Result)
	}
	if a.tamper != nil {
		a.tamper(&frame)
	}
	a.feed(Tick{Frame: frame, Planner: a.outlook, Reflex: a.outlook})
	for i := 0; i < len(a.due[a.tally.Ticks]); i++ {
		a.feed(a.due[a.tally.Ticks][i])
	}
	if a.Held() {
		a.feed(Deadline{})
	}
	if len(a.acts) != sent+1 {
		a.t.Fatalf("tick %d was answered with %d acts", frame.N, len(a.acts)-sent)
	}
	a.others["Ada"] = a.acts[sent]
	a.game.Tick(a.others)
}

func (a *match) run(ticks int) {
	a.t.Helper()
	for range ticks {
		a.tick()
	}
}

// until plays until something holds, and fails the test if that takes too long.
func (a *match) until(what string, ticks int, holds func() bool) {
	a.t.Helper()
	for range ticks {
		a.tick()
		if holds() {
			return
		}
	}
	for _, g := range latest(a.mem.Goals, 32) {
		a.t.Logf("%+v", g)
	}
	a.t.Fatalf("after %d ticks, still not %s; the bag holds %v, and the last acts were %v", ticks, what, a.mem.You.Bag, latest(a.acts, 6))
}

func (a *match) finish(ticks int) {
	a.t.Helper()
	a.until("finished", ticks, a.Finished)
}

func (a *match) count(do world.Do) int {
	return len(slices.DeleteFunc(slices.Clone(a.acts), func(act world.Act) bool { return act.Do != do }))
}

func (a *match) refusals(reason world.Reason) int {
	return len(slices.DeleteFunc(slices.Clone(a.results), func(r world.Result) bool { return r.Reason != reason }))
}

func (a *match) offered() (ids []string) {
	for _, o := range a.planner.Policies.Options() {
		ids = append(ids, o.ID())
	}
	return ids
}

// stored returns the last version of each row of one type.
func stored[T memory.Row](a *match) (rows []T) {
	for _, row := range a.rows {
		if r, ok := row.(T); ok {
			if i := slices.IndexFunc(rows, func(old T) bool { return old.RowID() == r.RowID() }); i >= 0 {
				rows[i] = r
			} else {
				rows = append(rows, r)
			}
		}
	}
	return rows
}

func sells(offers ...world.Offer) realm.Chat {
	return func(*realm.Realm, *realm.Being, *realm.Hero, string) (string, []world.Offer) {
		return "Good day.", offers
	}
}
