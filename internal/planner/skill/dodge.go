package skill

import "github.com/errant/errant/internal/world"

func init() {
	register(Skill{Verb: world.Dodge, Target: Direction, Help: "takes one step, where a touch kills", React: move})
}
