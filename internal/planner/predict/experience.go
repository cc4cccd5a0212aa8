package predict

import (
	"maps"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/feedback"
	"github.com/errant/errant/internal/world"
)

// maxNoted bounds each table. One that is full starts afresh.
const maxNoted = 4096

// experience is what results have shown that no rulebook says. It lasts for a run.
type experience struct {
	mem *memory.Memory
	// ticks is how long each act really takes, and idle marks those that last left the bag as it was. Both are by feedback's key.
	ticks map[string]int
	idle  map[string]bool
	// slippery marks the cells where a step has succeeded, and left the hero elsewhere.
	slippery map[world.Place]bool
	// wear is by kind of tile. Worked counts the hero's uses of a cell, and supposed those in flight.
	wear     map[string]wear
	worked   map[world.Place]int
	supposed map[world.Pos]int
	// bag is that of the frame before.
	bag world.Bag
	// refused is the cell that this frame has refused a step onto, or nil.
	refused *world.Pos
}

// wear says that a tile becomes another after so many uses.
type wear struct {
	uses    int
	becomes string
}

func newExperience(mem *memory.Memory) experience {
	return experience{
		mem: mem, ticks: map[string]int{}, idle: map[string]bool{}, slippery: map[world.Place]bool{},
		wear: map[string]wear{}, worked: map[world.Place]int{}, supposed: map[world.Pos]int{},
	}
}

func note[K comparable, V any](table map[K]V, key K, value V) {
	if len(table) >= maxNoted {
		clear(table)
	}
	table[key] = value
}

func (e *experience) observe(sent *feedback.Sent) {
	m, bag := e.mem, e.bag
	e.bag, e.refused = m.You.Bag, nil
	if sent != nil && sent.Do == world.DoMove && m.Result.Reason == world.Blocked {
		e.refused = &sent.Cell
	}
	if sent == nil || sent.Do == world.DoWait || !m.Result.OK || sent.Misplaced {
		return
	}
	note(e.ticks, sent.Key(), m.You.Busy+1)
	cell, tile := world.Place{Area: sent.From.Area, At: sent.Cell}, m.Book.Tiles[sent.Subject]
	switch {
	case sent.Do == world.DoMove && m.Book.Facing && m.You.Place() == sent.From: // It was a turn.
	case sent.Do == world.DoMove && m.You.Place() != cell:
		note(e.slippery, cell, true)
	case sent.Do == world.DoMove:
		delete(e.slippery, cell)
	case Works(sent.Do) && (sent.Do != world.DoGather || tile.Gives != ""):
		note(e.idle, sent.Key(), maps.Equal(bag, m.You.Bag))
	}
	if m.You.Area == cell.Area && (sent.Do == world.DoGather || sent.Do == world.DoMove && tile.Score > 0) {
		e.used(cell, sent.Subject)
	}
}

// used counts one use of a tile. Others may have worked it too, so the most uses that one has stood are believed.
func (e *experience) used(cell world.Place, tile string) {
	uses := e.worked[cell] + 1
	switch now := e.mem.TileAt(cell.At).Name; {
	case now != tile:
		note(e.wear, tile, wear{max(uses, e.wear[tile].uses), now})
		delete(e.worked, cell)
	case uses >= e.wear[tile].uses:
		delete(e.wear, tile)
		fallthrough
	default:
		note(e.worked, cell, uses)
	}
}

// unsure reports whether an act has lately not done what the rulebook says.
func (e *experience) unsure(sent *feedback.Sent) bool {
	return e.idle[sent.Key()] || sent.Do == world.DoMove && e.slippery[world.Place{Area: sent.From.Area, At: sent.Cell}]
}

// ticksOf is how long an act takes, given the rulebook's word.
func (e *experience) ticksOf(sent *feedback.Sent, listed int) int {
	if ticks, seen := e.ticks[sent.Key()]; seen {
		return ticks
	}
	return max(listed, 1)
}

// wearOut supposes one more use of a cell.
func (e *experience) wearOut(at world.Pos) {
	m := e.mem
	e.supposed[at]++
	if w, wears := e.wear[m.TileAt(at).Name]; wears && e.worked[world.Place{Area: m.You.Area, At: at}]+e.supposed[at] >= w.uses {
		m.Suppose().Tile(at, w.becomes)
	}
}
