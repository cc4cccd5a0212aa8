package missions

import (
	"errors"
	"strings"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

// fatalWound is more than anything that the hero could eat in one tick would heal.
const fatalWound = 1000

// scene is what happens to the world, apart from what the hero and the game do.
type scene []cue

// cue happens at a tick, and then every period ticks unless that is zero.
type cue struct {
	tick, period int
	do           func()
}

// actions are what a scene can do.
var actions = []form[func()]{
	{"bag ITEM N", func(s *stage, a arguments) func() {
		return func() { s.hero.Bag.Add(a.names[0], a.counts[0]) }
	}},
	{"stat STAT N", func(s *stage, a arguments) func() {
		return func() { s.hero.Stats[a.names[0]] = a.counts[0] }
	}},
	{"kill", func(s *stage, _ arguments) func() {
		return func() { s.hero.Stats[world.HP] = -fatalWound }
	}},
	{"restart", func(s *stage, _ arguments) func() {
		return func() { s.restart = true }
	}},
	{"tile TILE at PLACE", atCell(func(s *stage, a arguments, at world.Pos) { s.game.SetTile(at, a.names[0]) })},
	{"summon CREATURE at PLACE", atCell(func(s *stage, a arguments, at world.Pos) {
		s.game.Summon(realm.Spawn{Kind: a.names[0], At: at})
	})},
	{"corpse ITEM N at PLACE", atCell(func(s *stage, a arguments, at world.Pos) {
		s.game.Summon(realm.Spawn{Kind: world.KindCorpse, Name: "old bones", At: at, Items: world.Bag{a.names[0]: a.counts[0]}})
	})},
	{"store ITEM N at PLACE", atCell(func(s *stage, a arguments, at world.Pos) { s.store(at, world.Bag{a.names[0]: a.counts[0]}) })},
	{"empty PLACE", func(s *stage, a arguments) func() {
		return func() { s.empty(a.places[0]) }
	}},
	{playerName + " joins at PLACE", atCell(func(s *stage, _ arguments, at world.Pos) { s.player.join(s, at) })},
	{playerName + " leaves", func(s *stage, _ arguments) func() {
		return func() { s.game.Leave(playerName) }
	}},
	{playerName + " walks PLACE...", func(s *stage, a arguments) func() {
		return func() { s.player.walk(a.places, 1) }
	}},
	{playerName + " strolls PLACE...", func(s *stage, a arguments) func() {
		return func() { s.player.walk(a.places, 2) }
	}},
	{playerName + " says WORD...", func(s *stage, a arguments) func() {
		return func() { s.player.say = strings.Join(a.names, " ") }
	}},
	{playerName + " answers WORD...", func(s *stage, a arguments) func() {
		return func() { s.player.answer = strings.Join(a.names, " ") }
	}},
}

// atCell makes an action at the cell of a place that is nearest to the hero. Nothing happens if the world has none.
func atCell(do func(*stage, arguments, world.Pos)) func(*stage, arguments) func() {
	return func(s *stage, a arguments) func() {
		return func() {
			if at, found := a.places[0](s.hero.At); found {
				do(s, a, at)
			}
		}
	}
}

// add reads an action, which may follow "at N" or "every N".
func (sc *scene) add(s *stage, line string) (err error) {
	var c cue
	words := strings.Fields(line)
	if len(words) > 2 && (words[0] == "at" || words[0] == "every") {
		c.tick, err = count(words[1])
		if err != nil || c.tick == 0 {
			return errors.New("give a tick of 1 or more after " + words[0])
		}
		if words[0] == "every" {
			c.period = c.tick
		}
		words = words[2:]
	}
	c.do, err = read(s, actions, words)
	*sc = append(*sc, c)
	return err
}

// play does what is due at a tick. Tick 0 is before the hero's first frame.
func (sc scene) play(tick int) {
	for _, c := range sc {
		if tick == c.tick || c.period > 0 && tick > 0 && tick%c.period == 0 {
			c.do()
		}
	}
}

// store adds items to the chest or the pile on a cell, or starts a pile there that does not fade.
func (s *stage) store(at world.Pos, items world.Bag) {
	for _, b := range s.holders(cell(at)) {
		if b.At == at {
			b.Items = b.Items.Clone()
			b.Items.AddAll(items, 1)
			return
		}
	}
	s.game.Summon(realm.Spawn{Kind: world.KindPile, At: at, Items: items})
}

// empty takes all that is stored at a place, as a passing player might.
func (s *stage) empty(p place) {
	for _, b := range s.holders(p) {
		s.log.emptied.AddAll(b.Items, 1)
		b.Items = nil
		if b.Kind == world.KindPile {
			s.game.Remove(b)
		}
	}
}
