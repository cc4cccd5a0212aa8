package skill

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// deadline is a goal's own time. It counts only the ticks in which the goal had the hero's hands.
type deadline struct {
	ticks, due int
	// progressAt is the last tick on which the hero saw a new cell, scored, or gained an item.
	progressAt   int
	cells, score int
	bag          world.Bag
}

func (d *deadline) observe(m *memory.Memory) {
	if m.Cells.Count != d.cells || m.You.Score != d.score || d.bag.Lacks(m.You.Bag) != nil {
		d.progressAt = d.ticks
	}
	d.cells, d.score, d.bag = m.Cells.Count, m.You.Score, m.You.Bag
}

// extend leaves time, from now, for work that is expected to take some ticks.
func (d *deadline) extend(estimate int) {
	d.due = max(d.due, d.ticks+deadlineFactor*min(estimate, longestEstimate)+deadlineSlack)
}
