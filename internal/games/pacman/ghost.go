package pacman

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

const (
	scatterTicks = 20
	chaseTicks   = 60
	// releaseGap is the ticks between two ghosts leaving the house, and the wait of one that was eaten.
	releaseGap = 10
	// At a fork, a ghost takes a random exit one time in whim.
	whim = 10
	// shyRadius is how near the fourth ghost comes before it turns for its corner.
	shyRadius = 6
)

// ghostNames say each one's habit.
var ghostNames = [4]string{"Chaser", "Ambusher", "Flanker", "Shy"}

// exitOrder breaks a ghost's ties.
var exitOrder = [4]world.Dir{world.North, world.West, world.South, world.East}

type ghost struct {
	At         world.Pos `json:"at"`
	Facing     world.Dir `json:"facing"`
	Wait       int       `json:"wait"`
	Frightened bool      `json:"frightened"`
}

// target is where ghost i wants to be.
func (b *board) target(m *maze, i int) world.Pos {
	ahead := func(n int) world.Pos {
		d := b.Facing.Offset()
		return b.At.Add(world.Pos{X: n * d.X, Y: n * d.Y})
	}
	switch {
	case b.Life%(scatterTicks+chaseTicks) < scatterTicks, i == 3 && square(b.At.Sub(b.Ghosts[i].At)) <= shyRadius*shyRadius:
		return m.corner(i)
	case i == 1:
		return ahead(4)
	case i == 2:
		return ahead(2).Add(ahead(2)).Sub(b.Ghosts[0].At)
	}
	return b.At
}

func square(p world.Pos) int { return p.X*p.X + p.Y*p.Y }

// moved returns ghost i after this tick.
func (b *board) moved(m *maze, i int) ghost {
	g := b.Ghosts[i]
	switch {
	case g.Wait > 0:
		g.Wait--
		return g
	case g.At == m.house, g.At == m.door:
		g.Facing = m.wrap.Toward(m.house, m.door)
	case g.Frightened && b.Power%2 == 0:
		return g
	default:
		g.Facing = b.exit(m, g, b.target(m, i))
	}
	g.At = m.wrap.Neighbour(g.At, g.Facing)
	return g
}

// exit picks a ghost's way. It turns back only at a dead end.
func (b *board) exit(m *maze, g ghost, target world.Pos) world.Dir {
	exits := make([]world.Dir, 0, len(exitOrder))
	for _, d := range exitOrder {
		if d != g.Facing.Back() && m.open(m.wrap.Neighbour(g.At, d)) {
			exits = append(exits, d)
		}
	}
	switch {
	case len(exits) == 0:
		return g.Facing.Back()
	case len(exits) > 1 && (g.Frightened || b.roll(whim) == 0):
		return exits[b.roll(len(exits))]
	}
	return slices.MinFunc(exits, func(p, q world.Dir) int {
		return square(m.wrap.Neighbour(g.At, p).Sub(target)) - square(m.wrap.Neighbour(g.At, q).Sub(target))
	})
}

// roll is splitmix64, whose whole state is one number that a save can hold.
func (b *board) roll(n int) int {
	b.Dice += 0x9e3779b97f4a7c15
	z := (b.Dice ^ b.Dice>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return int((z ^ z>>31) % uint64(n))
}
