package pacman

import "github.com/errant/errant/internal/world"

// Pose is a moment of a game, set up to ask what a hero would do.
type Pose struct {
	At     world.Pos
	Facing world.Dir
	// Ghosts have a place and a facing. The others stay in their house.
	Ghosts []world.Thing
	// Eaten, if set, says which dots and pellets are gone.
	Eaten func(world.Pos) bool
}

// Stage starts a hero's game from a pose.
func (g *Game) Stage(name string, pose Pose) {
	b := newBoard(g.maze, g.Seed, 0)
	b.At, b.Facing, b.Life = pose.At, pose.Facing, scatterTicks
	for i := range b.Ghosts {
		b.Ghosts[i].Wait = chaseTicks
		if i < len(pose.Ghosts) {
			b.Ghosts[i] = ghost{At: pose.Ghosts[i].At, Facing: pose.Ghosts[i].Facing}
		}
	}
	for y, row := range b.Rows {
		cells := []byte(row)
		for x := range cells {
			if at := (world.Pos{X: x, Y: y}); g.maze.open(at) && (at == b.At || pose.Eaten != nil && pose.Eaten(at)) {
				cells[x] = floor
			}
		}
		b.Rows[y] = string(cells)
	}
	g.Boards[name], g.playing[name] = b, true
}

// Open reports whether a cell is corridor.
func (g *Game) Open(at world.Pos) bool { return g.maze.open(g.maze.wrap.Norm(at)) }
