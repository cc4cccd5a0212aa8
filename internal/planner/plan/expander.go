package plan

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

// Locator is what planning needs to know of the maps.
type Locator interface {
	// NearestAnywhere returns the cheapest site of a tile, on any map.
	NearestAnywhere(tile string) (nav.Site, bool)
	// ThingsAnywhere returns those that pass a test and may be reached, cheapest first.
	ThingsAnywhere(test func(*memory.Sighting) bool) []nav.Thing
	// Workshops lists the places where a recipe's stations stand together, or could.
	Workshops(world.Recipe) []nav.Workshop
	// UnexploredAnywhere reports whether there may be ground left to search.
	UnexploredAnywhere() bool
	// Version changes whenever the answers may have.
	Version() int
}

// Mode is what a plan is for.
type Mode int

// The modes.
const (
	// AllAtOnce gathers everything, and then makes it all.
	AllAtOnce Mode = iota
	// InBatches plans each recipe and trade once, for a bag too small to hold it all.
	InBatches
	// ForDemand is the plan that decides the [Demand]. It trades only as a last resort.
	ForDemand
)

// Expander makes Builders, which share what they look up for as long as it holds.
type Expander struct {
	Mem       *memory.Memory
	Locator   Locator
	Foes      *threat.Foes
	Cooldowns *cooldown.Set
	Inventory *Inventory
	Recipes   *Recipes
	Trades    *Trades

	catalog *catalog
}

// Builder starts a plan, from the bag as it is now.
func (x *Expander) Builder(mode Mode) *Builder {
	switch {
	case x.catalog != nil && x.catalog.version == x.Locator.Version():
	case x.catalog == nil || x.catalog.outdated():
		x.catalog = newCatalog(x)
	default:
		x.catalog.refresh()
	}
	return &Builder{
		catalog: x.catalog, mem: x.Mem, foes: x.Foes, cooldowns: x.Cooldowns, inventory: x.Inventory, trades: x.Trades, mode: mode, rate: 1,
	}
}
