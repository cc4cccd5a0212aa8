package skill

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

var (
	// ErrNoSuch starts the error for a goal whose target is not known by that name.
	ErrNoSuch = errors.New("there is no such")

	// ErrNotYet matches the error for a goal that is not possible now, but may become so in the course of play.
	ErrNotYet = errors.New("not yet")

	// ErrNotFound starts the error for a search that has failed.
	ErrNotFound = errors.New("found no")

	// ErrNoPlan is for a goal that the hero can see no way to.
	ErrNoPlan = errors.New("nothing known can achieve it")
)

func noSuch(what string, g Goal) error { return fmt.Errorf("%w %s as %q", ErrNoSuch, what, g.Target) }

// Forbidden is the error for what a "never" rule covers.
func Forbidden(never world.Goal) error { return fmt.Errorf("never:%s forbids it", never.ID()) }

// notYet is a reason that also matches ErrNotYet.
type notYet struct{ error }

func (why notYet) Unwrap() []error { return []error{why.error, ErrNotYet} }

// Goal is a world.Goal made exact at the moment that it begins.
type Goal struct {
	world.Goal
	// Hold, if it is not zero, is how many of the target the bag must hold for the goal to be done.
	Hold int
	// From is where the hero stood.
	From world.Place
}

// Goals plans and starts the goals of any verb.
type Goals struct {
	env      *Env
	expander *plan.Expander
}

// NewGoals returns a Goals that plans with an expander.
func NewGoals(env *Env, expander *plan.Expander) *Goals { return &Goals{env, expander} }

// Builder starts a plan, for [Goals.Expand].
func (gs *Goals) Builder(mode plan.Mode) *plan.Builder { return gs.expander.Builder(mode) }

// Holds reports whether a goal is done by having enough of its target in the bag.
func (gs *Goals) Holds(g world.Goal) bool {
	holds := Of(g.Verb).Holds
	return holds != nil && holds(gs.env, g.Target)
}

// Reached reports whether a goal has been achieved for good, as a milestone can be.
func (gs *Goals) Reached(g world.Goal) bool {
	reached := Of(g.Verb).Reached
	return reached != nil && reached(gs.env, g.Target)
}

// resolve brings a count within bounds, and turns "so many more" into what the bag must hold.
func (gs *Goals) resolve(asked world.Goal) (Goal, error) {
	g, s := Goal{Goal: asked, From: gs.env.Mem.You.Place()}, Of(asked.Verb)
	if g.Count != 0 || !s.Has(Endless) {
		g.Count = min(max(g.Count, 1), s.Limit())
	}
	if !gs.Holds(asked) {
		return g, nil
	}
	held, capacity := gs.env.Mem.You.Bag[g.Target], gs.env.Inventory.Holds(g.Target, math.MaxInt)
	g.Hold = min(held+g.Count, capacity)
	if held >= capacity {
		return g, fmt.Errorf("the bag holds only %d", capacity)
	}
	return g, nil
}

// Expand adds a goal to the plan that a Builder is making. The error says why there is no way to it.
func (gs *Goals) Expand(b *plan.Builder, g Goal) (*plan.Node, error) {
	s := Of(g.Verb)
	if s.Plan == nil {
		return nil, fmt.Errorf("there is no such verb as %q", g.Verb)
	}
	root, err := s.Plan(gs.env, b, g)
	if err == nil && root == nil {
		return nil, ErrNoPlan
	}
	return root, err
}

// Weigh plans a goal, and returns it with the facts of that plan. It changes nothing.
func (gs *Goals) Weigh(asked world.Goal) (world.Option, *plan.Node, error) {
	if rule := gs.env.Mem.Standing.Forbidding(asked.Verb, asked.Target); rule != nil {
		return world.Option{}, nil, Forbidden(*rule)
	}
	g, err := gs.resolve(asked)
	if err != nil {
		return world.Option{}, nil, err
	}
	root, err := gs.Expand(gs.Builder(plan.AllAtOnce), g)
	if err != nil {
		return world.Option{}, nil, err
	}
	facts := world.Facts{Ticks: root.Cost.Ticks}
	for node := range root.Nodes() {
		if node.Do == plan.Find {
			facts.Unfound = node.What
		}
	}
	if root.Ready() && root.Placed {
		facts.Spot = gs.env.Foes.Describe(cmp.Or(root.Via, root.What), root.Site)
	}
	if describe := workers[root.Do].Describe; root.Ready() && describe != nil {
		describe(gs.env, root, &facts)
	}
	return world.Option{Goal: g.Goal, Facts: facts}, root, nil
}

// Admit tests a goal that a brain chose some time ago against the world as it is now.
// If it must have something at hand and does not, that is filed as a shortage.
func (gs *Goals) Admit(g world.Goal) (world.Option, error) {
	if gs.env.Mem.OnCooldown(g.ID()) {
		return world.Option{}, errors.New("it has just failed, or led nowhere")
	}
	o, root, err := gs.Weigh(g)
	switch {
	case err != nil:
		return o, err
	case gs.Reached(g):
		return o, errors.New("it is already reached")
	case Of(g.Verb).Has(AtHand) && !root.Ready():
		fileShortage(gs.env, root)
		return o, fmt.Errorf("it lacks %s", cmp.Or(root.Unmet(), root).What)
	case Of(g.Verb).Target == Recipe && gs.env.Inventory.Demand().Recipes[g.Target]:
		o.Facts.Needed = 1
	}
	return o, nil
}

// React returns the act of a reflex. It is false for one that leaves the goal in charge.
func (gs *Goals) React(g world.Goal) (world.Act, bool) {
	if react := Of(g.Verb).React; react != nil {
		return gs.env.Nav.Aim(react(gs.env, g.Target)), true
	}
	return world.Act{}, false
}

// fit plans a goal all at once, or in batches if that would crowd the bag or has done so. Either way its cost is that of the whole.
func (gs *Goals) fit(g Goal, crowded bool) (root *plan.Node, batched bool, err error) {
	whole, err := gs.Expand(gs.Builder(plan.AllAtOnce), g)
	if err != nil || !crowded && !gs.env.Inventory.Crowds(whole.Tally(plan.Have, plan.Gather, plan.Loot).Total()) {
		return whole, false, err
	}
	root, err = gs.Expand(gs.Builder(plan.InBatches), g)
	if err != nil {
		return nil, false, err
	}
	root.Cost = whole.Cost
	return root, true, nil
}

// fileShortage remembers what the bag lacks for a node.
func fileShortage(env *Env, node *plan.Node) {
	if requires := workers[node.Do].Requires; requires != nil {
		act, needs := requires(env, node)
		env.Mem.Lack(act, env.Mem.You.Bag.Lacks(needs), memory.ByCheck)
	}
}

// fileShortages is fileShortage for the first nodes of a plan. Those of a large one would push all others out of the memory.
func fileShortages(env *Env, root *plan.Node) {
	const most = 48
	seen := 0
	for node := range root.Nodes() {
		fileShortage(env, node)
		seen++
		if seen == most {
			return
		}
	}
}
