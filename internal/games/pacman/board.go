package pacman

import (
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/world"
)

const (
	lives       = 3
	frightTicks = 30
	dotScore    = 10
	pelletScore = 50
	// ghostScore doubles with each ghost eaten on one pellet.
	ghostScore = 200
)

// board is one hero's game.
type board struct {
	// Round counts the games that this hero has finished before.
	Round  int       `json:"round"`
	Dice   uint64    `json:"dice"`
	Rows   []string  `json:"rows"`
	At     world.Pos `json:"at"`
	Facing world.Dir `json:"facing"`
	Ghosts [4]ghost  `json:"ghosts"`
	// Tick counts from the start of the game, and Life from the last death.
	Tick  int `json:"tick"`
	Life  int `json:"life"`
	Lives int `json:"lives"`
	Score int `json:"score"`
	Power int `json:"power"`
	Eaten int `json:"eaten"`

	events []world.Event
	result *world.Result
}

func newBoard(m *maze, seed uint64, round int) *board {
	b := &board{Round: round, Dice: seed + uint64(round)<<32, Rows: slices.Clone(m.rows), Lives: lives}
	b.resetPositions(m)
	return b
}

// resetPositions puts everybody where a life starts.
func (b *board) resetPositions(m *maze) {
	b.At, b.Facing, b.Life, b.Power = m.start, world.West, 0, 0
	for i := range b.Ghosts {
		b.Ghosts[i] = ghost{At: m.house, Wait: i * releaseGap}
	}
}

func (b *board) holds(glyph rune) bool {
	return slices.ContainsFunc(b.Rows, func(row string) bool { return strings.ContainsRune(row, glyph) })
}

func (b *board) over() bool { return b.Lives <= 0 || !b.holds(dot) && !b.holds(pellet) }

// tick advances the board once. Everybody moves at once, and a pellet acts before a touch does.
func (b *board) tick(m *maze, act world.Act, hard bool) {
	b.events, b.result = nil, nil
	b.Tick++
	if b.over() {
		return
	}
	was, reached := *b, b.milestones()
	var ghosts [4]ghost
	for i := range ghosts {
		ghosts[i] = b.moved(m, i)
	}
	b.Ghosts = ghosts
	b.Life++
	b.move(m, act)
	fresh := b.eat(m, hard)
	b.touch(m, &was)
	if !fresh && b.Power > 0 {
		b.Power--
	}
	for i := range b.Ghosts {
		b.Ghosts[i].Frightened = b.Ghosts[i].Frightened && b.Power > 0
	}
	for _, id := range b.milestones() {
		if !slices.Contains(reached, id) {
			b.events = append(b.events, world.Event{Kind: world.EventMilestone, ID: id, Text: "No " + id + " are left."})
		}
	}
	if won := b.Lives > 0; b.over() {
		text := map[bool]string{true: "The maze is clear", false: "No lives are left"}[won]
		b.events = append(b.events, world.Event{Kind: world.EventOver, Won: won, Text: text + ", with " + strconv.Itoa(b.Score) + " points."})
	}
}

// move carries out an act. Pac-Man cannot stand still by waiting: he goes on the way he faces.
func (b *board) move(m *maze, act world.Act) {
	result, way := world.Result{ID: act.ID, OK: true}, b.Facing
	switch {
	case act.Do == world.DoWait || act.Do == "":
	case act.Do != world.DoMove || !act.Dir.Valid():
		result, way = world.Result{ID: act.ID, Reason: world.Invalid, Text: "Pac-Man can only move."}, ""
	case !m.open(m.wrap.Neighbour(b.At, act.Dir)):
		result, way = world.Result{ID: act.ID, Reason: world.Blocked, Text: "That is a wall."}, ""
	default:
		way = act.Dir
	}
	if next := m.wrap.Neighbour(b.At, way); way != "" && m.open(next) {
		b.At, b.Facing = next, way
	}
	if act.Do != "" {
		b.result = &result
	}
}

// eat reports whether a fright has just begun.
func (b *board) eat(m *maze, hard bool) (fright bool) {
	row := b.Rows[b.At.Y]
	switch row[b.At.X] {
	case dot:
		b.Score += dotScore
	case pellet:
		b.Score, fright = b.Score+pelletScore, !hard
	default:
		return false
	}
	b.Rows = slices.Clone(b.Rows) // A frame may still hold the old ones.
	b.Rows[b.At.Y] = row[:b.At.X] + string(floor) + row[b.At.X+1:]
	if fright {
		b.Power, b.Eaten = frightTicks, 0
		for i, g := range b.Ghosts {
			b.Ghosts[i].Frightened = m.open(g.At)
		}
	}
	return fright
}

// touch settles what Pac-Man shares a cell with, or has swapped cells with.
func (b *board) touch(m *maze, was *board) {
	for i, g := range b.Ghosts {
		if g.At != b.At && (g.At != was.At || was.Ghosts[i].At != b.At) {
			continue
		}
		if !g.Frightened {
			b.Lives--
			b.events = append(b.events, world.Event{Kind: world.EventDied, From: ghostID(i), Text: ghostNames[i] + " caught you."})
			b.resetPositions(m)
			return
		}
		points := ghostScore << min(b.Eaten, len(b.Ghosts)-1)
		b.Score, b.Eaten, b.Ghosts[i] = b.Score+points, b.Eaten+1, ghost{At: m.house, Wait: releaseGap}
		b.events = append(b.events, world.Event{
			Kind: world.EventSlain, Thing: ghostID(i), Creature: ghostKind, Text: "You ate " + ghostNames[i] + " for " + strconv.Itoa(points) + " points.",
		})
	}
}

func ghostID(i int) string { return "g" + strconv.Itoa(i) }

func (b *board) milestones() []string {
	reached := []string{}
	if !b.holds(dot) {
		reached = append(reached, "dots")
	}
	if !b.holds(pellet) {
		reached = append(reached, "pellets")
	}
	return reached
}

func (b *board) frame() world.Frame {
	f := world.Frame{
		N: b.Tick, View: world.View{Rows: b.Rows}, Events: b.events, Result: b.result,
		You: world.You{At: b.At, Stats: map[string]world.Stat{}, Bag: world.Bag{}, Score: b.Score, Lives: b.Lives, Milestones: b.milestones()},
	}
	if b.Power > 0 {
		f.You.Effects = world.Bag{power: b.Power}
	}
	for i, g := range b.Ghosts {
		t := world.Thing{ID: ghostID(i), Kind: ghostKind, Name: ghostNames[i], At: g.At, Facing: g.Facing}
		if g.Frightened {
			t.State = world.Frightened
		}
		f.Things = append(f.Things, t)
	}
	return f
}
