package skill

import (
	"errors"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

// lateRipening is how many ticks past its time a crop is waited for.
const lateRipening = 100

func init() {
	register(Skill{
		Verb: world.Grow, Target: Building, Help: "sows a crop if none is growing, fences it, and stays near until it is ripe",
		Applies: func(t world.Traits) bool { return t.Crops }, Traits: Routine | Particular,
		Plan:    planGrow,
		Workers: map[plan.Work]Worker{plan.Tend: {Start: func(_ *Env, p *Progress) Task { return &tendTask{Progress: p} }}},
	})
}

func planGrow(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	if env.Mem.Book.Tiles[g.Target].Ripens == nil {
		return nil, noSuch("crop", g)
	}
	return b.Grow(g.Target), nil
}

// tendTask waits by the crop at its node's site, and closes any gap in its fence.
type tendTask struct {
	*Progress
	// wall is the gap that is being closed, or nil.
	wall *world.Pos
}

func (t *tendTask) Next(env *Env) (world.Act, error) {
	m, at := env.Mem, t.node.Site.At
	ripens := m.Book.Tiles[t.node.What].Ripens
	i := slices.IndexFunc(m.Crops, func(c memory.Crop) bool { return c.At == at && m.Farm().Growing(c) })
	switch {
	case ripens != nil && env.Nav.Has(at, ripens.Into):
		return world.Act{}, ErrDone
	case i < 0:
		return world.Act{}, ErrChanged
	}
	if gap, open := gapBy(env, m.Crops[i]); open && t.wall == nil {
		t.wall, t.trip = &gap, nav.Trip{}
	}
	if recipe, walls := m.Abilities().Wall(); t.wall != nil && walls > 0 {
		if !env.Nav.Ground(*t.wall).Walk {
			return world.Act{}, ErrChanged
		}
		return t.buildOn(env, *t.wall, recipe)
	}
	if !env.Nav.Sees(at) {
		return env.Nav.Approach(&t.trip, at)
	}
	if m.Crops[i].Grown > ripens.Ticks+lateRipening {
		return world.Act{}, errors.New("it does not ripen")
	}
	t.useful, t.biding = true, true
	return idle, nil
}
