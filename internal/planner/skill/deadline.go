package skill

import (
	"github.com/errant/errant/internal/world"
)

// deadline is a goal's own time. It counts only the ticks in which the goal had the hero's hands.
type deadline struct {
	ticks, due int
	// progressAt is the last tick on which the hero saw new ground, scored, or gained an item.
	progressAt      int
	explored, score int
	bag             world.Bag
}

func (d *deadline) observe(env *Env) {
	you, explored := env.Mem.You, env.Nav.Explored()
	if explored != d.explored || you.Score != d.score || d.bag.Lacks(you.Bag) != nil {
		d.progressAt = d.ticks
	}
	d.explored, d.score, d.bag = explored, you.Score, you.Bag
}

// extend leaves time, from now, for work that is expected to take some ticks.
func (d *deadline) extend(estimate int) {
	d.due = max(d.due, d.ticks+deadlineFactor*min(estimate, longestEstimate)+deadlineSlack)
}
