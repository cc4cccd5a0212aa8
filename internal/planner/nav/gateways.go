package nav

import (
	"errors"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// settleTicks is how long an exit may take to work.
const settleTicks = 8

// Method is how a Passage is tried.
type Method int

// The methods. The last two have no site.
const (
	Applying  Method = iota // stand on it, and apply it
	Treading                // step onto it
	Probing                 // step onto it, in case it is an exit or a gate that opens
	Exploring               // look for more of this map
	Staying                 // the hero is there already
)

// Passage is a fixture or a cell to try, or the first stage of a journey.
type Passage struct {
	Site
	By   Method
	What string
	// Ticks is about how long it takes, beyond the walk to it.
	Ticks int
}

// Attempt is given the act that tries a passage, and returns it unless it has been tried enough.
type Attempt func(world.Act) (world.Act, error)

// Gateways works exits, levers, signs and gates.
type Gateways struct {
	mem       *memory.Memory
	terrain   *Terrain
	walker    *Walker
	crossings *Crossings
}

// Apply stands on a fixture and works it. An exit is never done: it ends with the hero elsewhere.
func (g *Gateways) Apply(t *Trip, at world.Pos, attempt Attempt) (world.Act, error) {
	m, tile := g.mem, g.mem.TileAt(at)
	switch {
	case t.tried && !tile.Fixture.Leads():
		return world.Act{}, ErrDone
	case t.guessed && (m.Result != nil && !m.Result.OK || m.Now-t.triedAt >= settleTicks):
		t.guessed, t.tried, t.treading = false, false, true
		fallthrough
	case t.treading:
		return g.Tread(t, at, attempt)
	case t.tried:
		return g.awaitExit(t, at)
	case m.You.At != at && m.Reach(at) <= 1 && g.terrain.Occupied(at):
		return g.awaitRoom(t, at)
	case m.You.At != at:
		return g.walker.to(t, false, at)
	case m.Ahead.Moving || m.Ahead.Working:
		return wait, nil // The act would be held back, and must not count as a try.
	}
	m.Try(at.Sub(tile.Part), false)
	t.tried, t.triedAt = true, m.Now
	if tile.Fixture.Leads() && !g.crossings.stood[at] {
		// The hero arrived on it, and so cannot tell whether it works at a touch. A refusal is then no failure.
		t.guessed = true
		return world.Act{Do: world.DoApply}, nil
	}
	return attempt(world.Act{Do: world.DoApply})
}

// Tread steps onto an exit that works at a touch.
func (g *Gateways) Tread(t *Trip, at world.Pos, attempt Attempt) (world.Act, error) {
	return g.stepOnto(t, at, func(act world.Act) (world.Act, error) {
		g.mem.Try(at, false)
		return attempt(act)
	})
}

// Probe walks onto a cell, in case that is an exit that does not show, or a gate that opens for whoever waits.
func (g *Gateways) Probe(t *Trip, at world.Pos, attempt Attempt) (world.Act, error) {
	m, stood := g.mem, g.crossings.stood
	occupied := g.terrain.Occupied(at)
	switch {
	case stood[at], slices.Contains(m.Ahead.Steps, at):
		return world.Act{}, ErrDone
	case shut(m.TileAt(at)):
		// A route leads into a willing gate and waits there. The gate stops being willing once that has failed.
		if !slices.Contains(g.terrain.willing, at) {
			if t.tried {
				return world.Act{}, ErrDone
			}
			m.Try(at, false)
			g.terrain.recall()
		}
		t.tried = true
	case m.You.At == at && !t.tried && t.waited == 0, m.Reach(at) == 1 && !occupied && m.TileAt(at).Fixture != world.Door:
		act, err := g.stepOnto(t, at, attempt)
		if err != nil {
			stood[at] = true
		}
		return act, err
	case m.You.At == at || occupied:
		stood[at] = true
		return world.Act{}, ErrDone
	}
	return g.walker.to(t, false, at)
}

// stepOnto walks beside a cell that routes may avoid, and makes the last step itself.
func (g *Gateways) stepOnto(t *Trip, at world.Pos, attempt Attempt) (world.Act, error) {
	m := g.mem
	switch {
	case m.You.At == at && t.tried:
		return g.awaitExit(t, at)
	case m.You.At == at:
		// Arriving on an exit does not set it off, so the hero steps aside first.
		grid := g.terrain.known()
		for _, d := range world.Dirs {
			if grid.free(m.Book.Wrap.Neighbour(at, d)) {
				return world.Act{Do: world.DoMove, Dir: d}, nil
			}
		}
		return g.awaitRoom(t, at)
	case m.Reach(at) > 1:
		return g.walker.to(t, true, at)
	case g.terrain.Occupied(at):
		return g.awaitRoom(t, at)
	}
	t.tried, t.triedAt = true, m.Now
	return attempt(g.terrain.moveTo(at))
}

// awaitExit gives an exit a moment to work, and then forgets where it used to lead.
func (g *Gateways) awaitExit(t *Trip, at world.Pos) (world.Act, error) {
	if g.mem.Now-t.triedAt < settleTicks {
		return wait, nil
	}
	g.mem.Atlas().Unlink(world.Place{Area: g.mem.You.Area, At: at})
	g.terrain.Invalidate()
	return world.Act{}, errors.New("it leads nowhere")
}

// awaitRoom gives whoever is on a fixture a moment to leave it, or strikes them if they are a foe.
func (g *Gateways) awaitRoom(t *Trip, at world.Pos) (world.Act, error) {
	if act, ok := g.terrain.strikeAt(at); ok {
		return act, nil
	}
	t.waited++
	if t.waited > tripPatience {
		g.terrain.avoid(at, 0, takenTicks, unreachable)
		return world.Act{}, errInTheWay
	}
	return wait, nil
}
