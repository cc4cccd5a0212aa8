package sight

import (
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/adapter/crossfire/archetype"
	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

const kinds = "Object floor;face floor.111;is_floor 1;end;" +
	"Object wall;face wall.111;move_block all;blocksview 1;end;" +
	"Object stairs;face stairs.111;type 66;end;" +
	"Object rug;face rug.111;no_pick 1;end;" +
	"Object gem;face gem.111;weight 5;end;" +
	"Object giant;face giant.111;monster 1;end;More;Object giant_2;face giant.111;y 1;end"

// legend gives each glyph a face, whose number is that glyph, and a layer.
var legend = map[rune]struct {
	sprite string
	layer  int
}{
	'.': {"floor.111", 0}, '#': {"wall.111", 1}, '>': {"stairs.111", 1}, '_': {"rug.111", 2}, '*': {"gem.111", 3}, 'G': {"giant.111", 6},
}

func newFaces(t *testing.T) *Faces {
	t.Helper()
	table, err := archetype.Read(strings.NewReader(strings.ReplaceAll(kinds, ";", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	faces := NewFaces(table)
	for glyph, l := range legend {
		faces.Name(packet.FaceName{Face: uint16(glyph), Name: l.sprite})
	}
	return faces
}

// draw puts each glyph on a floor, around a hero at column x and row y. A space is not drawn.
func draw(g *Grid, x, y int, rows ...string) {
	for j, row := range rows {
		for i, glyph := range row {
			if glyph != ' ' {
				at := middle.Add(world.Pos{X: i - x, Y: j - y})
				g.Update(packet.MapUpdate{
					{Op: packet.Draw, At: at, Face: '.'},
					{Op: packet.Draw, At: at, Face: uint16(glyph), Layer: legend[glyph].layer},
				})
			}
		}
	}
}

func look(t *testing.T, g *Grid) *Scene {
	sc := &Scene{}
	sc.Read(g, newFaces(t))
	return sc
}

func TestPicturesAreSortedIntoSpots(t *testing.T) {
	var g Grid
	draw(&g, 0, 0,
		">#*.",
		"...G")
	draw(&g, 0, 0, "_")
	sc := look(t, &g)
	if s := sc.Here(); s.Fixture() != world.Exit || !slices.Equal(s.Sprites(), []string{"floor.111", "stairs.111", "rug.111"}) {
		t.Errorf("stairs under a rug are %v, with fixture %q", s.Sprites(), s.Fixture())
	}
	if !sc.At(world.Pos{X: 1}).Blocked || sc.At(world.Pos{X: 2}).Items.Empty() {
		t.Error("the wall or the gem is missing")
	}
	if head, feet := sc.At(world.Pos{X: 3}), sc.At(world.Pos{X: 3, Y: 1}); head.Creature == nil || feet.Creature != nil || !feet.Covered {
		t.Errorf("the giant is %+v above %+v", head, feet)
	}
	if s := sc.At(world.Pos{X: Side}); s.Seen() || s.Feature() != nil || s.Fixture() != "" {
		t.Errorf("beyond the view is %+v", s)
	}
}

func TestAScrollCountsOnlyOnceTheMapIsDrawn(t *testing.T) {
	var g Grid
	east := packet.MapUpdate{{Op: packet.Scroll, By: world.Pos{X: 1}}}
	g.Update(east)
	draw(&g, 0, 0, ".>")
	g.Update(east)
	if g.Scrolled() != (world.Pos{X: 1}) || look(t, &g).Here().Fixture() != world.Exit {
		t.Errorf("the hero is at %v, or not on the stairs", g.Scrolled())
	}
	g.Reset()
	if g.Drawn() || g.Scrolled() != (world.Pos{}) {
		t.Error("the old map is still there")
	}
}

func TestVoidIsOnlyWhatNothingCouldHide(t *testing.T) {
	var g Grid
	draw(&g, 2, 1, "#....", "#....")
	sc := look(t, &g)
	for offset, want := range map[world.Pos]bool{{Y: 1}: true, {X: 3}: true, {X: 4}: false, {X: -3}: false} {
		if sc.Void(offset) != want {
			t.Errorf("at %v, want %v", offset, want)
		}
	}
	g.Update(packet.MapUpdate{{Op: packet.Shade, At: middle.Add(world.Pos{X: 2}), Dark: true}})
	if look(t, &g).Void(world.Pos{X: 3}) {
		t.Error("darkness was taken for the end of the map")
	}
}

func TestResolve(t *testing.T) {
	faces := newFaces(t)
	faces.Animate(packet.Animation{ID: 4, First: '*'})
	if f := faces.Resolve(packet.Animated|4, 3); f != faces.Lookup('*') || f.Role != archetype.Loose {
		t.Errorf("an animation is %+v", f)
	}
	if f := faces.Resolve(999, 3); f.Sprite != "face999" || !f.Guessed {
		t.Errorf("an unnamed face is %+v", f)
	}
	if faces.Resolve(0, 0) != nil {
		t.Error("an empty layer has a face")
	}
}
