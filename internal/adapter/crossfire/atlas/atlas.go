// Package atlas keeps charts of Crossfire's maps, and finds a view in them.
//
// The server says which map the hero is on, and never where on it. So each
// [Chart] has coordinates of its own, and [Atlas.Locate] places the hero by
// fitting what it sees to what has been charted of that map.
package atlas

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/world"
)

// Outdoors is the one area that all the tiles of the world map make.
const Outdoors = "/world"

// An atlas forgets the chart that it has left alone longest when it has more than so many charts or cells.
const mostCharts, mostCells = 1024, 1 << 20

// Atlas is all the charts of one server.
type Atlas struct {
	charts []*Chart
	// arrivals holds where leaving a place led the last time.
	arrivals map[world.Place]world.Place
	// uses counts the times that a chart was fetched, to order them by their last use.
	uses int
}

// New returns an empty atlas.
func New() *Atlas { return &Atlas{arrivals: map[world.Place]world.Place{}} }

// Recall charts the cells that the hero remembers from an earlier run. A hero
// that comes from nowhere, the zero Place, is then expected where it last stood.
func (a *Atlas) Recall(book *world.Book, cells iter.Seq2[world.Place, world.TileID], stood world.Place) {
	var into *Chart
	for place, id := range cells {
		if into == nil || into.area != place.Area {
			into = a.chartOf(place.Area)
		}
		k := &book.Kinds[id]
		if len(k.Look) > 0 {
			into.cells[place.At] = LookOf(k.Look, k.Part)
		}
		if k.Fixture == world.Till {
			into.RecordTill()
		}
	}
	a.arrivals[world.Place{}] = stood
}

// ChartPath is the path under which a map is charted: its own, or [Outdoors] for a tile of the world map.
func ChartPath(path string) string {
	if strings.HasPrefix(path, Outdoors+"/world_") {
		return Outdoors
	}
	return path
}

// Locate places a view of the map at a path, to which the hero has come from
// somewhere. A view that fits no chart of that map starts a new one.
func (a *Atlas) Locate(path string, from world.Place, view []Sighting) (*Chart, world.Pos) {
	path = ChartPath(path)
	if c := a.find(from.Area); c != nil {
		c.left = from.At
	}
	var (
		best        world.Place
		top, charts int
	)
	for _, c := range a.charts {
		if c.path != path {
			continue
		}
		charts++
		if at, score := c.bestFit(view, a.expected(c, from)); score > top {
			best, top = world.Place{Area: c.area, At: at}, score
		}
	}
	if top == 0 {
		best.Area = a.unusedArea(path, charts)
	}
	c := a.chartOf(best.Area)
	a.arrivals[from] = best
	return c, best.At
}

// expected is where the hero is likely to be, if a chart is being tried. An exit tends
// to lead where it did before, or else close to where the hero last left that chart.
func (a *Atlas) expected(c *Chart, from world.Place) world.Place {
	if before := a.arrivals[from]; before.Area != "" {
		return before
	}
	return world.Place{Area: c.area, At: c.left}
}

// unusedArea names one more chart of a map that has some: "/inn", then "/inn#2", and so on.
func (a *Atlas) unusedArea(path string, charts int) string {
	for n := charts + 1; ; n++ {
		area := path
		if n > 1 {
			area += "#" + strconv.Itoa(n)
		}
		if a.find(area) == nil {
			return area
		}
	}
}

func (a *Atlas) find(area string) *Chart {
	for _, c := range a.charts {
		if c.area == area {
			return c
		}
	}
	return nil
}

// chartOf finds an area's chart, or starts it.
func (a *Atlas) chartOf(area string) *Chart {
	c := a.find(area)
	if c == nil {
		a.makeRoom()
		c = newChart(area)
		a.charts = append(a.charts, c)
	}
	a.uses++
	c.lastUse = a.uses
	return c
}

func (a *Atlas) makeRoom() {
	cells := 0
	for _, c := range a.charts {
		cells += len(c.cells)
	}
	if len(a.charts) < mostCharts && cells <= mostCells {
		return
	}
	oldest := slices.MinFunc(a.charts, func(p, q *Chart) int { return p.lastUse - q.lastUse })
	a.charts = slices.DeleteFunc(a.charts, func(c *Chart) bool { return c == oldest })
	clear(a.arrivals)
}
