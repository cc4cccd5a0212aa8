package procgen

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

func TestASeedDecidesAGame(t *testing.T) {
	a, again, b := New(1), New(1), New(2)
	if diff := cmp.Diff(a.State, again.State) + cmp.Diff(a.Laws.Rulebook, again.Laws.Rulebook); diff != "" {
		t.Error(diff)
	}
	if a.Names["tool"] == b.Names["tool"] || cmp.Equal(a.State.Rows, b.State.Rows) {
		t.Error("two seeds share their names or their map")
	}
}

func TestAllButTheIslandCanBeWalkedTo(t *testing.T) {
	for seed := range uint64(50) {
		g := New(seed)
		r, err := realm.New(g.Laws, g.State)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		// A solid tile is found by standing beside it.
		reached, found := map[world.Pos]bool{g.State.Start: true}, map[string]bool{}
		for queue := []world.Pos{g.State.Start}; len(queue) > 0; queue = queue[1:] {
			for _, d := range world.Dirs {
				p := queue[0].Add(d.Offset())
				found[r.TileAt(p).Name] = true
				if r.TileAt(p).Walk && !reached[p] {
					reached[p], queue = true, append(queue, p)
				}
			}
		}
		for name, at := range g.Marks {
			if reached[at] == (name == "island") {
				t.Errorf("seed %d: %s is reached: %v", seed, name, reached[at])
			}
		}
		for _, role := range []string{"raw_tile", "bulk_tile", "ore_tile", "herb_tile", "food_tile", "spring", "shrine"} {
			if !found[g.Names[role]] {
				t.Errorf("seed %d has no %s in reach", seed, role)
			}
		}
	}
}
