package skill

import "github.com/errant/errant/internal/world"

// CarryOn is the option that leaves the present goal in charge.
var CarryOn = world.Goal{Verb: world.Continue, Target: "goal"}

func init() {
	register(Skill{Verb: world.Continue, Target: Target(CarryOn.Target), Help: "keeps to the present goal", Traits: Staple})
}
