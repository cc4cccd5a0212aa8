package skill

import "github.com/errant/errant/internal/world"

func init() {
	register(Skill{Verb: world.Fight, Target: Thing, Help: "strikes a foe, or steps up to it", React: fight})
}

func fight(env *Env, id string) world.Act {
	foe := env.Mem.Sighting(id)
	if env.Nav.InReach(foe.At) {
		return world.Act{Do: world.DoAttack, Thing: foe.ID}
	}
	way, _ := env.Nav.StepToward(foe.At)
	return world.Act{Do: world.DoMove, Dir: way}
}
