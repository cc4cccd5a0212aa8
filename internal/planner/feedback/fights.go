package feedback

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// What a fight counts as having cost, in percent of the hero's hit points: if it has died in it, and at the least if it has fled.
const lostFight, fledFight = 200, 50

// fightWatch learns what the fights of a game of rooms cost, which the game's own rating only guesses at.
type fightWatch struct {
	// foe has no kind while there is no fight. It was met in a room, with the hero at some score, at the tick began.
	foe          world.Thing
	room         string
	score, began int
	// harm is the sum of its blows, and worst the most of them in one tick. spent is the foe's latest.
	harm, worst, spent int
	// deaths and last are the hero's deaths and room on the frame before.
	deaths int
	last   string
}

func (w *fightWatch) observe(m *memory.Memory) {
	died, slain, hurt := m.Deaths > w.deaths && w.last != "", false, 0
	for _, e := range m.Frame.Events {
		slain = slain || e.Kind == world.EventSlain
		if e.Kind == world.EventHurt {
			hurt += e.Amount
		}
	}
	w.harm, w.worst = w.harm+hurt, max(w.worst, hurt)
	fighting := slices.IndexFunc(m.Things, func(t world.Thing) bool { return t.State == world.Fighting })
	harm := 100 * w.harm / max(m.You.Stats[world.HP].Most, 1)
	switch {
	case died:
		m.Ventures().Frightened(w.last)
		m.Ventures().Frightened(w.last)
		w.end(m, lostFight, false)
	case w.foe.Kind == "":
	case slain:
		w.end(m, harm, true)
	case m.You.Area != w.room:
		m.Ventures().Frightened(w.room)
		w.end(m, max(2*harm, fledFight, min(100*harm/cmp.Or(w.spent, 100), lostFight)), false)
	case fighting < 0:
		w.foe = world.Thing{}
	}
	if fighting >= 0 && w.foe.Kind == "" {
		w.foe, w.room, w.harm, w.worst, w.began = m.Things[fighting], m.You.Area, hurt, hurt, m.Now
	}
	if fighting >= 0 {
		w.spent = m.Things[fighting].Spent
	}
	if w.foe.Kind == "" {
		w.score = m.You.Score
	}
	w.deaths, w.last = m.Deaths, m.You.Area
}

func (w *fightWatch) end(m *memory.Memory, harm int, won bool) {
	if w.foe.Kind != "" {
		m.Ventures().Fought(w.foe, harm, m.You.Score-w.score, won)
	}
	w.foe, w.score = world.Thing{}, m.You.Score
}
