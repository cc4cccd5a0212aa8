package nav

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

const (
	maxPatches = 256
	// takenTicks is how long somebody who was in the way is thought to stay there, unless seen to have left from takenRange.
	takenTicks, takenRange = 300, 4
	// barredTicks is how long a way that has proved shut is believed to stay so.
	barredTicks = 3000
	// freeRefusals is how often a tile may refuse to be worked before another is looked for.
	freeRefusals = 2
)

// Obstacles are the cells that are not as they look, as experience has shown.
type Obstacles struct {
	mem     *memory.Memory
	version int
	patches []patch
	strikes cooldown.Strikes[world.Pos]
	// closed are the cells of this map that routes go round: exits that work at a touch, and what has barred the way.
	closed []world.Pos
	// willing are its shut gates that have opened before, and so may again.
	willing []world.Pos
}

// patch is some ground to keep away from for a while.
type patch struct {
	world.Place
	radius, until int
	flaw          flaw
	// cutOff means that it is avoided because there was no way to it.
	cutOff bool
	// walled means that the cause was the lie of the land, and nobody and nothing in the way.
	walled bool
	// behind, if set, is where somebody stood in that way. The patch ends when they are seen to have left.
	behind *world.Pos
}

// flaw is what is wrong with a patch.
type flaw int

const (
	unreachable flaw = iota // it is not a target
	barren                  // it is not a place to explore from
	impassable              // it is not on a route
	taken                   // somebody is there, and has not been seen to leave
	unbuildable
)

// Version changes whenever distances that were worked out earlier may be wrong, and so at least once a tick.
func (o *Obstacles) Version() int { return o.version }

// Invalidate changes the Version, so that all that depends on it is worked out again.
func (o *Obstacles) Invalidate() { o.version++ }

func (o *Obstacles) expire() {
	m := o.mem
	o.Invalidate()
	o.patches = slices.DeleteFunc(o.patches, func(p patch) bool {
		if p.behind != nil && p.Area == m.You.Area && m.InView(*p.behind) && !o.Occupied(*p.behind) {
			return true
		}
		return p.until <= m.Now || p.flaw == taken && m.InView(p.At) && m.Dist(p.At) <= takenRange && !o.Occupied(p.At)
	})
}

func (o *Obstacles) avoid(at world.Pos, radius, ticks int, why flaw) {
	if len(o.patches) >= maxPatches {
		o.patches = slices.Delete(o.patches, 0, 1)
	}
	o.patches = append(o.patches, patch{Place: world.Place{Area: o.mem.You.Area, At: at}, radius: radius, until: o.mem.Now + ticks, flaw: why})
	o.Invalidate()
}

// cutOff is avoid for a place that there is no way to. It also ends when a way opens.
func (o *Obstacles) cutOff(at world.Pos, radius, ticks int, why flaw, behind *world.Pos) {
	o.avoid(at, radius, ticks, why)
	p := &o.patches[len(o.patches)-1]
	p.cutOff, p.walled, p.behind = true, ticks >= behindWall, behind
}

// forget drops the patches of this map that pass a test, and reports whether there were any.
func (o *Obstacles) forget(test func(patch) bool) bool {
	n := len(o.patches)
	o.patches = slices.DeleteFunc(o.patches, func(p patch) bool { return p.Area == o.mem.You.Area && test(p) })
	o.Invalidate()
	return len(o.patches) < n
}

// uncover drops what was held against some cells that have opened. It reports whether one lies beside a place that was cut off.
func (o *Obstacles) uncover(cells []world.Pos) (freed bool) {
	m := o.mem
	for _, at := range cells {
		o.strikes.Clear(at)
		o.forget(func(p patch) bool { return p.flaw == impassable && p.At == at })
		if slices.ContainsFunc(m.Trials, func(t memory.Trial) bool { return t.Barred && t.At == at && t.Area == m.You.Area }) {
			m.Try(at, false)
		}
		freed = o.forget(func(p patch) bool { return p.cutOff && m.Book.Wrap.Dist(p.At, at) <= 1 }) || freed
	}
	return freed
}

func (o *Obstacles) avoids(at world.Pos, why flaw) bool {
	for i := range o.patches {
		if p := &o.patches[i]; p.flaw == why && p.Area == o.mem.You.Area && o.mem.Book.Wrap.Dist(p.At, at) <= p.radius {
			return true
		}
	}
	return false
}

