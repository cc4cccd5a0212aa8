package missions

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// serverLog is what the server has seen the hero do, which its state alone does not keep.
type serverLog struct {
	tick int
	// tried counts the acts that were sent, and did those that succeeded.
	tried, did map[deed]int
	slain      world.Bag
	// lost is what left the bag on the latest tick, unless the hero died on it.
	lost world.Bag
	// emptied is all that the scene has taken from stores.
	emptied world.Bag
	// said is the hero's speech, and heard the part of it that reached the scripted player.
	said, heard []string
	// still is how many ticks the hero has not moved for.
	deaths, hits, still int
}

// deed is an act that was done to something of a name, or to anything if that is empty.
type deed struct {
	do   world.Do
	name string
}

func newServerLog() serverLog {
	return serverLog{tried: map[deed]int{}, did: map[deed]int{}, slain: world.Bag{}, emptied: world.Bag{}}
}

// sentAct is an act, with what is needed of the state before it.
type sentAct struct {
	world.Act
	// names are all that it is done to: an item, a recipe and what that makes, a tile and what that gives, or a kind of being.
	names []string
	at    world.Pos
	bag   world.Bag
}

func (s *stage) beforeTick(act world.Act) sentAct {
	recipe := s.book.Recipes[act.Recipe]
	names := append(recipe.Gives.Names(), "", act.Item, act.Recipe, recipe.Builds)
	if act.Do == world.DoGather {
		tile := s.game.TileAt(s.hero.At.Add(act.Dir.Reach()))
		names = append(names, tile.Name, tile.Gives)
	}
	for _, b := range s.game.Beings() {
		if b.ID == act.Thing {
			names = append(names, b.Kind)
		}
	}
	slices.Sort(names)
	return sentAct{act, slices.Compact(names), s.hero.At, s.hero.Bag.Clone()}
}

func (s *stage) afterTick(sent sentAct, frame world.Frame) {
	l := &s.log
	l.tick++
	for _, name := range sent.names {
		l.tried[deed{sent.Do, name}]++
		if frame.Result.OK {
			l.did[deed{sent.Do, name}]++
		}
	}
	l.lost = s.hero.Bag.Lacks(sent.bag)
	l.still++
	if s.hero.At != sent.at {
		l.still = 0
	}
	for _, e := range frame.Events {
		switch {
		case e.Kind == world.EventSlain:
			l.slain.Add(e.Creature, 1)
		case e.Kind == world.EventDied:
			l.deaths, l.lost = l.deaths+1, nil
		case e.Kind == world.EventHurt && e.From != "":
			l.hits++
		}
	}
	if sent.Say == "" {
		return
	}
	l.said = append(l.said, sent.Say)
	if s.game.Hero(playerName) == nil {
		return
	}
	for _, e := range s.game.Frame(playerName).Events {
		if e.Kind == world.EventSpeech && e.From == s.hero.ID {
			l.heard = append(l.heard, e.Text)
			s.player.hear(l.tick, e.Text)
		}
	}
}
