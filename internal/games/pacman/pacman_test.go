package pacman

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/world"
)

func at(x, y int) world.Pos { return world.Pos{X: x, Y: y} }

// walk plays a move for each letter of n, e, s and w, and a wait for any other.
func walk(g *Game, letters string) world.Frame {
	for _, letter := range letters {
		act := world.Act{ID: 1, Do: world.DoWait}
		if i := strings.IndexRune("nesw", letter); i >= 0 {
			act.Do, act.Dir = world.DoMove, world.Dirs[i]
		}
		g.Tick(map[string]world.Act{"P": act})
	}
	return g.Frame("P")
}

func TestTheMazeHasItsPublishedCounts(t *testing.T) {
	g := New(1, games.Variant{})
	g.Join("P")
	f := g.Frame("P")
	cells := strings.Join(f.View.Rows, "")
	got := []any{g.Rulebook().Wrap, g.Walkable(), strings.Count(cells, "."), strings.Count(cells, "o"), f.You.Lives, len(f.Things), strings.Contains(cells, " ")}
	if diff := cmp.Diff([]any{world.Wrap{19, 21}, 185, 146, 4, 3, 4, false}, got); diff != "" {
		t.Error(diff)
	}
}

func TestWhatOneMoveDoes(t *testing.T) {
	coming := func(x, y int, facing world.Dir) []world.Thing { return []world.Thing{{At: at(x, y), Facing: facing}} }
	for name, c := range map[string]struct {
		pose         Pose
		hard         bool
		moves        string
		at           world.Pos
		score, lives int
	}{
		"a dot":                 {Pose{At: at(9, 15)}, false, "w", at(8, 15), 10, 3},
		"a wait goes on":        {Pose{At: at(9, 15), Facing: world.West}, false, "..", at(7, 15), 20, 3},
		"a wall":                {Pose{At: at(9, 15), Facing: world.West}, false, "n", at(9, 15), 0, 3},
		"the door":              {Pose{At: at(9, 7)}, false, "s", at(9, 7), 0, 3},
		"the tunnel":            {Pose{At: at(0, 9)}, false, "w", at(18, 9), 0, 3},
		"sharing a cell":        {Pose{At: at(5, 19), Ghosts: coming(3, 19, world.East)}, false, "w", at(9, 15), 10, 2},
		"swapping cells":        {Pose{At: at(5, 19), Ghosts: coming(4, 19, world.East)}, false, "w", at(9, 15), 10, 2},
		"following a ghost":     {Pose{At: at(5, 19), Ghosts: coming(4, 19, world.West)}, false, "w", at(4, 19), 10, 3},
		"a pellet acts first":   {Pose{At: at(1, 3), Ghosts: coming(1, 1, world.West)}, false, "n", at(1, 2), 250, 3},
		"but not in a hard one": {Pose{At: at(1, 3), Ghosts: coming(1, 1, world.West)}, true, "n", at(9, 15), 50, 2},
		"each ghost doubles": {
			Pose{At: at(1, 3), Ghosts: []world.Thing{{At: at(1, 1), Facing: world.West}, {At: at(1, 1), Facing: world.West}, {At: at(1, 1), Facing: world.West}}},
			false, "n", at(1, 2), 50 + 200 + 400 + 800, 3,
		},
	} {
		g := New(1, games.Variant{Hard: c.hard})
		g.Stage("P", c.pose)
		if you := walk(g, c.moves).You; you.At != c.at || you.Score != c.score || you.Lives != c.lives {
			t.Errorf("%s: %+v", name, you)
		}
	}
}

func TestAFrightLastsThirtyTicksAtHalfSpeed(t *testing.T) {
	g := New(1, games.Variant{})
	g.Stage("P", Pose{At: at(1, 3), Ghosts: []world.Thing{{At: at(16, 19), Facing: world.West}}})
	f, ticks, steps := walk(g, "n"), 0, 0
	for ; f.Things[0].Frightened(); ticks++ {
		if f.You.Effects[power] != frightTicks-ticks || f.Things[1].Frightened() {
			t.Fatalf("after %d ticks: %+v", ticks, f)
		}
		was := f.Things[0].At
		f = walk(g, "w")
		if f.Things[0].At != was {
			steps++
		}
	}
	if ticks != 30 || steps != 15 {
		t.Errorf("%d ticks, with %d steps", ticks, steps)
	}
}

