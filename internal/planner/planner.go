// Package planner puts together the parts that work out what a hero can do, and do it.
//
// Each part is a package below this one, and imports only those that come after it here: policy, skill, predict,
// feedback, plan, threat, nav and cooldown. All that they know of a game comes from its rulebook and from what the hero
// has seen. None reads a clock or does any I/O.
package planner

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/feedback"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/planner/policy"
	"github.com/errant/errant/internal/planner/predict"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

// Planner is the parts for one hero in one world.
type Planner struct {
	Policies *policy.Set
	Cycles   *policy.Cycles
	Mission  *orders.Mission
	Goals    *skill.Goals
	Map      Map
	// Env is what the policies and the skills share.
	Env *skill.Env

	killers   *threat.Killers
	predictor *predict.Predictor
	lapsed    bool
}

// Map is the navigator, as the planner and the hero use it. nav.Grid and nav.Rooms are two, and their methods have the contracts.
type Map interface {
	skill.Navigator
	feedback.Map
	threat.Ground
	Footing

	BeginTick()
	Observe()
	SetFoes([]nav.Foe)
	Invalidate()
	Rejoin()
	WayOpened() bool
	Unfound(name string) bool
	Obstruction() nav.Obstruction
	Landmarks() []string
}

// Footing checks each single step, whatever goal it is for.
type Footing interface {
	Moved(world.Act) (looped bool)
	Escape() (world.Act, bool)
	CancelEscape()
	LoopsBroken() int
	Stumbled()
	LetBy() world.Act
	StepOff(world.Act) (world.Act, bool)
	Perilous(world.Pos) bool
	Breaches(world.Act) bool
}

// New returns a Planner that reads and updates mem, for the hero of some name. The rulebook must say by now whether the game is one of rooms.
func New(mem *memory.Memory, name string) *Planner {
	cooldowns := new(cooldown.Set)
	if mem.Book.Rooms {
		rooms := nav.NewRooms(mem, &cooldowns.Things)
		p := assemble(mem, rooms, cooldowns)
		p.Policies = policy.NewForRooms(p.Env, p.Goals, rooms, p.Mission)
		return p
	}
	grid := nav.NewGrid(mem, &cooldowns.Things, name)
	p := assemble(mem, grid, cooldowns)
	p.Policies = policy.New(p.Env, p.Goals, grid, p.killers, p.Mission)
	return p
}

// assemble makes all but the policies.
func assemble(mem *memory.Memory, navigator Map, cooldowns *cooldown.Set) *Planner {
	killers := threat.NewKillers(mem, navigator)
	foes := threat.NewFoes(mem, &cooldowns.Things, navigator, killers)
	inventory, recipes, trades := plan.NewInventory(mem, &cooldowns.Acts), plan.NewRecipes(mem), new(plan.Trades)

	env := &skill.Env{
		Mem: mem, Nav: navigator, Foes: foes, Cooldowns: cooldowns, Inventory: inventory, Recipes: recipes,
		Feedback: &feedback.Learner{Mem: mem, Map: navigator, Cooldowns: cooldowns, Inventory: inventory, Recipes: recipes, Trades: trades},
	}
	goals := skill.NewGoals(env, &plan.Expander{Mem: mem, Locator: navigator, Foes: foes, Cooldowns: cooldowns, Inventory: inventory, Recipes: recipes, Trades: trades})
	mission := orders.NewMission(env, goals)
	inventory.Demand = policy.Demand(env, goals, mission)
	return &Planner{
		Cycles: policy.NewCycles(mem), Mission: mission, Goals: goals, Map: navigator, Env: env, killers: killers, predictor: predict.New(mem, recipes),
	}
}

// Observe follows memory.Observe, and passes the frame up through the parts. Sent is the act whose result it reports, or nil.
func (p *Planner) Observe(sent *feedback.Sent) {
	p.Map.BeginTick()
	p.Env.Feedback.Observe(sent)
	p.predictor.Observe(sent)
	p.Map.Observe()
	p.killers.Observe()
	p.Map.SetFoes(p.Env.Foes.Observe())
	if p.Mission.Observe() {
		p.Map.Invalidate()
	}
	p.Policies.Observe()
	opened := p.Map.WayOpened()
	p.lapsed = p.Env.Mem.EndCooldowns(func(c memory.Cooldown) bool {
		return opened || c.Unfound != "" && !p.Map.Unfound(c.Unfound)
	}) || opened
	if p.lapsed {
		p.Mission.Retry()
	}
}

// Lapsed reports whether the latest frame has ended a conclusion from the map: a way has opened,
// or something has turned up that a goal failed to find. A goal that was chosen before may no longer be the best.
func (p *Planner) Lapsed() bool { return p.lapsed }

// Reconsider ends all such conclusions, though nothing is known to have changed.
func (p *Planner) Reconsider() {
	p.Map.Reconsider()
	p.Env.Mem.EndCooldowns(func(c memory.Cooldown) bool { return c.Unfound != "" })
}

// Ahead calls decide with the memory moved on to the moment at which the next act will land.
func (p *Planner) Ahead(flight *predict.Flight, decide func()) {
	if p.predictor.Advance(flight) {
		p.Map.Invalidate()
		p.Map.SetFoes(p.Env.Foes.Weigh())
		defer p.Map.Invalidate()
		defer p.Env.Mem.Suppose().Retract()
	}
	decide()
}

// Calm reports whether each step is a reflex, though no killer in sight is moving.
func (p *Planner) Calm() bool { return p.Env.Mem.Book.Traits.Deadly && !p.killers.Astir() }

// Rescues counts the loops of steps and the cycles of goals that have been broken.
func (p *Planner) Rescues() int { return p.Map.LoopsBroken() + p.Cycles.Broken() }
