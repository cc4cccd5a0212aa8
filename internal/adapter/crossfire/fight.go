package crossfire

import (
	"slices"
	"strings"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

// fighter strikes foes, and only when the blow can land on nobody else.
type fighter struct {
	out        *packet.Outbox
	scene      *sight.Scene
	locator    *locator
	inquirer   *inquirer
	tracker    *tracker
	hostility  *hostility
	bestiary   *bestiary
	milestones *milestones
	events     *eventLog
}

// attack deals one blow. At a creature that has done nothing, the first attack only asks its name.
func (f *fighter) attack(a *action) outcome {
	t := f.tracker.find(a.Thing)
	switch {
	case t == nil:
		return refuse(world.Gone, "")
	case !f.hostility.hostile(t) || t.isPerson():
		return refuse(world.Invalid, "The hero strikes no townsfolk and no players.")
	case t.at.Sub(a.from.At).Span() != 1:
		return refuse(world.OutOfReach, "")
	case f.hostility.reckless():
		return refuse(world.Busy, whyConfused)
	case slices.ContainsFunc(f.tracker.around(t.at), (*track).isPerson):
		return refuse(world.Blocked, "Somebody could step into the blow.")
	case f.hostility.stranger(t):
		return f.askName(a, t)
	}
	return f.strike(a, t)
}

func (f *fighter) askName(a *action, t *track) outcome {
	offset := t.at.Sub(a.from.At)
	var listed string
	f.inquirer.lookAt(offset, func(name string) { listed = name })
	return after(0, func() outcome {
		// The creature is on top, and so is listed first. In the dark, nothing is.
		f.hostility.examine(t, f.scene.At(offset).Creature != nil, listed)
		return succeed()
	})
}

// strike walks into a creature, which is how a blow is dealt.
func (f *fighter) strike(a *action, t *track) outcome {
	kind := f.bestiary.kind(t)
	a.stride = t.at.Sub(a.from.At)
	f.out.Command(string(a.stride.Heading()))
	return after(0, func() outcome {
		death, killed := a.heard(packet.TextAttack, packet.AttackKilled)
		blow, _ := a.heard(packet.TextAttack)
		switch {
		case killed:
			f.tracker.remove(t)
			f.milestones.kill()
			f.events.add(world.Event{Kind: world.EventSlain, Thing: t.id, Creature: kind, Text: death})
		case strings.Contains(blow, "withhold") || a.pushed():
			f.hostility.spare(t) // A new character is peaceful, and the server pushes aside what starts no fights.
		default:
			f.hostility.countBlow(t)
		}
		return succeed()
	})
}