func TestGhostsLeaveInTurnAndNeverTurnBack(t *testing.T) {
	g := New(3, games.Variant{})
	g.Join("P")
	var left [4]int
	for f := g.Frame("P"); f.You.Lives == lives; {
		was := f
		f = walk(g, "n")
		for i, ghost := range f.Things {
			if left[i] == 0 && ghost.At == g.maze.door {
				left[i] = f.N
			}
			if ghost.Facing != "" && ghost.Facing == was.Things[i].Facing.Back() {
				t.Fatalf("tick %d: %+v turned back", f.N, ghost)
			}
		}
	}
	if left != [4]int{1, 11, 21, 31} {
		t.Errorf("they were in the door at %v", left)
	}
}

func TestEachGhostHasItsHabit(t *testing.T) {
	g := New(1, games.Variant{})
	g.Stage("P", Pose{At: at(9, 15), Facing: world.West, Ghosts: []world.Thing{{At: at(4, 9)}, {}, {}, {At: at(1, 1)}}})
	b := g.Boards["P"]
	targets := func() (all [4]world.Pos) {
		for i := range all {
			all[i] = b.target(g.maze, i)
		}
		return all
	}
	chasing := targets()
	b.Ghosts[3].At = at(9, 11)
	shy := targets()[3]
	b.Life = scatterTicks + chaseTicks
	if scattering := targets(); chasing != [4]world.Pos{at(9, 15), at(5, 15), at(10, 21), at(9, 15)} || shy != at(0, 20) ||
		scattering != [4]world.Pos{at(18, 0), at(0, 0), at(18, 20), at(0, 20)} {
		t.Errorf("chasing %v, shy %v, scattering %v", chasing, shy, scattering)
	}
}

func TestASavedGameGoesOnTheSameAndAFinishedOneBeginsAgain(t *testing.T) {
	g := New(5, games.Variant{Hard: true})
	g.Join("P")
	walk(g, "wwwnnwwnnnnnnnneeee")
	saved, _ := g.Save()
	twin, err := Load(saved)
	if err != nil {
		t.Fatal(err)
	}
	twin.Join("P")
	for !g.Boards["P"].over() {
		if diff := cmp.Diff(walk(g, "e"), walk(twin, "e")); diff != "" {
			t.Fatal(diff)
		}
	}
	ended := g.Frame("P").Ends()
	g.Join("P")
	if !ended || g.Frame("P").You.Lives != lives || g.Frame("P").You.Score != 0 {
		t.Errorf("ended %v, and then %+v", ended, g.Frame("P").You)
	}
	if _, err := Load([]byte(strings.Replace(string(saved), `"at":[`, `"at":[99`, 1))); err == nil {
		t.Error("a hero outside the maze was loaded")
	}
}

func TestAMazeIsReadAsPeopleSaveIt(t *testing.T) {
	want, _ := parseMaze(classic)
	trimmed := strings.ReplaceAll(classic, ".    \n", ".\n")
	for _, text := range []string{strings.ReplaceAll(classic, "\n", "\r\n"), strings.ToUpper(classic), strings.ToLower(classic), "\n" + trimmed + "\n \n"} {
		if got, err := parseMaze(text); err != nil || !cmp.Equal(got, want, cmp.AllowUnexported(maze{})) {
			t.Errorf("%v, of\n%s", err, text)
		}
	}
	for text, says := range map[string]string{
		strings.Replace(classic, "P", ".", 1):   "one P, and this has 0",
		strings.Replace(classic, "o", "H", 1):   "one H, and this has 2",
		strings.Replace(classic, "o", "x", 1):   "line 3, column 2",
		strings.Replace(classic, "#", ".", 1):   "row 1, column 1 cannot be reached",
		strings.Replace(classic, "#-", "-#", 1): "between the house",
		strings.ReplaceAll(classic, ".", " "):   "at least one dot",
		strings.Repeat("#", 65):                 "at most 64",
		strings.Repeat("#\n", 65):               "at most 64",
	} {
		if _, err := parseMaze(text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}
