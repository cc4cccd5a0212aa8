package atlas

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/errant/errant/internal/world"
)

// seen is the view of a hero at column x and row y. Each glyph is a look of its own.
func seen(x, y int, rows ...string) []Sighting {
	var view []Sighting
	for j, row := range rows {
		for i, glyph := range row {
			view = append(view, Sighting{Offset: world.Pos{X: i - x, Y: j - y}, Look: LookOf([]string{string(glyph)}, world.Pos{})})
		}
	}
	return view
}

// visit locates a view, and charts it.
func visit(a *Atlas, path string, from world.Place, view []Sighting) world.Place {
	chart, at := a.Locate(path, from, view)
	for _, s := range view {
		chart.Record(at.Add(s.Offset), s.Look)
	}
	return world.Place{Area: chart.Area(), At: at}
}

func street(x int) world.Place { return world.Place{Area: Outdoors, At: world.Pos{X: x}} }

var house = []string{
	"############",
	"#>..#....T.#",
	"#.T.......<#",
	"############",
}

func TestAMapIsKnownAgainFromAnotherDoor(t *testing.T) {
	a := New()
	front := visit(a, "/house", street(1), seen(1, 1, house...))
	back := visit(a, "/house", street(2), seen(10, 2, house...))
	if back.Area != front.Area || back.At.Sub(front.At) != (world.Pos{X: 9, Y: 1}) {
		t.Errorf("the doors are at %v and %v", front, back)
	}
}

func TestAViewThatFitsNowhereStartsAnotherChart(t *testing.T) {
	a := New()
	visit(a, "/house", street(1), seen(1, 1, house...))
	chart, _ := a.Locate("/house", street(2), seen(1, 1, "~~~~", "~<~~", "~~~~"))
	if chart.Area() != "/house#2" || chart.Path() != "/house" || chart.Len() != 0 {
		t.Errorf("the cellar is %+v", chart)
	}
}

func TestOnABareFloorTheHeroIsWhereItLeft(t *testing.T) {
	a := New()
	visit(a, "/hall", street(1), seen(0, 0, slices.Repeat([]string{"...................."}, 9)...))
	left := world.Place{Area: "/hall", At: world.Pos{X: 12, Y: 4}}
	closet := visit(a, "/closet", left, seen(0, 0, "<"))
	if got := visit(a, "/hall", closet, seen(1, 1, "...", "...", "...")); got != left {
		t.Errorf("it came back to %v", got)
	}
}

func TestTheTilesOfTheWorldAreOneChart(t *testing.T) {
	a := New()
	first := visit(a, "/world/world_105_115", world.Place{}, seen(1, 1, house...))
	second := visit(a, "/world/world_104_115", first, seen(1, 1, house...))
	if first != second || first.Area != Outdoors {
		t.Errorf("they are %v and %v", first, second)
	}
}

func TestARecalledMapKeepsItsCoordinatesAndItsTill(t *testing.T) {
	book := &world.Book{Kinds: make([]world.Kind, 128)}
	cells := map[world.Place]world.TileID{}
	for y, row := range house {
		for x, glyph := range row {
			book.Kinds[glyph].Look = []string{string(glyph)}
			cells[world.Place{Area: "/house", At: world.Pos{X: 100 + x, Y: y}}] = world.TileID(glyph)
		}
	}
	a, stood := New(), world.Place{Area: "/house", At: world.Pos{X: 105, Y: 2}}
	book.Kinds['#'].Fixture = world.Till
	a.Recall(book, maps.All(cells), stood)
	if !a.find("/house").HasTill() {
		t.Error("its till was forgotten")
	}
	if got := visit(a, "/house", world.Place{}, seen(5, 2, house...)); got != stood {
		t.Errorf("it woke at %v", got)
	}
}

func TestAFullAtlasForgetsTheChartThatWasUsedLongestAgo(t *testing.T) {
	a := New()
	for i := range mostCharts {
		a.chartOf(fmt.Sprint("/", i))
	}
	a.chartOf("/0")
	a.chartOf("/new")
	if len(a.charts) != mostCharts || a.find("/0") == nil || a.find("/1") != nil {
		t.Error("the wrong chart was forgotten")
	}
}
