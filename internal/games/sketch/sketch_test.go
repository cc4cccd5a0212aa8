package sketch_test

import (
	"strings"
	"testing"

	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/sketch"
	"github.com/errant/errant/internal/world"
)

var _ games.Game = (*sketch.Game)(nil)

func house() sketch.World {
	return sketch.World{
		Laws: realm.Laws{
			Body: realm.Body{Stats: world.Bag{world.HP: 5}, Sight: 20},
			Rulebook: world.Rulebook{Tiles: map[string]world.Tile{
				"floor": {Glyph: ".", Walk: true}, "wall": {Glyph: "#"}, "stairs": {Glyph: ">", Walk: true, Fixture: world.Exit},
			}},
		},
		Areas: []sketch.Area{{"hall", "@a."}, {"loft", "..x\nb.."}},
		Legend: map[rune]sketch.Mark{
			'a': {To: 'b'}, 'b': {Tile: "stairs", To: 'a', Apply: true}, 'x': {Spawn: realm.Spawn{Kind: world.KindPile}},
		},
	}
}

func TestPortalsJoinMapsThatEachHaveTheirOwnPositions(t *testing.T) {
	g, err := house().New()
	if err != nil {
		t.Fatal(err)
	}
	g.Join("Ada")
	for _, step := range []struct {
		act    world.Act
		want   world.Place
		things int
	}{
		{world.Act{Do: world.DoApply}, world.Place{Area: "hall"}, 0},
		{world.Act{Do: world.DoMove, Dir: world.East}, world.Place{Area: "loft", At: world.Pos{Y: 1}}, 1},
		{world.Act{Do: world.DoMove, Dir: world.North}, world.Place{Area: "loft"}, 1},
		{world.Act{Do: world.DoMove, Dir: world.South}, world.Place{Area: "loft", At: world.Pos{Y: 1}}, 1},
		{world.Act{Do: world.DoApply}, world.Place{Area: "hall", At: world.Pos{X: 1}}, 0},
	} {
		g.Tick(map[string]world.Act{"Ada": step.act})
		f := g.Frame("Ada")
		if f.You.Place() != step.want || len(f.Things) != step.things || step.things > 0 && f.Things[0].At != (world.Pos{X: 2}) {
			t.Fatalf("after %v it is at %v and sees %v; want %v", step.act, f.You.Place(), f.Things, step.want)
		}
	}
}

func TestAFaultyDrawingIsRefused(t *testing.T) {
	for drawing, want := range map[string]string{
		"...": "0 starts", "@a.": "drawn 0 times", "@.. .": "not 3 cells long", "@?": "unknown glyph", "": "empty",
	} {
		w := house()
		w.Areas = []sketch.Area{{Map: drawing}}
		if _, err := w.New(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", drawing, err, want)
		}
	}
}
