package probe

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/pacman"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	heroName = "Probe"
	// perSort is how many ghost situations there are at cells of two, of three and of four exits.
	perSort = 16
	// luckTrials is how many seeds must agree on whether a move is fatal.
	luckTrials = 32
)

// situation is a question, and which of its options are the ones that a probe counts.
type situation struct {
	memory.Case
	counted []bool
}

// pose returns the question that a real hero makes of a staged game.
func pose(v games.Variant, p pacman.Pose) memory.Case {
	game := pacman.New(0, v)
	game.Stage(heroName, p)
	h, frame := hero.New(hero.Config{Name: heroName}), game.Frame(heroName)
	h.Step(hero.Arrival{Rulebook: game.Rulebook(), Memory: memory.Restore(memory.Snapshot{})})
	// The hero knows which way it faces from where it was a tick ago.
	before := world.Frame{You: frame.You, View: frame.View}
	before.You.At = game.Rulebook().Wrap.Neighbour(p.At, p.Facing.Back())
	h.Step(hero.Tick{Frame: before, Stale: true})
	frame.N++
	for _, row := range h.Step(hero.Tick{Frame: frame}).Rows {
		if d, ok := row.(memory.Decision); ok && d.Slot == memory.SlotReflex && d.Case != nil {
			return *d.Case
		}
	}
	panic("probe: a pose gave the hero no choice")
}

// deaths plays one move of a pose under many seeds, and counts those in which it kills.
func deaths(p pacman.Pose, way world.Dir) (n int) {
	for seed := range uint64(luckTrials) {
		game := pacman.New(seed, games.Variant{})
		game.Stage(heroName, p)
		lives := game.Frame(heroName).You.Lives
		game.Tick(map[string]world.Act{heroName: {ID: 1, Do: world.DoMove, Dir: way}})
		if game.Frame(heroName).You.Lives < lives {
			n++
		}
	}
	return n
}

// ghostSituations have one or two ghosts coming from one or two cells away. The game itself
// says which moves are fatal, and a pose is used only if luck plays no part and some move is safe.
func ghostSituations() (all []situation) {
	game, dice := pacman.New(0, games.Variant{}), rand.New(rand.NewPCG(48, 0))
	wrap := game.Rulebook().Wrap
	var used []string
	for exits := 2; len(all) < 3*perSort; exits = 2 + len(all)/perSort {
		at := world.Pos{X: dice.IntN(wrap[0]), Y: dice.IntN(wrap[1])}
		ways := slices.DeleteFunc(slices.Clone(world.Dirs[:]), func(d world.Dir) bool { return !game.Open(at.Add(d.Offset())) })
		if !game.Open(at) || len(ways) != exits {
			continue
		}
		p := pacman.Pose{At: at, Facing: ways[dice.IntN(exits)].Back()}
		dice.Shuffle(exits, func(i, j int) { ways[i], ways[j] = ways[j], ways[i] })
		for _, way := range ways[:1+dice.IntN(min(exits-1, 2))] {
			cell := wrap.Neighbour(at, way)
			if dice.IntN(2) == 0 && game.Open(wrap.Neighbour(cell, way)) {
				cell = wrap.Neighbour(cell, way)
			}
			p.Ghosts = append(p.Ghosts, world.Thing{At: cell, Facing: way.Back()})
		}
		if lure := ways[0].Offset(); len(all)%2 == 0 {
			// In every other one, the only dots nearby lie toward a ghost.
			p.Eaten = func(cell world.Pos) bool {
				d := cell.Sub(at)
				return d.Len() <= 5 && d.X*lure.X+d.Y*lure.Y <= 0
			}
		}
		s, sure := situation{Case: pose(games.Variant{}, p)}, true
		for _, o := range s.Options {
			n := deaths(p, world.Dir(o.Target))
			s.counted, sure = append(s.counted, n > 0), sure && n%luckTrials == 0
		}
		name := at.String() + string(ways[0]) + string(p.Facing)
		if sure && slices.Contains(s.counted, true) && slices.Contains(s.counted, false) && !slices.Contains(used, name) {
			all, used = append(all, s), append(used, name)
		}
	}
	return all
}

// junction has four ways, which differ in their ghosts and dots.
func junction() memory.Case {
	at := world.Pos{X: 4, Y: 3}
	return pose(games.Variant{}, pacman.Pose{
		At: at, Facing: world.North, Ghosts: []world.Thing{{At: world.Pos{X: 12, Y: 3}, Facing: world.West}},
		Eaten: func(cell world.Pos) bool { return cell.Sub(at).Len() <= 2 && cell.Y >= at.Y },
	})
}

// forks lie between an empty dead end to the west and a corridor of dots, which is the option counted.
func forks() (all []situation) {
	for _, depth := range [...]int{1, 3, 6} {
		for _, gap := range [...]int{0, 2} {
			rock, hall := strings.Repeat("#", depth+6), strings.Repeat(".", 8)+"#\n"
			maze := rock + "#########\n" + strings.Repeat(rock+hall, 3) +
				"#" + strings.Repeat(" ", depth) + "P" + strings.Repeat(" ", gap) + strings.Repeat(".", 4-gap) + hall +
				strings.Repeat(rock+hall, 3) + rock + "-########\n" + rock + "H########\n" + rock + "#########"
			c := pose(games.Variant{Maze: maze}, pacman.Pose{At: world.Pos{X: depth + 1, Y: 4}})
			all = append(all, situation{c, []bool{c.Options[0].Target == string(world.East), c.Options[1].Target == string(world.East)}})
		}
	}
	return all
}

// orders lists every order of n things.
func orders(n int) [][]int {
	if n == 0 {
		return [][]int{{}}
	}
	var all [][]int
	for _, shorter := range orders(n - 1) {
		for at := n - 1; at >= 0; at-- {
			all = append(all, slices.Insert(slices.Clone(shorter), at, n-1))
		}
	}
	return all
}
