package skill

import (
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const tunnelling plan.Work = "dig"

// ticksPerCell is the guess at digging through one.
const ticksPerCell = 4

func init() {
	register(Skill{
		Verb: world.Dig, Target: Direction, Help: "goes N cells that way, through whatever it can dig or bridge; routes do so unasked, unless never:dig",
		Applies: func(t world.Traits) bool { return t.Digging }, Traits: OneTarget | Routine | Particular,
		Plan:    planDig,
		Workers: map[plan.Work]Worker{tunnelling: {Start: startDig}},
	})
}

// planDig plans one cell, after the tool for it.
func planDig(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	m, way := env.Mem, world.Dir(g.Target)
	if !way.Valid() {
		return nil, noSuch("direction", g)
	}
	node := &plan.Node{Do: tunnelling, What: g.Target, Cost: plan.Ticks(ticksPerCell)}
	if tile := env.Nav.Toward(way); m.Book.Diggable(tile.Tile) {
		return b.Holding(node, env.Recipes.ToolsFor(tile.Name)), nil
	}
	return node, nil
}

func startDig(env *Env, p *Progress) Task {
	from := env.Mem.You.At
	return taskFunc(func(env *Env) (world.Act, error) {
		if env.Mem.You.At != from {
			return world.Act{}, ErrDone
		}
		p.useful = true
		return env.Nav.Tunnel(&p.trip, world.Dir(p.node.What))
	})
}
