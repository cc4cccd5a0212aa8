package crossfire

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/errant/errant/internal/world"
)

// tileKey is all that makes one tile differ from another.
type tileKey struct {
	scenery [3]*face
	part    world.Pos
	blocked bool
	fixture world.Fixture
	label   string
}

// drawn is a tile as this connection has worked it out.
type drawn struct {
	glyph rune
	look  look
	door  bool
}

func (s *spot) sprites() (names []string) {
	for _, f := range s.scenery {
		if f != nil {
			names = append(names, f.name)
		}
	}
	return names
}

// draw works out the tile at an offset from the hero.
func (c *Conn) draw(offset world.Pos, s *spot) drawn {
	key, feature := tileKey{scenery: s.scenery, part: s.part, blocked: s.blocked}, s.feature()
	key.fixture = feature.fixture
	if c.disguised[c.place(offset)] != "" {
		key.fixture, key.blocked = c.disguised[c.place(offset)], false
	}
	if key.fixture == world.Exit {
		key.label = c.labels[c.place(offset.Sub(s.part))]
	}
	d, known := c.tiles[key]
	if known {
		return d
	}
	t := world.Tile{Label: world.Line(cmp.Or(key.label, world.Spaced(feature.nature.name)), 40), Walk: !key.blocked, Fixture: key.fixture, Part: s.part, Look: s.sprites()}
	switch {
	case t.Fixture == world.Door:
		t.Walk = true
	case key.blocked && t.Fixture != world.Gate:
		t.Fixture = ""
	}
	for _, f := range s.scenery {
		c.want(f)
	}
	d = (drawn{c.book.tile(t), lookOf(t.Look, t.Part), t.Fixture == world.Door})
	if len(c.tiles) < 2*mostTiles {
		c.tiles[key] = d
	}
	return d
}

// want asks for a picture that the hero does not have.
func (c *Conn) want(f *face) {
	if f != nil && !f.asked && !c.book.sprites[f.name] {
		f.asked = true
		c.write(fmt.Sprint("askface ", f.number))
	}
}

// place is where an offset from the hero lies.
func (c *Conn) place(offset world.Pos) world.Place {
	return world.Place{Area: c.chart.area, At: c.origin.Add(c.walked).Add(offset)}
}

// locate finds the hero on a map that it has just come to.
func (c *Conn) locate() {
	var view []sighted
	for offset, s := range c.scene.each {
		if s.seen() {
			view = append(view, sighted{offset, lookOf(s.sprites(), s.part)})
		}
	}
	var at world.Pos
	c.chart, at = c.atlas.locate(c.path, c.last, view)
	c.origin, c.lost = at.Sub(c.walked), false
	c.arrive()
}

// view draws the ground in sight, and adds it to the chart.
func (c *Conn) view() world.View {
	v := world.View{Origin: c.place(world.Pos{}).At.Sub(c.scene.middle)}
	var row strings.Builder
	for offset, s := range c.scene.each {
		glyph := ' '
		if s.seen() {
			d := c.draw(offset, s)
			if fixture := s.feature().fixture; fixture == world.Gate {
				c.watchGate(offset, s.blocked)
			} else if fixture == world.Till {
				c.chart.shop = true
			}
			glyph = d.glyph
			if len(c.chart.cells) < maxCells {
				c.chart.cells[c.place(offset).At] = d.look
			}
		} else if _, known := c.chart.cells[c.place(offset).At]; !known && c.scene.void(offset) {
			glyph = voidGlyph
		}
		row.WriteRune(glyph)
		if offset.X == c.scene.middle.X {
			v.Rows = append(v.Rows, row.String())
			row.Reset()
		}
	}
	return v
}

// mostLabels bounds the names of exits that are kept.
const mostLabels = 1 << 14

func (c *Conn) label(corner world.Place, name string) {
	if len(c.labels) < mostLabels {
		c.labels[corner] = name
	}
}

// unmask notes that a cell is a fixture that it does not look like.
func (c *Conn) unmask(place world.Place, as world.Fixture) {
	if len(c.disguised) < mostLabels {
		c.disguised[place] = as
	}
}

// nameExits learns what the exits are called: the one underfoot from the list of what
// is there, and one other by looking at it, which works only in full light.
func (c *Conn) nameExits() {
	if under := c.underfoot(func(it item) bool { return it.sort == sortExit }); under != nil {
		c.label(c.place(world.Pos{}.Sub(c.scene.at(world.Pos{}).part)), under.name)
		if s := c.scene.at(world.Pos{}); s.seen() && !s.feature().fixture.Leads() {
			c.unmask(c.place(world.Pos{}), world.Exit)
		}
	}
	if c.looking != nil && c.ticks-c.lookedAt < 4 || c.job != nil {
		return
	}
	c.looking = nil
	for offset, s := range c.scene.each {
		if !s.seen() || s.dark || s.being != nil || s.items[0] != nil || s.feature().fixture != world.Exit {
			continue
		}
		corner := c.place(offset.Sub(s.part))
		if _, named := c.labels[corner]; !named && len(c.labels) < mostLabels {
			c.labels[corner], c.looking, c.lookedAt = "", &corner, c.ticks
			c.write(fmt.Sprintf("lookat %d %d", offset.X, offset.Y))
			return
		}
	}
}
