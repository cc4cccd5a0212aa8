package crossfire

import (
	"regexp"

	"github.com/errant/errant/internal/adapter/crossfire/atlas"
	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

const (
	// edgeTicks is how often the path is asked for outdoors, where crossing an edge brings no other sign.
	edgeTicks = 4
	// lostTicks is how long the server may take to name a new map.
	lostTicks = 150
)

// mapTitle matches the first line that mapinfo prints, and finds the path in it.
var mapTitle = regexp.MustCompile(`^[^\n]*\(([~/][^()\s]{1,200})\)[^()\n]*$`)

// trail is where the hero has come from. It outlives a connection.
type trail struct {
	// departure is the cell that the hero leaves by, if a new map begins now. It is zero after a death.
	departure world.Place
	// path is that of the chart on which the hero was last located.
	path string
}

// locator knows where the hero is, which the server never says. On a new map
// the hero is lost until the map's path and its cells have come. Then the view
// is found in the atlas, and from there the scrolls are added up.
//
// There is no chart and no place until the hero has first been located. While
// it is lost again, they are those of the map that it has left.
type locator struct {
	out   *packet.Outbox
	clock *clock
	grid  *sight.Grid
	atlas *atlas.Atlas
	trail *trail

	located bool
	// deadline is the last tick at which the hero may still be lost.
	deadline int
	// path is the server's latest name for the map, and unanswered counts the questions for it that are on their way.
	path       string
	unanswered int

	current *atlas.Chart
	// origin is the hero's cell when the map began, and viewpoint its cell when the scene was read.
	origin, viewpoint world.Pos
}

func newLocator(out *packet.Outbox, clock *clock, grid *sight.Grid, charts *atlas.Atlas, trail *trail) *locator {
	return &locator{out: out, clock: clock, grid: grid, atlas: charts, trail: trail}
}

// chart is that of the hero's map.
func (l *locator) chart() *atlas.Chart { return l.current }

// here is where the hero stands.
func (l *locator) here() world.Place { return l.place(world.Pos{}) }

// place is where an offset from the hero lies.
func (l *locator) place(offset world.Pos) world.Place {
	return world.Place{Area: l.current.Area(), At: l.origin.Add(l.grid.Scrolled()).Add(offset)}
}

// entrance is the cell on which the hero came to its map.
func (l *locator) entrance() world.Pos { return l.origin }

// lost reports whether the hero has yet to be located on its map.
func (l *locator) lost() bool { return !l.located }

// waiting reports whether the hero is lost, and the server has yet to send what locate needs.
func (l *locator) waiting() bool {
	return l.lost() && (l.unanswered > 0 || l.path == "" || !l.grid.Drawn())
}

// overdue reports whether the hero has been lost for too long.
func (l *locator) overdue() bool { return l.lost() && l.clock.now() > l.deadline }

// extendDeadline gives the server its full time again.
func (l *locator) extendDeadline() { l.deadline = l.clock.now() + lostTicks }

// start begins to look for the first map of a connection, which may have come before the hero was playing.
func (l *locator) start() {
	l.extendDeadline()
	if l.unanswered == 0 && l.path == "" {
		l.askPath()
	}
}

// lose begins to look for a new map.
func (l *locator) lose() {
	l.located = false
	l.extendDeadline()
	l.askPath()
}

// watchForEdge asks for the path now and then, if the hero is outdoors.
func (l *locator) watchForEdge() {
	if l.current.Outdoors() && l.clock.now()%edgeTicks == 0 && l.unanswered == 0 {
		l.askPath()
	}
}

func (l *locator) askPath() {
	l.unanswered++
	l.out.Command("mapinfo")
}

// pathAnswer is what the locator makes of something that a command has printed.
type pathAnswer int

const (
	notAPath pathAnswer = iota
	pathNoted
	// pathAcrossEdge is a change of path with no new map, which is the edge between two tiles of the world.
	pathAcrossEdge
)

// hear reads what a command has printed. Only the answer to the latest question counts, since the hero may have moved on.
func (l *locator) hear(words string) pathAnswer {
	found := mapTitle.FindStringSubmatch(words)
	if found == nil || l.unanswered == 0 {
		return notAPath
	}
	l.unanswered--
	if l.unanswered > 0 {
		return pathNoted
	}
	before := l.path
	l.path = found[1]
	if l.located && before != "" && before != l.path {
		return pathAcrossEdge
	}
	return pathNoted
}

// locate finds a lost hero by what it sees. It returns the paths of the chart that it was on, if any, and of the new one.
func (l *locator) locate(scene *sight.Scene) (from, to string) {
	var view []atlas.Sighting
	for offset, s := range scene.All {
		if s.Seen() {
			view = append(view, atlas.Sighting{Offset: offset, Look: atlas.LookOf(s.Sprites(), s.Part)})
		}
	}
	chart, at := l.atlas.Locate(l.path, l.trail.departure, view)
	l.current = chart
	l.origin = at.Sub(l.grid.Scrolled())
	l.located = true

	from, to = l.trail.path, chart.Path()
	l.trail.path = to
	return from, to
}

// markViewpoint notes that the scene has just been read.
func (l *locator) markViewpoint() { l.viewpoint = l.here().At }

// departFrom notes the cell that the hero leaves by, if a new map begins now.
func (l *locator) departFrom(place world.Place) { l.trail.departure = place }

// departureOffset is where that cell lies in the scene.
func (l *locator) departureOffset() world.Pos { return l.offsetOf(l.trail.departure.At) }

// offsetOf is where any cell lies in the scene.
func (l *locator) offsetOf(at world.Pos) world.Pos { return at.Sub(l.viewpoint) }
