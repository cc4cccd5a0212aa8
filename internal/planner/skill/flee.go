package skill

import "github.com/errant/errant/internal/world"

func init() {
	register(Skill{Verb: world.Flee, Target: Direction, Help: "steps away from a foe", React: move})
}

func move(_ *Env, way string) world.Act { return world.Act{Do: world.DoMove, Dir: world.Dir(way)} }
