package predict

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// outcome is one way in which the acts so far may arrive. The hero stands at At until the latest of them, which is due on some tick from now.
type outcome struct {
	memory.Chance
	due int
}

// odds weighs the cells on which the next act may find the hero. Each lag in the measured range is taken to be as likely,
// no act overtakes another, and the older of two that arrive together is dropped.
func (p *Predictor) odds(f *Flight, acts []flying) (cells []memory.Chance) {
	lag, latest := f.Lag(), world.Act{}
	outcomes := []outcome{{Chance: memory.Chance{At: p.mem.Last.At, Weight: 1}}}
	for _, a := range acts {
		outcomes, latest = p.follow(outcomes, latest, lag, f.age(a)), a.Act
	}
	for _, o := range p.follow(outcomes, latest, lag, 0) {
		// It counts only if the act after it comes later.
		later := min(lag.Most+2-o.due, lag.Jitter()+1)
		cells = append(cells, memory.Chance{At: o.At, Weight: o.Weight * float64(later)})
	}
	return cells
}

// follow returns the outcomes once an act of some age has joined the latest.
func (p *Predictor) follow(outcomes []outcome, latest world.Act, lag Lag, age int) (next []outcome) {
	m := p.mem
	for _, o := range outcomes {
		for late := lag.Least; late <= lag.Most; late++ {
			n := outcome{o.Chance, max(o.due, late+1-age)}
			if n.due < 1 {
				continue // Its result would have come.
			}
			if to := m.Book.Wrap.Neighbour(o.At, latest.Dir); n.due > o.due && latest.Do == world.DoMove && m.TileAt(to).Walk {
				n.At = to
			}
			if i := slices.IndexFunc(next, func(x outcome) bool { return x.At == n.At && x.due == n.due }); i >= 0 {
				next[i].Weight += n.Weight
			} else {
				next = append(next, n)
			}
		}
	}
	return next
}
