package atlas

import (
	"hash/fnv"
	"maps"
	"strings"

	"github.com/errant/errant/internal/world"
)

// Look is a cell's scenery, as a number that is the same on every connection.
type Look uint64

// LookOf is the look of a cell with some sprites, which shows a part of any large one among them.
func LookOf(sprites []string, part world.Pos) Look {
	h := fnv.New64a()
	h.Write([]byte(strings.Join(sprites, " ") + " " + part.String()))
	return Look(h.Sum64())
}

// Chart is one map, or a part of one that has not been joined to the rest, in coordinates of its own.
type Chart struct {
	path, area string
	cells      map[world.Pos]Look
	lastUse    int
	// left is where the hero last left it.
	left    world.Pos
	hasTill bool
	// shut is the gates that were last seen shut.
	shut map[world.Pos]bool
}

func newChart(area string) *Chart {
	path, _, _ := strings.Cut(area, "#")
	return &Chart{path: path, area: area, cells: map[world.Pos]Look{}, shut: map[world.Pos]bool{}}
}

// Path is the server's name for the map, or [Outdoors].
func (c *Chart) Path() string { return c.path }

// Area is the name of this chart alone. It begins with the path.
func (c *Chart) Area() string { return c.area }

// Outdoors reports whether this is a chart of the world map.
func (c *Chart) Outdoors() bool { return c.path == Outdoors }

// Len is how many cells are charted.
func (c *Chart) Len() int { return len(c.cells) }

// Has reports whether a cell is charted.
func (c *Chart) Has(at world.Pos) bool {
	_, charted := c.cells[at]
	return charted
}

// Record notes how a cell looks, unless the chart is full.
func (c *Chart) Record(at world.Pos, look Look) {
	if len(c.cells) < mostCells {
		c.cells[at] = look
	}
}

// RecordTill notes that the map has a shop's till.
func (c *Chart) RecordTill() { c.hasTill = true }

// HasTill reports whether a till has been seen on the map.
func (c *Chart) HasTill() bool { return c.hasTill }

// RecordGate notes how a gate stands.
func (c *Chart) RecordGate(at world.Pos, shut bool) {
	if shut {
		c.shut[at] = true
	} else {
		delete(c.shut, at)
	}
}

// ShutGates returns a copy of the set of gates that were last seen shut.
func (c *Chart) ShutGates() map[world.Pos]bool { return maps.Clone(c.shut) }