// blocks reports whether t keeps the hero out of its cell. A missile, or one that kills at a touch, is dodged and not routed round.
func (o *Obstacles) blocks(t world.Thing) bool {
	book := o.mem.Book
	return !t.Lying() && !t.Frightened() && (!book.Traits.Deadly || !book.Creatures[t.Kind].Deadly) &&
		(!book.Traits.Missiles || !book.Creatures[t.Kind].Missile)
}

// Occupied reports whether somebody stands on a cell.
func (o *Obstacles) Occupied(at world.Pos) bool {
	return slices.ContainsFunc(o.mem.Things, func(t world.Thing) bool { return t.At == at && o.blocks(t) })
}

// Walled reports whether the server has refused a step onto a cell that looks open.
func (o *Obstacles) Walled(at world.Pos) bool { return o.strikes.Has(at) && o.avoids(at, impassable) }

// Accepted notes that an act on a cell has worked.
func (o *Obstacles) Accepted(at world.Pos) { o.strikes.Clear(at) }

// RefusedMove notes that a step onto a cell was refused. Once may be another hero crossing.
func (o *Obstacles) RefusedMove(at world.Pos) {
	if !o.Occupied(at) {
		o.bump(at, 1)
	}
}

// RefusedBuilding notes that nothing may be built on a cell.
func (o *Obstacles) RefusedBuilding(at world.Pos) { o.avoid(at, 0, cooldown.Long, unbuildable) }

// RefusedWork notes that a tile could not be gathered from, and reports whether it is worth another try.
func (o *Obstacles) RefusedWork(at world.Pos) (again bool) {
	ticks := o.strikes.Add(at, freeRefusals)
	if ticks > 0 {
		o.avoid(at, 0, ticks, unreachable)
	}
	return ticks == 0
}

// bump keeps routes off a cell that the hero could not enter, after some free tries.
// Among many maps that is stored too, since the hero may not be back for a long time, unless somebody near may be the cause.
func (o *Obstacles) bump(at world.Pos, free int) {
	ticks := o.strikes.Add(at, free)
	if ticks == 0 {
		return
	}
	o.avoid(at, 0, ticks, impassable)
	passing := func(t world.Thing) bool { return o.blocks(t) && o.mem.Book.Wrap.Dist(t.At, at) <= takenRange }
	if o.mem.Book.Traits.Exits && o.mem.TileAt(at).Fixture == "" && !slices.ContainsFunc(o.mem.Things, passing) {
		o.bar(at)
		o.avoid(at, 2, barredTicks, barren)
	}
}

// bar keeps routes off a gate that has stayed shut, or a cell that only looks open.
func (o *Obstacles) bar(at world.Pos) {
	o.mem.Try(at, true)
	o.recall()
	o.Invalidate()
}

// recall works out the closed cells and willing gates of this map, from the exits taken and the cells tried.
func (o *Obstacles) recall() {
	m := o.mem
	o.closed, o.willing = o.closed[:0], o.willing[:0]
	for _, l := range m.Links {
		if l.From.Area == m.You.Area && !l.Apply {
			o.closed = append(o.closed, l.From.At)
		}
	}
	var opened []world.Pos
	for _, t := range m.Trials {
		if t.Area != m.You.Area {
			continue
		}
		switch tile := m.TileAt(t.At); {
		case t.Barred && m.Now-t.Tick < barredTicks && tile.Fixture != world.Gate:
			o.closed = append(o.closed, t.At)
		case !t.Barred && shut(tile):
			o.willing = append(o.willing, t.At)
		case !t.Barred:
			opened = append(opened, t.At)
		}
	}
	// A gate that stands open close by may have opened for the hero, and so is worth waiting at when it is shut.
	for _, step := range world.Ring {
		at := m.You.At
		for range doorstep {
			at = at.Add(step)
			if tile := m.TileAt(at); tile.Fixture == world.Gate && tile.Walk && !slices.Contains(opened, at) {
				m.Try(at, false)
			}
		}
	}
}

func shut(tile *world.Kind) bool { return tile.Fixture == world.Gate && !tile.Walk }
