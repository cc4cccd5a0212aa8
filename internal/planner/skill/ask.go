package skill

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const asking plan.Work = "ask"

// How many ticks a creature and a player are given to answer.
const creatureAnswers, playerAnswers = 12, 120

func init() {
	register(Skill{
		Verb: world.Ask, Target: Somebody, Link: "about", Second: Words, Help: "asks somebody, waits for the answer and reports it",
		Traits:  Once | OneTarget | CrossesMaps,
		Plan:    planAsk,
		Workers: map[plan.Work]Worker{asking: {Start: func(_ *Env, p *Progress) Task { return &askTask{Progress: p} }}},
	})
}

func planAsk(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	w := locateBeing(env, g.Target)
	if _, isKind := env.Mem.Book.Creatures[g.Target]; isKind && !w.player && !talksTo(env, g.Target) {
		return nil, errors.New("it does not talk")
	}
	return w.reach(env, b, &plan.Node{Do: asking, What: g.Target, Cost: plan.Ticks(playerAnswers)})
}

type askTask struct {
	*Progress
	// asked is who the question was put to.
	asked world.Thing
}

func (t *askTask) Next(env *Env) (world.Act, error) {
	m := env.Mem
	if t.sent() {
		if answer, heard := t.answer(env); heard {
			m.Report(memory.MessageHearsay, fmt.Sprintf("%s says: %q", cmp.Or(t.asked.Name, world.Spaced(t.asked.Kind)), answer))
			return world.Act{}, ErrDone
		}
		patience := creatureAnswers
		if t.asked.Kind == world.KindHero {
			patience = playerAnswers
		}
		switch {
		case m.Result != nil && m.Result.Reason == world.OutOfReach:
			return world.Act{}, ErrChanged
		case m.Now-t.sentAt > patience:
			return world.Act{}, errors.New("there was no answer")
		}
		return idle, nil
	}
	w := locateBeing(env, t.node.What)
	topic, steps := world.Spaced(t.goal.With), 1
	if w.player {
		steps = nearPlace
	}
	return t.meet(env, w, steps, func() (world.Act, error) {
		t.asked = w.Thing.Thing
		if w.player {
			return t.sendOnce(env, world.Act{Do: world.DoWait, Say: fmt.Sprintf("%s, what can you tell me about %s?", w.Name, topic)})
		}
		return t.sendOnce(env, world.Act{Do: world.DoTalk, Thing: w.Thing.ID, Say: fmt.Sprintf("What can you tell me about %s?", topic)})
	})
}

// answer is all that the one who was asked has said since. It is read from the memory, since a reflex may have had the tick that brought it.
func (t *askTask) answer(env *Env) (text string, heard bool) {
	var lines []string
	for _, e := range env.Mem.Events {
		if e.Kind == world.EventSpeech && e.Last > t.sentAt && (e.From == t.asked.ID || e.From == "" && e.Name != "" && e.Name == t.asked.Name) {
			lines = append(lines, e.Text)
		}
	}
	return strings.Join(lines, " "), len(lines) > 0
}
