package crossfire

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// confusedTicks is how long confusion is taken to last, if its end goes unheard.
const confusedTicks = 600

// hostile is false of any creature that may be somebody's neighbour, until it strikes.
func (c *Conn) hostile(t *track) bool {
	f := t.face
	if t.calm || f.player {
		return false
	}
	return t.provoked || c.provoked[kindName(f)] && !t.individual() || !f.peaceable && !f.folk && !t.individual() && c.chart.path != outdoors
}

// individual reports whether it has a name of its own. A map can give a townsperson any picture.
func (t *track) individual() bool {
	return t.name != "" && !strings.Contains(t.name, strings.SplitN(kindName(t.face), "_", 2)[0])
}

// struck notes who has attacked, from a text such as "Pirate hits you".
func (c *Conn) struck(words string) {
	words = world.Slug(words, 80)
	for _, t := range c.tracks {
		if t.seen != c.drawnAt || c.lost || t.at.Sub(c.place(world.Pos{}).At).Span() > 1 {
			continue
		}
		if kind := kindName(t.face); t.individual() && strings.Contains(words, t.name) {
			t.provoked, t.calm = true, false
		} else if !t.individual() && strings.Contains(words, strings.SplitN(kind, "_", 2)[0]) {
			c.provoked[kind], t.provoked, t.calm = true, true, false
		}
	}
}

// reckless reports whether a step or a blow could go astray, and land on somebody who is no foe.
func (c *Conn) reckless() bool {
	return c.ticks < c.confusedTil && slices.ContainsFunc(c.tracks, func(t *track) bool {
		return t.seen == c.drawnAt && !c.hostile(t) && t.at.Sub(c.place(world.Pos{}).At).Span() <= 1
	})
}

// attack asks a creature's name before the first blow at one that has done nothing.
func (c *Conn) attack() *world.Result {
	t := c.tracked(c.job.Thing)
	switch {
	case t == nil:
		return refuse(world.Gone, "")
	case !c.hostile(t) || t.face.folk && !t.face.guessed:
		return refuse(world.Invalid, "The hero strikes no townsfolk and no players.")
	case t.at.Sub(c.job.from.At).Span() != 1:
		return refuse(world.OutOfReach, "")
	case c.reckless():
		return refuse(world.Busy, "The hero is confused, and somebody is too near.")
	case slices.ContainsFunc(c.tracks, func(other *track) bool {
		return other.seen == c.drawnAt && other.face.folk && !other.face.guessed && other.at.Sub(t.at).Span() <= 1
	}):
		return refuse(world.Blocked, "Somebody could step into the blow.")
	case t.asked || t.provoked:
		return c.strike(t)
	}
	at := t.at
	c.looking = nil
	c.write(fmt.Sprintf("lookat %d %d", at.X-c.job.from.At.X, at.Y-c.job.from.At.Y))
	return c.then(0, func() *world.Result {
		// The creature is on top, and so is listed first. In the dark, nothing is.
		i := slices.IndexFunc(c.job.said, func(said text) bool { return said.kind == textCommand && strings.HasPrefix(said.words, "- ") })
		t.asked = c.scene.at(at.Sub(c.job.from.At)).being != nil
		if t.asked && i >= 0 {
			t.name = world.Slug(c.job.said[i].words, 40)
		}
		return succeed()
	})
}

func (c *Conn) strike(t *track) *world.Result {
	kind := c.book.creature(t.face, true, int(c.stats[statArmour]))
	c.last = world.Place{Area: c.chart.area, At: t.at}
	c.command(string(t.at.Sub(c.job.from.At).Heading()))
	return c.then(0, func() *world.Result {
		if words, killed := c.job.heard(textAttack, attackKilled); killed {
			c.tracks = slices.DeleteFunc(c.tracks, func(other *track) bool { return other == t })
			c.slew(world.Event{Kind: world.EventSlain, Thing: t.id, Creature: kind, Text: words})
		} else if words, _ := c.job.heard(textAttack); strings.Contains(words, "withhold") || c.pushed() {
			t.calm = true // A new character is peaceful, and the server pushes aside what starts no fights.
		} else if t.blows++; t.blows > mostBlows {
			t.calm, t.blows = true, 0
		}
		return succeed()
	})
}

func (c *Conn) pushed() bool {
	return slices.ContainsFunc(c.job.said, func(t text) bool {
		return t.kind != textSpeech && t.kind != textDialogue && (strings.HasPrefix(t.words, "You push") || strings.HasPrefix(t.words, "You can't push"))
	})
}
