package nav

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

// Site is a place to work. Cost is its steps, and more if it is dangerous or the way is a guess.
type Site struct {
	At          world.Pos
	Steps, Cost int
	// Away is nil unless exits lie between the hero and the place. At is then where the way there leaves this ground.
	Away *Away
}

// Away is a place beyond some exits, and the first stage of the way to it.
type Away struct {
	world.Place
	First Passage
}

// Thing is a remembered thing that can be reached.
type Thing struct {
	*memory.Sighting
	Site
}

// Distances says how far things are. One flood from the hero answers every question until the Version changes.
type Distances struct {
	mem     *memory.Memory
	terrain *Terrain
	ignored *cooldown.Table[string]

	finder, beyond pathing.Finder
	current        *distanceMap
	// chunks and order are scratch memory for sorting the chunks.
	chunks []*memory.Chunk
	order  []int64
}

func (d *Distances) get() *distanceMap {
	if d.current != nil && d.current.version == d.terrain.version {
		return d.current
	}
	dm := &distanceMap{
		mem: d.mem, terrain: d.terrain, finder: &d.finder, beyond: &d.beyond,
		version: d.terrain.version, grid: d.terrain.workable(), sites: map[string][]Site{},
	}
	if d.mem.Book.Traits.Exits {
		dm.widen(searchFlood) // An exit counts only if there is a known way to it, and it may be far off.
	} else {
		dm.widen(usualFlood)
	}
	// Sorting numbers is much quicker than sorting pointers, so each chunk's index rides below its distance.
	const indexBits = 16
	d.chunks, d.order = d.chunks[:0], d.order[:0]
	for chunk := range d.mem.Cells.Chunks() {
		d.order = append(d.order, int64(dm.leastSteps(chunk))<<indexBits|int64(len(d.chunks)))
		d.chunks = append(d.chunks, chunk)
	}
	slices.Sort(d.order)
	dm.chunks = make([]*memory.Chunk, len(d.chunks))
	for i, key := range d.order {
		dm.chunks[i] = d.chunks[key&(1<<indexBits-1)]
	}
	d.current = dm
	return dm
}

// Nearest returns the cheapest site of a tile.
func (d *Distances) Nearest(tile string) (Site, bool) {
	if sites := d.get().nearest(tile); len(sites) > 0 {
		return sites[0], true
	}
	return Site{}, false
}

// Knows reports whether the hero knows of such a tile that it may be able to reach.
func (d *Distances) Knows(tile string) bool { return len(d.get().nearest(tile)) > 0 }

// Things returns the things of this map that pass a test and may be reached, cheapest first.
// It leaves out the hero's own stores, and those that the owner has told it to keep away from.
func (d *Distances) Things(test func(*memory.Sighting) bool) (found []Thing) {
	m, distances := d.mem, d.get()
	for i := range m.Sightings {
		if s := &m.Sightings[i]; m.Present(s) && test(s) && d.approachable(s) {
			if site, ok := distances.site(s.At); ok {
				found = append(found, Thing{s, site})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Thing) int { return cmp.Compare(a.Cost, b.Cost) })
	return found
}

func (d *Distances) approachable(s *memory.Sighting) bool {
	m := d.mem
	return !d.ignored.Active(s.ID, m.Now) && !m.Property().Stored(s) && !m.Standing.Shuns(s.Thing)
}

// Unfound reports whether the hero knows of no such tile or creature that it may be able to reach.
func (d *Distances) Unfound(name string) bool {
	return !d.Knows(name) && len(d.Things(func(s *memory.Sighting) bool { return s.Kind == name })) == 0
}

// SiteAt returns the way to any cell. Where there seems to be none, it is the straight line.
func (d *Distances) SiteAt(at world.Pos) Site {
	if site, ok := d.get().site(at); ok {
		return site
	}
	return Site{At: at, Steps: d.mem.Dist(at), Cost: d.mem.Dist(at)}
}

// Connected reports whether known ground leads to a cell, or beside it.
func (d *Distances) Connected(at world.Pos) bool {
	_, ok := d.get().connected(at)
	return ok
}

// Locate reads the name of one cell: a mark, [Start], or "x,y".
func (d *Distances) Locate(name string) (world.Place, bool) {
	m := d.mem
	if i := slices.IndexFunc(m.Marks, func(mark memory.Mark) bool { return mark.Name == name }); i >= 0 {
		return m.Marks[i].Place, true
	}
	if name == Start && m.Start != nil {
		return *m.Start, true
	}
	xs, ys, _ := strings.Cut(name, ",")
	x, errX := strconv.Atoi(xs)
	y, errY := strconv.Atoi(ys)
	ok := cmp.Or(errX, errY) == nil && max(x, -x, y, -y) <= world.MaxCoord
	return world.Place{Area: m.You.Area, At: m.Book.Wrap.Norm(world.Pos{X: x, Y: y})}, ok
}

// Start is the name of the place where the hero began.
const Start = "start"

// Landmarks are the commonest kinds of plain ground nearby, but for the very commonest.
// A mission in words may speak of them, as in "by the river".
func (d *Distances) Landmarks() (tiles []string) {
	const fewChunks, fewLandmarks = 40, 6
	book, chunks := d.mem.Book, d.get().chunks
	cells := make([]int, len(book.Kinds))
	for _, chunk := range chunks[:min(len(chunks), fewChunks)] {
		for _, id := range &chunk.Tiles {
			cells[id]++
		}
	}
	for id, k := range book.Kinds {
		if cells[id] > 0 && k.Name != "" && !k.Notable {
			tiles = append(tiles, k.Name)
		}
	}
	slices.SortStableFunc(tiles, func(a, b string) int { return cells[book.ID(b)] - cells[book.ID(a)] })
	return tiles[min(len(tiles), 1):min(len(tiles), 1+fewLandmarks)]
}
