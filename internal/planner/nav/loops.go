package nav

import (
	"fmt"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// loopMoves consecutive moves that cover loopCells cells or fewer are a loop.
	loopMoves, loopCells = 16, 4
	// stuckMoves moves that leave the hero where it was count as a refusal, whatever the server says.
	stuckMoves = 3
	// An escape leads escapeSteps away, through the escapeFlood nearest cells. The way back is barred for escapeBarTicks.
	escapeSteps, escapeFlood, escapeBarTicks = 5, 200, 20
)

// Loops notices that the hero is walking in circles, and leads it out.
type Loops struct {
	mem     *memory.Memory
	terrain *Terrain

	moves  []world.Pos // where each of the latest consecutive moves began
	dir    world.Dir   // of the last move
	stuck  int
	escape []world.Pos
	// barring is true of an escape from a loop, and false of a step back for somebody.
	barring bool
	broken  int
}

// LoopsBroken counts the escapes.
func (l *Loops) LoopsBroken() int { return l.broken }

// EscapePath is what is left of the way out of a loop.
func (l *Loops) EscapePath() []world.Pos { return l.escape }

// CancelEscape forgets the latest loop, whose cause has been dealt with otherwise.
func (l *Loops) CancelEscape() { l.reset() }

func (l *Loops) reset() { l.escape, l.moves = nil, nil }

// Stumbled says that a step was lost on its way to the server, so the latest say nothing of where the hero has been.
func (l *Loops) Stumbled() { l.moves = l.moves[:0] }

// Moved notes the act chosen for this tick, and reports whether it completes a loop. Escape then has a better one.
// An act of work, or a push at a door, is no move, so a long spell at a station is no loop.
func (l *Loops) Moved(act world.Act) (loop bool) {
	m := l.mem
	if act.Do == world.DoWait {
		return false
	}
	to := m.Book.Wrap.Neighbour(m.You.At, act.Dir)
	if act.Do != world.DoMove || m.TileAt(to).Fixture == world.Door {
		l.moves = l.moves[:0]
		return false
	}
	if m.Book.Facing && (!m.TileAt(to).Walk || l.terrain.Occupied(to)) {
		return false // It is only a turn.
	}
	if n := len(l.moves); act.Dir == l.dir && n > 0 && l.moves[n-1] == m.You.At {
		l.stuck++
		if l.stuck%stuckMoves == 0 {
			l.terrain.bump(to, 0)
		}
	} else {
		l.stuck, l.dir = 0, act.Dir
	}
	l.moves = append(l.moves, m.You.At)
	if len(l.moves) > loopMoves {
		l.moves = slices.Delete(l.moves, 0, 1)
	}
	cells := l.loop()
	if cells == nil {
		return false
	}
	l.moves = l.moves[:0]
	l.escape, l.barring = l.wayOut(cells), true
	l.broken++
	m.Remark(memory.Event{Kind: memory.EventLoop, Text: fmt.Sprintf("Went %d steps over %d cells, and broke away.", loopMoves, len(cells))})
	return true
}

// loop returns the cells of the latest moves if they are a loop, or else nil.
func (l *Loops) loop() (cells []world.Pos) {
	if len(l.moves) < loopMoves {
		return nil
	}
	for _, at := range l.moves {
		if !slices.Contains(cells, at) {
			cells = append(cells, at)
		}
		if len(cells) > loopCells {
			return nil
		}
	}
	return cells
}

// giveWay steps back, so that somebody can get through.
func (l *Loops) giveWay() { l.escape, l.barring = l.wayOut([]world.Pos{l.mem.You.At}), false }

// wayOut returns a short path that ends as far from some cells, and from danger, as it can.
func (l *Loops) wayOut(from []world.Pos) []world.Pos {
	m, grid := l.mem, l.terrain.known().warily()
	grid.hemmed = true
	flood := l.terrain.flood(grid, escapeFlood, m.You.At)
	best, most := m.You.At, 0
	for i := range flood.Reached() {
		at, steps := flood.Nth(i)
		if steps > escapeSteps {
			break
		}
		away := escapeSteps
		for _, cell := range from {
			away = min(away, m.Book.Wrap.Dist(cell, at))
		}
		for _, foe := range l.terrain.roaming {
			away += 2 * min(m.Book.Wrap.Dist(foe, at), dangerRadius)
		}
		if away > most {
			best, most = at, away
		}
	}
	return slices.Clone(flood.Path(best))
}

// Escape returns the next step of the way out, while there is one. Each step out of a loop bars the cell that it leaves.
func (l *Loops) Escape() (world.Act, bool) {
	m := l.mem
	if len(l.escape) > 0 && l.escape[0] == m.You.At {
		l.escape = l.escape[1:]
	}
	if len(l.escape) == 0 || m.Dist(l.escape[0]) != 1 || !l.terrain.known().free(l.escape[0]) {
		l.escape = nil
		return world.Act{}, false
	}
	if l.barring && !l.terrain.avoids(m.You.At, impassable) {
		l.terrain.avoid(m.You.At, 0, escapeBarTicks, impassable)
	}
	return l.terrain.moveTo(l.escape[0]), true
}
