package plan

import "cmp"

// The doubt of one step. A plan's is the sum of its steps'.
const (
	// Doubtful is a step that may well not work out, such as a trade that the mission would depend on.
	Doubtful = 1
	// Forlorn is a search with nothing to go on. It is worse than any trade.
	Forlorn = 3
	// hopeless ranks a source behind all that can be planned.
	hopeless = 1000
)

// Cost ranks plans. One with less doubt is better, however long it takes.
type Cost struct{ Doubt, Ticks int }

// Ticks is the cost of something that is expected to work.
func Ticks(n int) Cost { return Cost{Ticks: n} }

// Add returns the sum of two costs.
func (c Cost) Add(d Cost) Cost { return Cost{c.Doubt + d.Doubt, c.Ticks + d.Ticks} }

// Compare returns -1, 0 or 1 as c is better than d, as good, or worse.
func (c Cost) Compare(d Cost) int {
	if c.Doubt != d.Doubt {
		return cmp.Compare(c.Doubt, d.Doubt)
	}
	return cmp.Compare(c.Ticks, d.Ticks)
}

// Less reports whether c is better than d.
func (c Cost) Less(d Cost) bool { return c.Doubt < d.Doubt || c.Doubt == d.Doubt && c.Ticks < d.Ticks }
