package worlds

import (
	"fmt"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/sketch"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// changing has cells drawn "w", which are wall until a tick and then another tile. Its walls hide nothing.
func changing(picture string, tick int, tile string) sketch.World {
	w := oneMap(logging(), picture)
	w.Laws.Opaque, w.Laws.Body.Sight = nil, 12
	w.Legend = map[rune]sketch.Mark{'w': {Tile: "wall", Changes: []realm.Change{{Tick: tick, Tile: tile}}}}
	return w
}

const walledOff = `
	@....w...T.
	.....w.....`

func TestItTakesAWayAsSoonAsThatOpens(t *testing.T) {
	for name, c := range map[string]struct{ picture, tile string }{
		"a wall":              {walledOff, "grass"},
		"a thick wall":        {"@...www..T. ....www....", "grass"},
		"round the tree":      {"@.......wT# ........###", "grass"},
		"a tree that appears": {"@........w. ...........", "tree"},
	} {
		for _, tick := range []int{20, 450, 1300} {
			t.Run(fmt.Sprint(name, " at tick ", tick), func(t *testing.T) {
				m := start(t, changing(c.picture, tick, c.tile))
				m.run(tick)
				m.finish(14)
			})
		}
	}
}

func TestItFindsAWayThatOpenedOutOfSight(t *testing.T) {
	w := changing("@..................w.T ...................#..", 100, "grass")
	w.Laws.Opaque, w.Laws.Body.Sight = []string{"wall"}, 4
	start(t, w).finish(160)
}

func TestOrdersGoOnAsSoonAsAWayOpens(t *testing.T) {
	for _, orders := range []string{"gather:wood 3", "go:10,1", "go:tree"} {
		t.Run(orders, func(t *testing.T) {
			const tick = 170
			m := start(t, changing(walledOff, tick, "grass"))
			m.order(orders)
			m.run(tick)
			m.until("done", 16, func() bool { return m.mem.Mission.Status == memory.MissionDone })
		})
	}
}

func TestItGathersAtOnceWhenItIsCarriedToTheTree(t *testing.T) {
	for name, c := range map[string]struct {
		tile, picture string
		ticks         int
	}{
		"by grass":           {"grass", "@...o#1..T. .....#.....", 100},
		"by grass, well off": {"grass", "@....#1..T. .....#..... .....#..... .....#..... .....#..... .o...#.....", 200},
		"by a pad":           {"pad", "@....#1..T. .....#..... .....#..... .....#..... .....#..... .o...#.....", 100},
	} {
		t.Run(name, func(t *testing.T) {
			w := padded(logging(), c.tile, c.picture)
			w.Laws.Opaque, w.Laws.Body.Sight = nil, 12
			m := start(t, w)
			m.until("carried", c.ticks, func() bool { return m.mem.You.At == world.Pos{X: 6} })
			m.finish(5)
		})
	}
}
