package skill

import (
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const (
	going plan.Work = "go"
	// arriving has nothing left to do, once its needs are met.
	arriving plan.Work = "reach"
)

func init() {
	register(Skill{
		Verb: world.Go, Target: Place, Help: "walks to a place",
		Tip:    "A building chosen right after a go is put up at that place.",
		Traits: OneTarget | Once | CrossesMaps, QueuedAs: world.Go,
		Plan: planGo,
		Workers: map[plan.Work]Worker{
			going:    {Start: stateless(goTo)},
			arriving: {Start: stateless(func(*Env, *Progress) (world.Act, error) { return world.Act{}, ErrDone })},
		},
	})
}

func planGo(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	node, w := &plan.Node{Do: going, What: g.Target}, Locate(env, g.Target)
	switch w.Sort {
	case AMap:
		return planJourney(env, w.Area)
	case ATile:
		node.Via = w.Tile
	}
	return w.reach(env, b, node)
}

// planJourney plans the first exit only. The goal is planned again on the far side of that.
func planJourney(env *Env, mapID string) (*plan.Node, error) {
	name, first, err := env.Nav.Journey(mapID)
	if err != nil {
		return nil, err
	}
	node := &plan.Node{Do: arriving, What: name}
	switch first.By {
	case nav.Staying:
		return node, nil
	case nav.Exploring:
		return node.After(&plan.Node{Do: exploring, Cost: plan.Ticks(exploreTicks + first.Ticks)}), nil
	}
	return node.After(passageNode(first)), nil
}

func goTo(env *Env, p *Progress) (world.Act, error) {
	tile := p.node.Via
	if tile == "" {
		if w := Locate(env, p.node.What); w.Sort == ABeing {
			return p.meet(env, w, 1, func() (world.Act, error) { return world.Act{}, ErrDone })
		}
		return env.Nav.ToCell(&p.trip, p.node.Site.At)
	}
	if _, near := env.Nav.Beside(tile); near {
		return world.Act{}, ErrDone
	}
	return env.Nav.ToTile(&p.trip, tile)
}
