package skill

import "github.com/errant/errant/internal/world"

func init() {
	register(Skill{
		Verb: world.Read, Target: Fixture, Help: "reads a sign",
		Traits: OneTarget | Once | Local | Incidental, Applies: withExits,
		Plan: planFixture(world.Sign),
	})
}
