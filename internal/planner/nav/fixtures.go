package nav

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// doorstep is how near to where the hero came in the way back usually lies.
const doorstep = 2

// Fixture is an exit, a lever, a sign or a shut gate that the hero can walk to.
type Fixture struct {
	Site
	*world.Kind
	// Tried is true if the hero has worked it, or keeps off it.
	Tried   bool
	triedAt int
	// corner is its north-west cell, which names it.
	corner world.Place
}

// Title is what people call it.
func (f Fixture) Title() string { return cmp.Or(f.Label, world.Spaced(f.Name)) }

// ID names it in an option id: its title, and a few digits of a hash of its place.
func (f Fixture) ID() string {
	hash := fnv.New32a()
	hash.Write([]byte(f.corner.Area + f.corner.At.String()))
	return fmt.Sprintf("%s_%03x", cmp.Or(world.Slug(f.Title(), 20), string(f.Fixture)), hash.Sum32()>>20)
}

// FixtureIndex finds the fixtures of the map that the hero is on.
type FixtureIndex struct {
	mem       *memory.Memory
	terrain   *Terrain
	distances *Distances

	// list is good for as long as the distances are those that it was made from.
	list     []Fixture
	listedBy *distanceMap
}

// Fixtures lists them, cheapest first. One that covers several cells is listed at its nearest.
func (x *FixtureIndex) Fixtures() []Fixture {
	m, d := x.mem, x.distances.get()
	if x.listedBy == d {
		return x.list
	}
	tried := x.trials()
	var list []Fixture
	for _, chunk := range d.chunks {
		for i, id := range &chunk.Tiles {
			kind := &m.Book.Kinds[id]
			usable := kind.Walk && (kind.Fixture.Leads() || kind.Fixture == world.Lever || kind.Fixture == world.Sign)
			if !usable && !shut(kind) || leaves(m, kind.Fixture) {
				continue
			}
			if site, ok := d.connected(chunk.Pos(i)); ok {
				f := Fixture{Site: site, Kind: kind, corner: world.Place{Area: m.You.Area, At: site.At.Sub(kind.Part)}}
				cornerTick, cornerTried := tried[f.corner.At]
				tick, cellTried := tried[site.At]
				f.Tried, f.triedAt = cornerTried || cellTried, max(cornerTick, tick)
				list = append(list, f)
			}
		}
	}
	slices.SortStableFunc(list, func(a, b Fixture) int { return a.Cost - b.Cost })
	listed := map[world.Place]bool{}
	x.list, x.listedBy = slices.DeleteFunc(list, func(f Fixture) bool {
		again := listed[f.corner]
		listed[f.corner] = true
		return again
	}), d
	return x.list
}

// trials gives the tick at which each cell of this map was last tried.
func (x *FixtureIndex) trials() map[world.Pos]int {
	tried := map[world.Pos]int{}
	for _, at := range x.terrain.closed {
		tried[at] = 0
	}
	for _, t := range x.mem.Trials {
		if t.Area == x.mem.You.Area {
			tried[t.At] = t.Tick
		}
	}
	return tried
}

// Using says how a fixture is worked.
func (x *FixtureIndex) Using(f Fixture) Passage {
	p := Passage{Site: f.Site, By: Applying, What: f.Title(), Ticks: settleTicks}
	if f.Fixture == world.Till || slices.Contains(x.terrain.closed, f.At) {
		p.By = Treading
	} else if f.Fixture == world.Gate {
		p.By = Probing
	}
	return p
}

// LeadsBack reports whether a fixture lies where the hero came in, and so is likely to be the way back.
func (x *FixtureIndex) LeadsBack(f Fixture) bool { return x.arrivals().apart(f.At) <= doorstep }

// arrivals are the cells at which exits have brought the hero to the part of this map that it is in.
type arrivals struct {
	wrap  world.Wrap
	cells []world.Pos
}

func (x *FixtureIndex) arrivals() arrivals {
	m := x.mem
	a := arrivals{wrap: m.Book.Wrap}
	for _, l := range slices.Backward(m.Links) {
		if l.To.Area != m.You.Area || l.From.Area == m.You.Area && !m.Shopping().BehindTill() {
			continue
		}
		if x.distances.Connected(l.To.At) && !slices.Contains(a.cells, l.To.At) {
			a.cells = append(a.cells, l.To.At)
		}
	}
	return a
}

// apart is how far a cell is from the nearest arrival, or zero if there are none.
func (a arrivals) apart(at world.Pos) (least int) {
	for i, cell := range a.cells {
		if d := a.wrap.Delta(at, cell).Span(); i == 0 || d < least {
			least = d
		}
	}
	return least
}

// inLine reports whether a cell shares a row or a column with an arrival.
func (a arrivals) inLine(at world.Pos) bool {
	return slices.ContainsFunc(a.cells, func(cell world.Pos) bool { return cell.X == at.X || cell.Y == at.Y })
}
