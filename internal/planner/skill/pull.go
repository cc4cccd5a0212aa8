package skill

import "github.com/errant/errant/internal/world"

func init() {
	register(Skill{
		Verb: world.Pull, Target: Fixture, Help: "works a lever, which may open a gate",
		Traits: OneTarget | Once | Local, Applies: withExits,
		Plan: planFixture(world.Lever),
	})
}
