package policy

import (
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// The scores of keeping out of a missile's way: where none will come, behind a wall, where the hero will have to move again, and where it is hit.
const outOfLine, behindWall, inLine, underFire = 70, 60, 50, 10

// sidesteps lists the steps, the wait and the wall that would each spare the hero a missile, and carrying on. It is empty if carrying on is safe.
func sidesteps(env *skill.Env, grid *nav.Grid, intended world.Act) (options []world.Option) {
	m, volley := env.Mem, env.Foes.Missiles()
	if volley == nil {
		return nil
	}
	weigh := func(g world.Goal, way world.Dir) (o world.Option, hit bool) {
		at := m.Book.Wrap.Neighbour(m.You.At, way)
		if !grid.Free(at) {
			at = m.You.At
		}
		hit, lined := volley.Risk(at, grid.Free)
		o = world.Option{Goal: g, Score: outOfLine}
		if hit {
			o.Score, o.Facts.Harm, o.Facts.Lethal = underFire, volley.Damage, volley.Damage >= env.Foes.HP().Now
		} else if lined {
			o.Score, o.Facts.Exposed = inLine, true
		}
		return o, hit
	}
	way := intended.Dir
	if intended.Do != world.DoMove {
		way = ""
	}
	carryOn, hit := weigh(skill.CarryOn, way)
	if !hit {
		return nil
	}
	carryOn.Score++
	_, walls := m.Abilities().Wall()
	for _, d := range world.Dirs {
		at := m.Book.Wrap.Neighbour(m.You.At, d)
		if d != way && grid.Free(at) && !m.Standing.Forbids(world.Flee) {
			o, hit := weigh(world.Goal{Verb: world.Flee, Target: string(d)}, d)
			if !hit {
				options = append(options, o)
			}
		}
		if walls > 0 && grid.Free(at) && grid.Wallable(at) && (m.Abilities().Faces(at) || !m.Abilities().Turns()) && volley.Stops(at) {
			options = append(options, world.Option{Goal: world.Goal{Verb: world.Block, Target: string(d)}, Score: behindWall})
		}
	}
	if way != "" {
		o, _ := weigh(holdGround, "")
		o.Score++ // It loses no ground.
		options = append(options, o)
	}
	if len(options) == 0 {
		return nil
	}
	return append(options, carryOn)
}
