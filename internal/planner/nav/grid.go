// Package nav knows where things are and how to get there: distances, routes, unexplored ground,
// places to build, and the exits between maps.
//
// A [Grid] is the navigator for a map of square cells, and [Rooms] for a graph of rooms. Each is made of small parts, and each user declares the
// few methods that it needs. The package knows no creature's strength: [Terrain.SetFoes] hands it the danger as data.
//
// A method that takes a [Trip] returns this tick's act, or [ErrDone] on arrival, or [ErrChanged], or why it cannot go on.
// Asking where something is or how far changes nothing.
package nav

import (
	"errors"
	"hash/fnv"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

var (
	// ErrDone means that a trip has arrived.
	ErrDone = errors.New("done")
	// ErrChanged is no failure. The world has moved on, and the plan should be made again.
	ErrChanged = errors.New("things have changed")
	// ErrNoProgress means that many steps have brought the hero no closer, and shown it nothing new.
	ErrNoProgress = errors.New("it got no closer")

	errNoWay    = errors.New("there is no way there")
	errInTheWay = errors.New("somebody stood in the way")
	errBars     = errors.New("bars the way")
)

// Barred reports whether a walk failed because of a creature or a player, who may move on.
func Barred(err error) bool { return errors.Is(err, errBars) || errors.Is(err, errInTheWay) }

// tickBudget is the cells that one tick may search, which is a few milliseconds' worth.
const tickBudget = 40_000

var wait = world.Act{Do: world.DoWait}

// Grid is the navigator of one hero in one world.
type Grid struct {
	*Terrain
	*Distances
	*Loops
	*Walker
	*Explorer
	*Plots
	*Crossings
	*FixtureIndex
	*Journeys
	*Scout
	*Atlas
	*Gateways
	*Escort
	*Traffic
	*Openings
	*Nooks
}

// NewGrid returns a navigator that leaves out the things that are on cooldown.
// Heroes with different names wait for different times, so that two who block each other do not both give way.
func NewGrid(mem *memory.Memory, ignored *cooldown.Table[string], name string) *Grid {
	const jitters = 64
	hash := fnv.New32a()
	hash.Write([]byte(name))

	terrain := &Terrain{mem: mem, Obstacles: Obstacles{mem: mem}, trapIndex: trapIndex{mem: mem}}
	distances := &Distances{mem: mem, terrain: terrain, ignored: ignored}
	loops := &Loops{mem: mem, terrain: terrain}
	jitter, others := int(hash.Sum32()%jitters), &bystanders{mem: mem, obstacles: &terrain.Obstacles}
	traffic := &Traffic{mem: mem, terrain: terrain, bystanders: others, jitter: jitter}
	walker := &Walker{
		mem: mem, terrain: terrain, distances: distances, loops: loops, bystanders: others, traffic: traffic, jitter: jitter, blockers: map[string]int{},
	}
	crossings := &Crossings{mem: mem, obstacles: &terrain.Obstacles, stood: map[world.Pos]bool{}, swept: map[world.Place]bool{}}
	fixtures := &FixtureIndex{mem: mem, terrain: terrain, distances: distances}
	explorer := &Explorer{mem: mem, terrain: terrain, distances: distances, walker: walker, traffic: traffic}
	journeys := &Journeys{mem: mem, terrain: terrain, distances: distances, crossings: crossings, fixtures: fixtures}
	reaches := &reaches{mem: mem, terrain: terrain, distances: distances, journeys: journeys}
	scout := &Scout{mem: mem, distances: distances, explorer: explorer, fixtures: fixtures, crossings: crossings, journeys: journeys, reaches: reaches}
	plots := &Plots{mem: mem, terrain: terrain, distances: distances, walker: walker}
	return &Grid{
		Terrain: terrain, Distances: distances, Loops: loops, Walker: walker, Crossings: crossings, FixtureIndex: fixtures,
		Explorer: explorer, Journeys: journeys, Scout: scout, Traffic: traffic, Plots: plots,
		Atlas:    &Atlas{mem: mem, terrain: terrain, distances: distances, journeys: journeys, reaches: reaches, scout: scout, perils: map[string][]world.Pos{}},
		Openings: &Openings{mem: mem, terrain: terrain},
		Nooks:    &Nooks{mem: mem, terrain: terrain, distances: distances, walker: walker, plots: plots},
		Escort:   &Escort{mem: mem, terrain: terrain, distances: distances, walker: walker, fixtures: fixtures},
		Gateways: &Gateways{mem: mem, terrain: terrain, walker: walker, crossings: crossings},
	}
}

// BeginTick follows memory.Observe. It forgets what was worked out for the last tick.
func (g *Grid) BeginTick() {
	g.Terrain.finder.Work, g.Distances.finder.Work = 0, 0
	g.expire()
}

// RefusedMove notes that a step onto a cell was refused. That says nothing of the ground if somebody stood there
// on the frame before. It comes before Observe.
func (g *Grid) RefusedMove(at world.Pos) {
	if g.Walker.bystanders.at(at) != nil {
		g.Stumbled()
		return
	}
	g.Obstacles.RefusedMove(at)
}

// Observe takes in where the hero now is. It comes after the result of the last act has been learned from.
func (g *Grid) Observe() {
	g.refresh()
	g.watchTraffic()
	g.noteTrodden()
	if g.watch() {
		g.reset()
	}
	if g.observe() {
		g.Reconsider()
		g.obstruction = Obstruction{}
	}
	if g.WayOpened() {
		// Any circles were walked for want of that way.
		g.reset()
		g.forget(func(p patch) bool { return p.flaw == impassable })
	}
	g.notePerils(g.Crossed())
	g.Scout.reaches.expire()
}

// Reconsider drops the conclusions that there is no way to a place, and that nothing is left to explore.
func (g *Grid) Reconsider() {
	g.forget(func(p patch) bool { return p.cutOff })
	g.exhausted = cooldown.Timer{}
}

// TakeBearings files what the hero can see of its own ground, for the plans that it will make from elsewhere.
func (g *Grid) TakeBearings() {
	g.noteCuts()
	g.noteSpent()
}

// OverBudget reports whether this tick has had its share of searching. What is left to
// work out, as when one way after another proves shut, waits for the next.
func (g *Grid) OverBudget() bool {
	return g.Terrain.finder.Work+g.Distances.finder.Work > tickBudget
}
