package skill

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/feedback"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

// Env is what skills and policies work with.
type Env struct {
	Mem       *memory.Memory
	Nav       Navigator
	Foes      *threat.Foes
	Cooldowns *cooldown.Set
	Inventory *plan.Inventory
	Recipes   *plan.Recipes
	Feedback  *feedback.Learner
}

// Navigator is all that a skill may know of the map. nav.Grid and nav.Rooms are two, and their methods have the contracts.
type Navigator interface {
	plan.Locator
	Ranger
	Walker
	Explorer
	Surveyor
	Traveller
	Escort
	Digger
	// OverBudget reports whether this tick has had its share of searching.
	OverBudget() bool
}

// Ranger says what is in reach, and how far things are on this map.
type Ranger interface {
	Nearest(tile string) (nav.Site, bool)
	Things(test func(*memory.Sighting) bool) []nav.Thing
	InReach(at world.Pos) bool
	Occupied(at world.Pos) bool
	Beside(tile string) (nav.Adjacent, bool)
	Locate(name string) (world.Place, bool)
	Connected(at world.Pos) bool
	SiteAt(at world.Pos) nav.Site
	StepToward(at world.Pos) (world.Dir, bool)
}

// Walker takes the hero somewhere on this map.
type Walker interface {
	ToTile(t *nav.Trip, tile string) (world.Act, error)
	OntoTile(t *nav.Trip, tile string) (world.Act, error)
	ToPlace(t *nav.Trip, at world.Pos) (world.Act, error)
	ToCell(t *nav.Trip, at world.Pos) (world.Act, error)
	Approach(t *nav.Trip, at world.Pos) (world.Act, error)
	Abandon(t *nav.Trip)
	Forsake(t *nav.Trip) bool
}

// Explorer looks for what has not been found.
type Explorer interface {
	Explore(way world.Dir, orAnywhere bool) *nav.Leg
	Search(rumour *memory.Rumour, wanted func(name string) bool) *nav.Leg
	Comb(around world.Pos, since int) *nav.Leg
	Follow(t *nav.Trip, l *nav.Leg) (world.Act, error)
	InSight(test func(name string) bool) int
	Explored() int
}

// Surveyor finds room to build, and sees what has been built.
type Surveyor interface {
	Plot(tied bool, unsafe func(world.Pos) bool) (nav.Adjacent, bool)
	ToPlot(t *nav.Trip, unsafe func(world.Pos) bool) (world.Act, error)
	PlotIn(t *nav.Trip, z memory.Zone) (*nav.Adjacent, world.Act, error)
	PlotFor(recipe string, zone *memory.Zone) (world.Pos, bool)
	BuildOn(t *nav.Trip, at world.Pos, recipe string) (world.Act, error)
	Gaps(at world.Pos) []world.Pos
	// Loophole finds a side of the hero's cell that missiles fly over.
	Loophole() (at world.Pos, found bool)
	Wallable(at world.Pos) bool
	// Ground is the tile that a cell is remembered as.
	Ground(at world.Pos) *world.Kind
	Sees(at world.Pos) bool
	Has(at world.Pos, tile string) bool
}

// Digger turns the hero to its work, tunnels, and walls it in.
type Digger interface {
	Aim(world.Act) world.Act
	Tunnel(t *nav.Trip, from world.Pos, way world.Dir, cells int) (world.Act, error)
	OutfitFor(t *nav.Trip) (nav.Outfit, bool)
	// Reconsider drops every "no way" and "none here".
	Reconsider()
	Sheltered() bool
	Nook() (nav.Nook, bool)
	Close(t *nav.Trip, nook nav.Nook) (world.Act, error)
}

// Traveller takes the hero from map to map, and works the fixtures on the way.
type Traveller interface {
	MapNamed(name string) (id string, ok bool)
	Journey(id string) (name string, first nav.Passage, err error)
	CrossingCount() int
	Shuttling() bool
	SiteAway(p world.Place) (nav.Site, bool)
	// Seller finds a shop that sells an item at a price that the hero can pay, or any shop if the item is empty.
	Seller(item string) (nav.Site, bool)
	Lead(wanted func(name string) bool) (nav.Passage, bool)
	TakeBearings()

	Fixtures() []nav.Fixture
	Using(nav.Fixture) nav.Passage
	Apply(t *nav.Trip, at world.Pos, attempt nav.Attempt) (world.Act, error)
	Tread(t *nav.Trip, at world.Pos, attempt nav.Attempt) (world.Act, error)
	Probe(t *nav.Trip, at world.Pos, attempt nav.Attempt) (world.Act, error)
}

// Escort keeps the hero near somebody, and works out where they went.
type Escort interface {
	Apart(a, b world.Pos) int
	Chase(t *nav.Trip, at world.Pos) (world.Act, error)
	Shadow(t *nav.Trip, at world.Pos, heading world.Dir) world.Act
	Attend(t *nav.Trip, at world.Pos, still int) world.Act
	Trail(at world.Pos, heading world.Dir) world.Pos
	ExitTaken(at world.Pos, heading world.Dir) (nav.Passage, bool)
	TillToward(at world.Pos) (nav.Passage, bool)
}
