package skill

import "github.com/errant/errant/internal/world"

func init() {
	register(Skill{Verb: world.Block, Target: Direction, Help: "builds a wall in the way of a missile", React: block})
}

func block(env *Env, way string) world.Act {
	recipe, _ := env.Mem.Abilities().Wall()
	return world.Act{Do: world.DoMake, Recipe: recipe, Dir: world.Dir(way)}
}
