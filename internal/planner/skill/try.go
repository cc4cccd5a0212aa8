package skill

import (
	"errors"
	"fmt"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const trying plan.Work = "type"

// TryOwn is the option of a language model's own command, which its answer then gives.
var TryOwn = world.Goal{Verb: world.Try, Count: 1}

func init() {
	register(Skill{
		Verb: world.Try, Target: Words, Help: "in a MUD, types a harmless command such as \"climb tree\", and remembers for the room what came of it",
		Tip: `try types the answer's command, such as "climb tree" or "pull lever", where a room's prose suggests one. ` +
			"If a player asks whether you are a bot, say that you are.",
		Traits: Once | OneTarget | CrossesMaps | Particular, Applies: withRooms,
		Plan:    planTry,
		Workers: map[plan.Work]Worker{trying: {Start: stateless(tryCommand)}},
	})
}

// planTry goes back first to the room that a goal is With, if the hero has moved on since a model read of it.
func planTry(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	node := &plan.Node{Do: trying, What: g.Target, Cost: plan.Ticks(1)}
	switch {
	case g.Target == "":
		return nil, errors.New("it has no command")
	case g.With == "":
		return node, nil
	}
	return Locate(env, g.With).reach(env, b, node)
}

func tryCommand(env *Env, p *Progress) (world.Act, error) {
	m := env.Mem
	if !p.sent() {
		return p.send(env, world.Act{Do: world.DoTry, Command: p.node.What})
	}
	if m.Result == nil || m.Result.Text == "" {
		return world.Act{}, ErrDone
	}
	text := fmt.Sprintf("The game answered %q with: %s", p.node.What, m.Result.Text)
	m.Remark(memory.Event{Kind: memory.EventAnswer, Text: text})
	if p.ordered {
		m.Report(memory.MessageHearsay, text)
	}
	return world.Act{}, ErrDone
}
