package nav

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// bystander is a hero or a creature in sight that blocks its cell.
type bystander struct {
	world.Thing
	// heading is its latest step, or empty, and still the ticks since that step or since it came into sight.
	heading world.Dir
	still   int
}

// bystanders follows them from frame to frame, since a server need not say which way they face.
type bystanders struct {
	mem       *memory.Memory
	obstacles *Obstacles
	list      []bystander
	// spare is the memory of the list before.
	spare []bystander
}

func (b *bystanders) observe() {
	const most = 64
	m, before := b.mem, b.list
	b.list, b.spare = b.spare[:0], before
	for _, t := range m.Things {
		if !b.obstacles.blocks(t) || len(b.list) >= most && m.Reach(t.At) > 1 {
			continue
		}
		now := bystander{Thing: t, heading: t.Facing}
		if i := slices.IndexFunc(before, func(was bystander) bool { return was.ID == t.ID }); i >= 0 {
			if was := before[i]; was.At == t.At {
				now.heading, now.still = was.heading, was.still+1
			} else {
				now.heading = m.Book.Wrap.Delta(was.At, t.At).Heading()
			}
		}
		b.list = append(b.list, now)
	}
}

// at returns whoever stands on a cell, or nil. Under lag that is whoever is supposed to by then.
func (b *bystanders) at(cell world.Pos) *bystander {
	for _, t := range b.mem.Things {
		if t.At != cell {
			continue
		}
		if i := slices.IndexFunc(b.list, func(s bystander) bool { return s.ID == t.ID }); i >= 0 {
			return &bystander{t, b.list[i].heading, b.list[i].still}
		}
	}
	return nil
}

// traveller reports whether s is a hero that has moved lately, and so may again. S may be nil.
func (s *bystander) traveller() bool {
	return s != nil && s.Kind == world.KindHero && s.still < idleTicks
}
