package skill

import (
	"errors"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

func init() {
	register(Skill{
		Verb: world.Make, Target: Recipe, Help: "carries out one recipe, from what is in the bag",
		Tip:    "make is one recipe from the bag.",
		Traits: AtHand | StopsShort | CrossesMaps, Counts: onTarget(world.DoMake), MostAsked: upTo(10),
		Plan: planMake,
		Workers: map[plan.Work]Worker{plan.Make: {
			Start:    func(_ *Env, p *Progress) Task { return &makeTask{Progress: p} },
			Describe: describeMake, Requires: makeRequires,
		}},
	})
}

func planMake(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	if _, ok := env.Mem.Book.Recipes[g.Target]; !ok {
		return nil, noSuch("recipe", g)
	}
	return b.Make(g.Target), nil
}

func describeMake(env *Env, node *plan.Node, f *world.Facts) {
	r := env.Recipes.Get(node.Via)
	f.What, f.Pay, f.Gain = r.At, r.Needs, r.Gives
}

func makeRequires(env *Env, node *plan.Node) (string, world.Bag) {
	return world.DoMake.On(node.Via), env.Recipes.Get(node.Via).Requires()
}

// makeTask carries out a recipe once.
type makeTask struct {
	*Progress
	// plot is where the building was last asked for. If it is chosen, no other will be.
	plot   *world.Pos
	chosen bool
}

func (t *makeTask) Next(env *Env) (world.Act, error) {
	if act, walking := t.toSite(env); walking {
		return act, nil
	}
	if len(t.node.Plots) > 0 {
		return t.setUp(env, t.node.Plots[0])
	}
	r := env.Recipes.Get(t.node.Via)
	if t.made(env, r) {
		if t.plot != nil && env.Nav.Has(*t.plot, r.Builds) {
			env.Mem.Property().Built(r.Builds, *t.plot) // The result may have been lost.
		}
		return world.Act{}, ErrDone
	}
	if env.Mem.You.Bag.Lacks(r.Requires()) != nil {
		return world.Act{}, ErrChanged
	}
	if t.chosen {
		return t.buildOn(env, *t.plot, t.node.Via)
	}
	if len(r.Near) > 0 && !env.Mem.Abilities().HasStations(env.Mem.You.At, r) {
		act, err := env.Nav.ToCell(&t.trip, t.node.Site.At)
		if errors.Is(err, ErrDone) {
			err = ErrChanged
		}
		return act, err
	}
	if _, near := env.Nav.Beside(r.At); r.At != "" && len(r.Near) == 0 && !near {
		return env.Nav.ToTile(&t.trip, r.At)
	}
	act := world.Act{Do: world.DoMake, Recipe: t.node.Via}
	switch {
	case r.Builds != "" && (len(r.On) > 0 || env.Mem.Abilities().Turns() || env.Mem.Book.Traits.Digging && len(r.Stations()) == 0):
		return t.place(env)
	case r.Builds != "" && r.At == "" && t.node.Near != "":
		plot, step, err := env.Nav.PlotIn(&t.trip, Locate(env, t.node.Near).around(nearPlace))
		if errors.Is(err, nav.ErrNoPlot) {
			env.Cooldowns.Acts.Start(noPlot(t.node.Near), env.Mem.Now, cooldown.Long)
		}
		if plot == nil {
			return step, err
		}
		act.Dir, t.plot = plot.Dir, &plot.At
	case r.Builds != "":
		unsafe := func(at world.Pos) bool { return env.Foes.Exposed(at, r.Ticks) }
		plot, ok := env.Nav.Plot(len(r.Stations()) > 0, unsafe)
		if !ok {
			return env.Nav.ToPlot(&t.trip, unsafe)
		}
		act.Dir, t.plot = plot.Dir, &plot.At
	}
	return t.sendWithRoom(env, r.Gives.Total()-r.Needs.Total(), 0, act)
}

// setUp builds a station that the recipe's workshop lacks. The plan is then made again.
func (t *makeTask) setUp(env *Env, plot nav.Plot) (world.Act, error) {
	if env.Nav.Has(plot.At, plot.Tile) || env.Mem.Abilities().Affords(plot.Recipe, 1) == 0 {
		return world.Act{}, ErrChanged
	}
	return t.buildOn(env, plot.At, plot.Recipe)
}

// place picks a plot that the task then keeps to, where getting ready to build may take the hero some steps.
func (t *makeTask) place(env *Env) (world.Act, error) {
	const zoneRange = 10
	var zone *memory.Zone
	if t.node.Near != "" {
		zone = new(Locate(env, t.node.Near).around(nearPlace))
		if env.Nav.Apart(env.Mem.You.At, zone.At) > zoneRange {
			return env.Nav.Approach(&t.trip, zone.At)
		}
	}
	plot, found := env.Nav.PlotFor(t.node.Via, zone)
	if !found {
		return world.Act{}, nav.ErrNoPlot
	}
	t.plot, t.chosen, t.trip, env.Mem.Meant = &plot, true, nav.Trip{}, &plot
	return t.buildOn(env, plot, t.node.Via)
}

// made looks for the recipe's effect: its building, its product, or at least its ingredients gone.
func (t *makeTask) made(env *Env, r world.Recipe) bool {
	m := env.Mem
	usedUp := t.sent() && r.Needs.Total() > 0 && m.Result != nil && m.Result.OK && m.You.Bag.Lacks(t.before.Bag) != nil
	return t.plot != nil && env.Nav.Has(*t.plot, r.Builds) || t.gained(env, r.Gives) || usedUp
}

// toSite walks to where the building is wanted. If there is no way there any more, it goes up where the hero stands.
func (t *makeTask) toSite(env *Env) (act world.Act, walking bool) {
	if t.site == nil || t.node.Near != "" {
		return act, false
	}
	r := env.Mem.Book.Recipes[t.node.Via]
	if r.Builds != "" && r.At == "" && t.site.Area == env.Mem.You.Area && !env.Nav.InReach(t.site.At) {
		if act, err := env.Nav.Approach(&t.trip, t.site.At); err == nil {
			return act, true
		}
	}
	t.site, t.trip = nil, nav.Trip{}
	return act, false
}
