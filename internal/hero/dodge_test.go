package hero

import (
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/pacman"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

var systemOne = Slot{Kind: "model", Judges: true, Waits: true}

// inMaze is a match whose game is Pac-Man.
func inMaze(t *testing.T, cfg Config, v games.Variant, pose pacman.Pose) *match {
	game := pacman.New(1, v)
	game.Stage("Ada", pose)
	a := &match{t: t, game: game, Hero: New(cfg), due: map[int][]Input{}, others: map[string]world.Act{}, outlook: brain.Outlook{Goal: true}}
	a.feed(Arrival{World: "maze", TickMS: 100, Rulebook: game.Rulebook(), Memory: memory.Restore(memory.Snapshot{})})
	return a
}

func last(q brain.Question) brain.Result {
	return brain.Result{Answer: brain.Answer{Action: q.Options[len(q.Options)-1]}}
}

func TestWhatIsSaidOfEachWay(t *testing.T) {
	ghost := func(x, y int, facing world.Dir) []world.Thing {
		return []world.Thing{{At: world.Pos{X: x, Y: y}, Facing: facing}}
	}
	for want, pose := range map[string]pacman.Pose{
		"touching a ghost kills; 1 ghost within 6 steps\nWhich way?\n" +
			"east: ghost leaving 20 away, room 40, dot in 1, power in 18\nwest: ghost coming 2 away, can be caught, dot in 1": {At: world.Pos{X: 5, Y: 19}, Ghosts: ghost(3, 19, world.East)},
		"touching a ghost kills; 1 ghost within 6 steps\nWhich way?\n" +
			"east: ghost leaving 20 away, room 40, dot in 4, power in 13\nwest: ghost coming 3 away, room 1, risk 100, dot in 5": {At: world.Pos{X: 0, Y: 9}, Ghosts: ghost(16, 9, world.East)},
	} {
		a := inMaze(t, Config{Reflex: systemOne}, games.Variant{}, pose)
		a.think = last
		a.tick()
		if a.questions[0].ChoicePrompt.Text() != want {
			t.Errorf("got\n%s\nwant\n%s", a.questions[0].ChoicePrompt.Text(), want)
		}
	}
}

func TestEveryStepIsAQuestionButOneWithOneWay(t *testing.T) {
	a := inMaze(t, Config{Reflex: systemOne}, games.Variant{Maze: "#######\n#P....#\n####-##\n####H##"}, pacman.Pose{At: world.Pos{X: 1, Y: 1}})
	a.think = func(q brain.Question) brain.Result { return brain.Result{Answer: brain.Answer{Action: q.Options[0]}} }
	a.run(4)
	if len(a.questions) != 3 || a.tally.Decisions["model"] != 4 || a.tally.StandIns != 0 || a.tally.IdleTicks != 0 {
		t.Errorf("%d questions, and %+v", len(a.questions), a.tally)
	}
}

func TestALateAnswerIsDroppedAndCountedAndTheRulesAct(t *testing.T) {
	start := pacman.Pose{At: world.Pos{X: 9, Y: 15}}
	slow, rules := inMaze(t, Config{Reflex: systemOne}, games.Variant{}, start), inMaze(t, Config{}, games.Variant{}, start)
	slow.think, slow.lag = last, 1
	slow.run(60)
	rules.run(60)
	warnings := slices.DeleteFunc(slow.notices, func(n string) bool { return !strings.Contains(n, "too late") })
	if !slices.Equal(slow.acts, rules.acts) || slow.tally.LateAnswers != 30 || slow.tally.Decisions["model"] != 0 || slow.tally.StandIns != 60 || len(warnings) != 1 {
		t.Errorf("%+v, with the warnings %q", slow.tally, warnings)
	}
}

func TestAPersonsTurnIsTakenAtTheCornerAndFiledAsTheirDecision(t *testing.T) {
	a := inMaze(t, Config{}, games.Variant{}, pacman.Pose{At: world.Pos{X: 7, Y: 15}, Facing: world.West})
	a.feed(Command{Nudge: world.North})
	a.run(5)
	i := slices.IndexFunc(a.rows, func(r memory.Row) bool { _, ok := r.(memory.Decision); return ok })
	if d := a.rows[i].(memory.Decision); a.mem.You.At != (world.Pos{X: 4, Y: 14}) || d.By != byUser || d.Choice != "step:north" || len(d.Case.Options) != 3 {
		t.Errorf("at %v, after %+v", a.mem.You.At, d)
	}
}

func TestAnRPGsHeroWorksAndKeepsClearOfWhatKillsAtATouch(t *testing.T) {
	const field = "..............\n.@..........r.\n..............\n..............\n..............\n.............."
	for name, where := range map[string]func(tick int) world.Pos{
		"standing in the way": func(int) world.Pos { return world.Pos{X: 6, Y: 1} },
		"standing by the way": func(int) world.Pos { return world.Pos{X: 11, Y: 2} },
		"pacing across it":    func(tick int) world.Pos { return world.Pos{X: 6, Y: max(tick%10-5, 5-tick%10)} },
	} {
		a := enter(t, Config{}, marsh(have("reed", 1)), field, func(r *world.Rulebook) { r.Creatures["wisp"] = world.Creature{Deadly: true} })
		a.tamper = func(f *world.Frame) {
			f.Things = append(f.Things, world.Thing{ID: "w", Kind: "wisp", At: where(f.N)})
			if f.You.At == where(f.N) {
				t.Fatalf("%s: it was touched at tick %d", name, f.N)
			}
		}
		a.run(80)
		if !a.Finished() {
			t.Errorf("%s: %v", name, a.acts)
		}
	}
}
