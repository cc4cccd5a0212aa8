package skill

import (
	"errors"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const fencing plan.Work = "fence"

// ticksPerFence is the guess at walling one side of a crop.
const ticksPerFence = 5

func init() {
	register(Skill{
		Verb: world.Fence, Target: Building, Help: "walls in the hero's own crops, so that no creature tramples them; it does so unasked",
		Applies: func(t world.Traits) bool { return t.Crops && t.Walls }, Traits: Routine | Once | Particular,
		Plan: planFence, Judge: judgeFence,
		Workers: map[plan.Work]Worker{fencing: {Start: stateless(fence)}},
	})
}

// gapBy returns an open side of a crop, if that is the hero's own and is frail. The one that the hero faces comes first.
func gapBy(env *Env, c memory.Crop) (world.Pos, bool) {
	m := env.Mem
	if !c.Own || !m.Farm().Growing(c) || !m.Book.Tiles[c.Tile].Frail || m.Standing.Forbids(world.Fence, c.Tile) {
		return world.Pos{}, false
	}
	gaps := slices.DeleteFunc(env.Nav.Gaps(c.At), func(at world.Pos) bool { return !env.Nav.Wallable(at) })
	if len(gaps) == 0 {
		return world.Pos{}, false
	}
	return gaps[max(slices.IndexFunc(gaps, m.Abilities().Faces), 0)], true
}

// unfenced returns a gap by a crop of some tile.
func unfenced(env *Env, tile string) (gap world.Pos, open bool) {
	for _, c := range env.Mem.Crops {
		if gap, open := gapBy(env, c); open && c.Tile == tile {
			return gap, true
		}
	}
	return gap, false
}

func planFence(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	gap, open := unfenced(env, g.Target)
	recipe, _ := env.Mem.Abilities().Wall()
	switch {
	case recipe == "":
		return nil, errNoWall
	case !open:
		return nil, errors.New("the hero has no such crop that stands open")
	}
	node := (&plan.Node{Do: fencing, What: g.Target, Via: recipe, Cost: plan.Ticks(ticksPerFence)}).At(env.Nav.SiteAt(gap))
	return b.Using(node, env.Recipes.Get(recipe).Needs), nil
}

func judgeFence(env *Env, g Goal) func(int) error {
	return func(rounds int) error {
		sown := slices.ContainsFunc(env.Mem.Crops, func(c memory.Crop) bool { return c.Own && c.Tile == g.Target && env.Mem.Farm().Growing(c) })
		if _, open := unfenced(env, g.Target); !open && (sown || rounds > 0) {
			return ErrDone
		}
		return nil
	}
}

func fence(env *Env, p *Progress) (world.Act, error) {
	if !env.Nav.Ground(p.node.Site.At).Walk {
		return world.Act{}, ErrDone
	}
	return p.buildOn(env, p.node.Site.At, p.node.Via)
}
