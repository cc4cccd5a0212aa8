package crossfire

import (
	"cmp"
	"strings"

	"github.com/errant/errant/internal/adapter/crossfire/atlas"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

const (
	// labelLength is the most characters of a tile's label.
	labelLength = 40
	// mostCachedTiles is above mostTiles, since several keys can make one tile.
	mostCachedTiles = 2 * mostTiles
)

// tileKey is all that makes one tile differ from another.
type tileKey struct {
	scenery sight.Stack
	part    world.Pos
	blocked bool
	fixture world.Fixture
	label   string
}

// paintedTile is what a tileKey comes to.
type paintedTile struct {
	glyph rune
	look  atlas.Look
	door  bool
}

// painter turns the scene's ground into tiles. It enters each new one in the rulebook, and each cell in the chart.
type painter struct {
	scene   *sight.Scene
	locator *locator
	notes   *mapNotes
	book    *rulebook
	sprites *spriteLoader

	cache map[tileKey]paintedTile
}

func newPainter(scene *sight.Scene, locator *locator, notes *mapNotes, book *rulebook, sprites *spriteLoader) *painter {
	return &painter{scene: scene, locator: locator, notes: notes, book: book, sprites: sprites, cache: map[tileKey]paintedTile{}}
}

// view draws the ground in sight, and charts it.
func (p *painter) view() world.View {
	v := world.View{Origin: p.locator.place(world.Pos{X: -sight.Radius, Y: -sight.Radius}).At}
	var row strings.Builder
	for offset, s := range p.scene.All {
		row.WriteRune(p.paint(offset, s))
		if offset.X == sight.Radius {
			v.Rows = append(v.Rows, row.String())
			row.Reset()
		}
	}
	return v
}

// paint charts one cell, and returns its glyph.
func (p *painter) paint(offset world.Pos, s *sight.Spot) rune {
	chart := p.locator.chart()
	at := p.locator.place(offset).At
	if !s.Seen() {
		if !chart.Has(at) && p.scene.Void(offset) {
			return voidGlyph
		}
		return unseenGlyph
	}
	tile := p.tile(offset, s)
	chart.Record(at, tile.look)
	if s.Fixture() == world.Till {
		chart.RecordTill()
	}
	return tile.glyph
}

// isDoor reports whether the cell at an offset is drawn as a door.
func (p *painter) isDoor(offset world.Pos) bool {
	s := p.scene.At(offset)
	return s.Seen() && p.tile(offset, s).door
}

// tile works out a cell that is seen.
func (p *painter) tile(offset world.Pos, s *sight.Spot) paintedTile {
	key := tileKey{scenery: s.Scenery, part: s.Part, blocked: s.Blocked, fixture: s.Fixture()}
	if hidden := p.notes.hidden(p.locator.place(offset)); hidden != "" {
		key.fixture = hidden
		key.blocked = false
	}
	if key.fixture == world.Exit {
		key.label = p.notes.label(p.locator.place(offset.Sub(s.Part)))
	}
	if painted, known := p.cache[key]; known {
		return painted
	}

	t := world.Tile{
		Label:   world.Line(cmp.Or(key.label, world.Spaced(s.Feature().Name)), labelLength),
		Walk:    !key.blocked,
		Fixture: key.fixture,
		Part:    s.Part,
		Look:    s.Sprites(),
	}
	// A door opens when it is walked into, and a gate may open later. Any other fixture that blocks is a wall.
	switch {
	case t.Fixture == world.Door:
		t.Walk = true
	case key.blocked && t.Fixture != world.Gate:
		t.Fixture = ""
	}
	for f := range s.Scenery.All {
		p.sprites.request(f)
	}
	painted := paintedTile{glyph: p.book.tile(t), look: atlas.LookOf(t.Look, t.Part), door: t.Fixture == world.Door}
	if len(p.cache) < mostCachedTiles {
		p.cache[key] = painted
	}
	return painted
}
