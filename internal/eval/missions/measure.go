package missions

import (
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// measure is a number that the server knows.
type measure func() int

// of makes a measure from a function of the stage and a line's arguments.
func of(value func(*stage, arguments) int) func(*stage, arguments) measure {
	return func(s *stage, a arguments) measure { return func() int { return value(s, a) } }
}

// measures are what a judge can read.
var measures = []form[measure]{
	{"tick", of(func(s *stage, _ arguments) int { return s.log.tick })},
	{"bag ITEM", of(func(s *stage, a arguments) int { return s.hero.Bag[a.names[0]] })},
	{"lost ITEM", of(func(s *stage, a arguments) int { return s.log.lost[a.names[0]] })},
	{"worn ITEM", of(func(s *stage, a arguments) int { return occurrences(s.hero.Worn, a.names[0]) })},
	{"stat STAT", of(func(s *stage, a arguments) int { return s.hero.Stats[a.names[0]] })},
	{"deaths", of(func(s *stage, _ arguments) int { return s.log.deaths })},
	{"hits", of(func(s *stage, _ arguments) int { return s.log.hits })},
	{"still", of(func(s *stage, _ arguments) int { return s.log.still })},
	{"distance PLACE", of(func(s *stage, a arguments) int { return a.places[0].distance(s.hero.At) })},
	{"steps DIRECTION", of(stepsFromStart)},
	{"stored ITEM at PLACE", of(stored)},
	{"emptied ITEM", of(func(s *stage, a arguments) int { return s.log.emptied[a.names[0]] })},
	{"built TILE", of(built)},
	{"built TILE at PLACE", of(built)},
	{"slain CREATURE", of(func(s *stage, a arguments) int { return s.log.slain[a.names[0]] })},
	{"did ACT", of(func(s *stage, a arguments) int { return s.log.did[deedOf(a)] })},
	{"did ACT NAME", of(func(s *stage, a arguments) int { return s.log.did[deedOf(a)] })},
	{"tried ACT", of(func(s *stage, a arguments) int { return s.log.tried[deedOf(a)] })},
	{"tried ACT NAME", of(func(s *stage, a arguments) int { return s.log.tried[deedOf(a)] })},
	{"said WORD...", of(func(s *stage, a arguments) int { return linesWith(s.log.said, a.names) })},
	{playerName + " heard WORD...", of(func(s *stage, a arguments) int { return linesWith(s.log.heard, a.names) })},
	{playerName + " has ITEM", of(playerHas)},
	{playerName + " blocked", of(func(s *stage, _ arguments) int { return s.player.blocked })},
}

func deedOf(a arguments) deed { return deed{world.Do(a.names[0]), strings.Join(a.names[1:], "")} }

func occurrences(names []string, name string) (n int) {
	for _, other := range names {
		if other == name {
			n++
		}
	}
	return n
}

func stepsFromStart(s *stage, a arguments) int {
	way, offset := world.Dir(a.names[0]).Offset(), s.hero.At.Sub(s.start)
	return way.X*offset.X + way.Y*offset.Y
}

func stored(s *stage, a arguments) (n int) {
	for _, b := range s.holders(a.places[0]) {
		n += b.Items[a.names[0]]
	}
	return n
}

// built counts the hero's own buildings of a kind that are standing.
func built(s *stage, a arguments) (n int) {
	for _, b := range s.hero.Buildings {
		if s.game.TileAt(b.At).Name == a.names[0] && (len(a.places) == 0 || a.places[0].distance(b.At) <= atPlace) {
			n++
		}
	}
	return n
}

func playerHas(s *stage, a arguments) int {
	if body := s.game.Hero(playerName); body != nil {
		return body.Bag[a.names[0]]
	}
	return 0
}

// linesWith counts the lines that hold all of some words, in any letter case.
func linesWith(lines, words []string) (n int) {
	wanted := world.Words(strings.Join(words, " "))
	for _, line := range lines {
		have := world.Words(line)
		if !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(have, word) }) {
			n++
		}
	}
	return n
}
