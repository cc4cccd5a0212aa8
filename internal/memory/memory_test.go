package memory

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/errant/errant/internal/world"
)

func fresh() *Memory {
	m := Restore(Snapshot{})
	_ = m.Knowledge().Learn(world.Rulebook{
		Tiles: map[string]world.Tile{
			"mud": {Glyph: ".", Walk: true}, "salt_seam": {Glyph: "s", Gives: "rock_salt"}, "chalk_seam": {Glyph: "c", Gives: "chalk"},
			"cherry_tree": {Glyph: "T", Gives: "cherries"}, "spring": {Glyph: "~", Restores: world.Bag{"thirst": 1}},
		},
		Items:     map[string]world.Item{"amber": {}},
		Creatures: map[string]world.Creature{"ogre": {Hostile: true}, "ogre_queen": {Hostile: true}, "pedlar": {Talks: true}},
	})
	return m
}

func TestRumours(t *testing.T) {
	for text, want := range map[string]string{
		"There is salt in the wall to the east.":                     "salt_seam east 0",
		"CHALK! North-West of here. No, wait.":                       "",
		"Walk 40 steps south-west and you will come on chalk.":       "chalk_seam south-west 40",
		"Twenty paces northeastward, a cherry grows.":                "cherry_tree north-east 20",
		"Salt lies north, and springs lie to the south.":             "salt_seam north 0, spring south 0",
		"The ogre queen rules the western hills.":                    "ogre_queen west 0",
		"A pedlar told me of amber in the east.":                     "amber east 0",
		"Want chalk? Try south.":                                     "chalk_seam south 0",
		"There is no salt to the north. The chalk isn't east either": "",
		"Is the salt to the north?":                                  "",
		"There is a fine seam to the north.":                         "",
		"The eastern winds bring basalt.":                            "",
	} {
		m := fresh()
		m.Observe(world.Frame{Events: []world.Event{{Kind: world.EventSpeech, Text: text}}})
		var got []string
		for _, r := range m.Rumours {
			got = append(got, fmt.Sprint(r.Subject, " ", r.Way.Way(), " ", r.Far))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestBearing(t *testing.T) {
	for text, want := range map[string]world.Pos{
		"20 east 5 north": {X: 20, Y: -5}, "17 steps south-west": {X: -12, Y: 12}, "to the north": {Y: -15}, "right here": {},
	} {
		if got := Bearing(text, 15); got != want {
			t.Errorf("%q is %v, want %v", text, got, want)
		}
	}
}

// TestCellsAgreeWithAPlainMap also checks that no later frame changes an earlier snapshot.
func TestCellsAgreeWithAPlainMap(t *testing.T) {
	property := rapid.Custom(func(t *rapid.T) world.View {
		rows := rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune(" ..sc?🌲")), 0, 20, -1), 0, 20).Draw(t, "rows")
		return world.View{Origin: world.Pos{X: rapid.IntRange(-25, 10).Draw(t, "x"), Y: rapid.IntRange(-25, 10).Draw(t, "y")}, Rows: rows}
	})
	m, plain := fresh(), map[world.Pos]Cell{}
	var earlier Snapshot
	var earlierCells []Cell
	for tick := range 150 {
		view := property.Example(tick)
		m.Observe(world.Frame{N: tick, View: view})
		for y, row := range view.Rows {
			for x, glyph := range []rune(row) {
				if p := view.Origin.Add(world.Pos{X: x, Y: y}); glyph != ' ' {
					plain[p] = Cell{X: p.X, Y: p.Y, Glyph: string(glyph), Seen: tick}
				}
			}
		}
		if tick > 0 && !cmp.Equal(earlierCells, earlier.Cells("")) {
			t.Fatalf("tick %d changed the snapshot before it", tick)
		}
		earlier = m.Snapshot()
		earlierCells = earlier.Cells("")
		for _, c := range earlierCells {
			c.Tile = ""
			if c != plain[world.Pos{X: c.X, Y: c.Y}] || len(earlierCells) != len(plain) || m.Cells.Count != len(plain) {
				t.Fatalf("at tick %d, %+v of %d cells; want %+v of %d", tick, c, len(earlierCells), plain[world.Pos{X: c.X, Y: c.Y}], len(plain))
			}
		}
		rim := map[world.Pos]bool{}
		for chunk := range m.Cells.Chunks() {
			for i := range m.Cells.Rim(chunk) {
				rim[chunk.Pos(i)] = true
			}
		}
		for p := range plain {
			edge := false
			for _, d := range world.Dirs {
				edge = edge || plain[p.Add(d.Offset())].Glyph == ""
			}
			if rim[p] != edge {
				t.Fatalf("at tick %d, %v on the rim is %v", tick, p, rim[p])
			}
		}
	}
}

func TestTheClockNeverGoesBackAndRepeatsFold(t *testing.T) {
	m := fresh()
	for _, n := range []int{100, 101, 95, 96} {
		m.Observe(world.Frame{N: n, Events: []world.Event{{Kind: "rain", Text: "It rains."}}})
	}
	if diff := cmp.Diff([]Event{{ID: 1, Tick: 100, Last: 102, Count: 4, Kind: "rain", Text: "It rains."}}, m.Events); diff != "" {
		t.Error(diff)
	}
}

func TestADeathInAMissedTickIsStillNoticed(t *testing.T) {
	m := fresh()
	m.Observe(world.Frame{N: 1, You: world.You{At: world.Pos{X: 50}, Bag: world.Bag{"amber": 2}, Stats: map[string]world.Stat{"hp": {Now: 1}}}})
	news := m.Observe(world.Frame{N: 4, You: world.You{Stats: map[string]world.Stat{"hp": {Now: 9}}}})
	if bag := m.Sighting(LostBag); !news.Died || bag == nil || bag.At.X != 50 || bag.Items["amber"] != 2 {
		t.Errorf("died is %v, and the lost bag %+v", news.Died, bag)
	}
}

func TestARefusalMeansWhatTheBagHeldPlusWhatWasMissing(t *testing.T) {
	m := fresh()
	m.Observe(world.Frame{N: 5, You: world.You{Bag: world.Bag{"chalk": 2}}})
	m.Refusal("make:lime", world.Bag{"chalk": 1})
	m.Lack("make:lime", world.Bag{"chalk": 1}, ByCheck)
	m.Observe(world.Frame{N: 6, You: world.You{Bag: world.Bag{"chalk": 2}}})
	m.Observe(world.Frame{N: 7, You: world.You{Bag: world.Bag{"chalk": 3}}})
	want := []Shortage{{ID: 1, Tick: 5, Item: "chalk", Count: 1, Needs: 3, For: "make:lime", Found: ByRefusal, MadeGood: new(7)}}
	if diff := cmp.Diff(want, m.Shortages) + cmp.Diff(world.Bag{"chalk": 3, "amber": 1}, m.Needs("make:lime", world.Bag{"chalk": 2, "amber": 1})); diff != "" {
		t.Error(diff)
	}
}

func TestAGoalThatKeepsFailingRestsLongerEachTime(t *testing.T) {
	m, goal := fresh(), world.Goal{Verb: world.Get, Target: "amber"}
	var cooldowns []int
	for range 3 {
		m.EndGoal(m.BeginGoal(goal, "rules"), Failed, "")
		began := m.Now
		for m.OnCooldown(goal.ID()) {
			m.Observe(world.Frame{N: m.Now + 1})
		}
		cooldowns = append(cooldowns, m.Now-began)
	}
	if diff := cmp.Diff([]int{40, 80, 160}, cooldowns); diff != "" {
		t.Error(diff)
	}
}
