package predict

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// pursuitTicks is how long a foe counts as giving chase after a step toward the hero, or after standing beside it.
const pursuitTicks = 3

// pursuit follows the foes that are after the hero. Those whose touch kills are left to the threat package, which weighs their chances.
type pursuit struct {
	mem  *memory.Memory
	foes []pursuer
}

type pursuer struct {
	id string
	at world.Pos
	// until is the last tick on which it counts as giving chase.
	until int
}

func (p *pursuit) observe() {
	m, before := p.mem, p.foes
	p.foes = nil
	for _, t := range m.Things {
		if !m.Hostile(t.Kind) || m.Book.Creatures[t.Kind].Deadly || t.Frightened() {
			continue
		}
		now := pursuer{id: t.ID, at: t.At, until: -1}
		if i := slices.IndexFunc(before, func(f pursuer) bool { return f.id == t.ID }); i >= 0 {
			now.until = before[i].until
			if m.Dist(t.At) < m.Dist(before[i].at) || now.until >= m.Now && m.Reach(t.At) <= 1 {
				now.until = m.Now + pursuitTicks
			}
		}
		p.foes = append(p.foes, now)
	}
}

// play supposes some ticks of the chase.
func (p *pursuit) play(ticks int) {
	m := p.mem
	for range ticks {
		for _, foe := range p.foes {
			s := m.Sighting(foe.id)
			if foe.until < m.Now || s == nil || m.Reach(s.At) <= 1 {
				continue
			}
			for _, d := range world.Dirs {
				if to := m.Book.Wrap.Neighbour(s.At, d); m.Dist(to) < m.Dist(s.At) && m.TileAt(to).Walk && !p.stands(to) {
					m.Suppose().At(foe.id, to)
					break
				}
			}
		}
	}
}

// stands reports whether a foe is on a cell.
func (p *pursuit) stands(at world.Pos) bool {
	return slices.ContainsFunc(p.foes, func(foe pursuer) bool {
		s := p.mem.Sighting(foe.id)
		return s != nil && s.At == at
	})
}
