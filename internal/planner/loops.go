package planner

import (
	"fmt"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// loopMoves consecutive moves that cover loopCells cells or fewer are a loop.
	loopMoves = 16
	loopCells = 4
	// escapeSteps is how far an escape leads, and barTicks how long the way back is barred.
	escapeSteps = 5
	barTicks    = 20
	// A goal that ends cycleRepeats times within cycleTicks, with nothing gained in between, is a cycle.
	cycleRepeats = 3
	cycleTicks   = 300
	// After idleMakes makes that nothing needs, the recipe rests.
	idleMakes = 3
)

// loops notices that the hero is going round in circles, in steps or in goals.
type loops struct {
	moves   []world.Pos // where each of the latest consecutive moves began
	escape  []world.Pos
	barring bool      // the escape is from a loop, and not a step back for somebody
	dir     world.Dir // of the last move
	stuck   int

	best    standing
	ended   map[string]int // goals ended since the standing last rose
	since   int
	makes   map[string]int
	rescues int
}

// standing is what a hero has to show. Each part only counts when it sets a record.
type standing struct {
	milestones, cells, step, score int
	worth                          float64
}

// Rescues counts the loops and cycles broken.
func (p *Planner) Rescues() int { return p.loops.rescues }

// Moved notes the act chosen for this tick, and reports whether it completes
// a loop. Escape then has a better one.
// An act of work, or a push at a door, is no move, so a long spell at a station is no loop.
func (p *Planner) Moved(act world.Act) (loop bool) {
	m, l := p.mem, &p.loops
	if act.Do == world.DoWait {
		return false
	} else if act.Do != world.DoMove || m.TileAt(m.Book.Wrap.Neighbour(m.You.At, act.Dir)).Fixture == world.Door {
		l.moves = l.moves[:0]
		return false
	}
	l.moves = append(l.moves, m.You.At)
	if len(l.moves) > loopMoves {
		l.moves = slices.Delete(l.moves, 0, 1)
	}
	// A move that three times leaves the hero where it was has been refused, whatever the server says.
	l.stuck++
	if act.Dir != l.dir || len(l.moves) < 2 || l.moves[len(l.moves)-2] != m.You.At {
		l.stuck, l.dir = 0, act.Dir
	} else if l.stuck%3 == 0 {
		p.bump(m.Book.Wrap.Neighbour(m.You.At, act.Dir), 0)
	}
	var cells []world.Pos
	for _, at := range l.moves {
		if !slices.Contains(cells, at) {
			cells = append(cells, at)
			if len(cells) > loopCells {
				return false
			}
		}
	}
	if len(l.moves) < loopMoves {
		return false
	}
	l.moves, l.escape, l.barring = l.moves[:0], p.wayOut(cells), true
	p.rescue(fmt.Sprintf("Went %d steps over %d cells, and broke away.", loopMoves, len(cells)))
	return true
}

func (p *Planner) rescue(text string) {
	p.loops.rescues++
	p.mem.Remark(memory.Event{Kind: memory.EventLoop, Text: text})
}

// wayOut returns a short path that ends as far from a loop, and from danger, as it can.
func (p *Planner) wayOut(loop []world.Pos) []world.Pos {
	m, g := p.mem, p.known().warily()
	g.hemmed = true
	p.glance.Flood(g, m.Book.Wrap, 200, m.You.At)
	best, most := m.You.At, 0
	for i := range p.glance.Reached() {
		at, steps := p.glance.Nth(i)
		if steps > escapeSteps {
			break
		}
		away := escapeSteps
		for _, cell := range loop {
			away = min(away, m.Book.Wrap.Dist(cell, at))
		}
		for _, foe := range p.danger.dire {
			away += 2 * min(m.Book.Wrap.Dist(foe, at), dangerRadius)
		}
		if away > most {
			best, most = at, away
		}
	}
	return slices.Clone(p.glance.Path(best))
}

// Escape returns the next step out of a loop, while there is one. Each step bars the cell that it leaves.
func (p *Planner) Escape() (world.Act, bool) {
	m, l := p.mem, &p.loops
	if len(l.escape) > 0 && l.escape[0] == m.You.At {
		l.escape = l.escape[1:]
	}
	if len(l.escape) == 0 || p.occupied(l.escape[0]) || m.Dist(l.escape[0]) != 1 || !p.known().open(l.escape[0]) {
		l.escape = nil
		return world.Act{}, false
	}
	if l.barring && !p.isShunned(m.You.At, impassable) {
		p.shun(m.You.At, 0, barTicks, impassable)
	}
	return world.Act{Do: world.DoMove, Dir: m.Book.Wrap.Toward(m.You.At, l.escape[0])}, true
}

// Ended notes how a goal ended, and breaks the longer cycles: one goal again
// and again with nothing gained, or making what nothing needs.
func (p *Planner) Ended(o world.Option, failed bool) {
	m, l := p.mem, &p.loops
	if l.ended == nil {
		l.ended, l.makes = map[string]int{}, map[string]int{}
	}
	now := standing{len(m.You.Milestones), m.Cells.Count, m.Mission.Step, m.You.Score, m.Book.Worth(m.You.Bag)}
	was := l.best
	l.best = standing{
		max(was.milestones, now.milestones), max(was.cells, now.cells), now.step, max(was.score, now.score), max(was.worth, now.worth),
	}
	if l.best != was || m.Now-l.since > cycleTicks {
		clear(l.ended)
		l.since = m.Now
	}
	id := o.ID()
	if o.Verb == world.Make && o.Facts.Needed == 0 && o.Facts.Milestone == "" && !o.Facts.Mission {
		l.makes[id]++
	}
	// A goal that takes real time and succeeds is a routine and not a cycle.
	if failed || o.Facts.Ticks < 12 && o.Verb != world.Eat && o.Verb != world.Drink && !o.Facts.Mission {
		l.ended[id]++
	}
	switch {
	case l.makes[id] >= idleMakes:
		p.rescue("Kept on with " + id + ", which nothing needs.")
	case l.ended[id] >= cycleRepeats:
		p.rescue("Kept coming back to " + id + " with nothing gained.")
	default:
		return
	}
	delete(l.makes, id)
	delete(l.ended, id)
	for range 3 {
		m.StartCooldown(id)
	}
}
