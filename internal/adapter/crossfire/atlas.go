package crossfire

import (
	"cmp"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/world"
)

const (
	// outdoors is the one area that all the tiles of the world map make.
	outdoors = "/world"
	// The atlas forgets the chart that it has left alone longest when it has more than so many charts or cells.
	maxCharts, maxCells = 1024, 1 << 20
	// A view is tried at no more than so many places, found by its rarest few looks.
	mostTries, fewLandmarks = 400, 8
	// leastOverlap is how many cells must agree, where nothing says where to expect the hero.
	leastOverlap = 12
	// likelySide is the side of the square in which the hero is expected.
	likelySide = 7
)

// look is a cell's scenery, as a number that is the same on every connection.
type look uint64

func lookOf(sprites []string, part world.Pos) look {
	h := fnv.New64a()
	h.Write([]byte(strings.Join(sprites, " ") + " " + part.String()))
	return look(h.Sum64())
}

// chart is one map, or a part of one that has not been joined to the rest, in coordinates of its own.
type chart struct {
	path, area string
	cells      map[world.Pos]look
	used       int
	left       world.Pos
	// shop is true once a till has been seen, so that what lies about is not loot.
	shop bool
	// shut is the gates that were last seen shut.
	shut map[world.Pos]bool
}

// atlas knows where the hero is. The server never says: a new map is placed by
// finding the view in a chart of that path, and after that by adding up scrolls.
type atlas struct {
	charts []*chart
	// arrivals holds where leaving a place led the last time.
	arrivals map[world.Place]world.Place
	clock    int
}

func areaPath(path string) string {
	if strings.HasPrefix(path, outdoors+"/world_") {
		return outdoors
	}
	return path
}

// chartOf finds an area's chart, or starts it.
func (a *atlas) chartOf(area string) *chart {
	a.clock++
	cells := 0
	for _, c := range a.charts {
		cells += len(c.cells)
		if c.area == area {
			c.used = a.clock
			return c
		}
	}
	if len(a.charts) >= maxCharts || cells > maxCells {
		oldest := slices.MinFunc(a.charts, func(p, q *chart) int { return p.used - q.used })
		a.charts = slices.DeleteFunc(a.charts, func(c *chart) bool { return c == oldest })
		clear(a.arrivals)
	}
	path, _, _ := strings.Cut(area, "#")
	a.charts = append(a.charts, &chart{path: path, area: area, cells: map[world.Pos]look{}, shut: map[world.Pos]bool{}, used: a.clock})
	return a.charts[len(a.charts)-1]
}

// sighted is a cell of a view, at an offset from the hero.
type sighted struct {
	offset world.Pos
	look   look
}

// fit counts the cells of a view that agree with a chart, and that do not, if the hero is at a cell.
func (c *chart) fit(view []sighted, at world.Pos) (agree, differ int) {
	for _, s := range view {
		if l, known := c.cells[at.Add(s.offset)]; known && l == s.look {
			agree++
		} else if known {
			differ++
			if differ > len(view)/4+2 {
				return 0, differ
			}
		}
	}
	return agree, differ
}

// guesses are the cells at which the hero would see the view's rarest looks where the chart has them.
func (c *chart) guesses(view []sighted) (cells []world.Pos) {
	places := map[look][]world.Pos{}
	for _, s := range view {
		places[s.look] = nil
	}
	for at, l := range c.cells {
		if found, inView := places[l]; inView {
			places[l] = append(found, at)
		}
	}
	marks := slices.DeleteFunc(slices.Clone(view), func(s sighted) bool { return len(places[s.look]) == 0 })
	slices.SortStableFunc(marks, func(p, q sighted) int { return len(places[p.look]) - len(places[q.look]) })
	for _, mark := range marks[:min(len(marks), fewLandmarks)] {
		for _, at := range places[mark.look] {
			cells = append(cells, at.Sub(mark.offset))
		}
		if len(cells) > mostTries {
			break
		}
	}
	slices.SortFunc(cells, func(p, q world.Pos) int { return cmp.Or(p.Y-q.Y, p.X-q.X) })
	cells = slices.Compact(cells)
	return cells[:min(len(cells), 2*mostTries)]
}

// locate places a view of the map at a path, to which the hero has come from somewhere.
func (a *atlas) locate(path string, from world.Place, view []sighted) (*chart, world.Pos) {
	path = areaPath(path)
	expected, best, top, charts := a.arrivals[from], world.Place{}, 0, 0
	for _, c := range a.charts {
		if c.area == from.Area {
			c.left = from.At
		}
		if c.path != path {
			continue
		}
		charts++
		tries := c.guesses(view)
		// An exit tends to lead where it did before, or else close to where the hero last left that map.
		likely := expected
		if likely.Area == "" {
			likely = world.Place{Area: c.area, At: c.left}
		}
		for i := 0; c.area == likely.Area && i < likelySide*likelySide; i++ {
			tries = append(tries, likely.At.Add(world.Pos{X: i%likelySide - likelySide/2, Y: i/likelySide - likelySide/2}))
		}
		for _, at := range tries {
			agree, differ := c.fit(view, at)
			score := agree - 6*differ
			// A bare floor matches anywhere, so a good part of the view must be accounted for.
			enough := max(min(leastOverlap, len(view)), len(view)/4, 1)
			if off := at.Sub(likely.At).Span(); c.area == likely.Area && off <= likelySide/2 && score >= min(leastOverlap, len(view)/2+1) {
				score += enough + likelySide - off
			}
			if score >= enough && score > top {
				best, top = world.Place{Area: c.area, At: at}, score
			}
		}
	}
	for n := charts; top == 0; n++ {
		best.Area = path
		if n > 0 {
			best.Area += "#" + strconv.Itoa(n+1)
		}
		if !slices.ContainsFunc(a.charts, func(c *chart) bool { return c.area == best.Area }) {
			break
		}
	}
	c := a.chartOf(best.Area)
	a.arrivals[from] = best
	return c, best.At
}
