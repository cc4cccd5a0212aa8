package skill

import (
	"errors"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

// maxSends is how often an act may be sent without its effect being seen.
const maxSends = 5

// resultTicks is how long an act that cannot be undone is given to show its effect.
const resultTicks = 12

var (
	// ErrDone means that the effect of a task or a goal has been seen.
	ErrDone = nav.ErrDone
	// ErrChanged is no failure. The world has moved on, and the goal is planned again.
	ErrChanged = nav.ErrChanged

	// errCrowded has the rest of a goal planned in batches.
	errCrowded = errors.New("the bag is too small to do it all at once")

	idle = world.Act{Do: world.DoWait}
)

// A Task carries out one node of a plan, and owns its state.
type Task interface {
	// Next returns this tick's act, or ErrDone, or ErrChanged, or why the task has failed.
	Next(*Env) (world.Act, error)
}

// taskFunc is a Task with no state beyond its Progress.
type taskFunc func(*Env) (world.Act, error)

func (f taskFunc) Next(env *Env) (world.Act, error) { return f(env) }

func stateless(next func(*Env, *Progress) (world.Act, error)) func(*Env, *Progress) Task {
	return func(_ *Env, p *Progress) Task {
		return taskFunc(func(env *Env) (world.Act, error) { return next(env, p) })
	}
}

// Worker is all that is known of one kind of node.
type Worker struct {
	Start func(*Env, *Progress) Task
	// Describe, if set, adds to the facts of a goal whose whole plan is such a node, ready to be done.
	Describe func(*Env, *plan.Node, *world.Facts)
	// Requires, if set, names the node's act and all that the bag must hold for it.
	Requires func(*Env, *plan.Node) (act string, needs world.Bag)
}

// Progress is what a [Runner] gives a Task and reads back: the node, the walk, and the acts sent so far.
type Progress struct {
	goal Goal
	// node is the work, and root the plan that it is part of. That is batched if the bag cannot hold it all at once.
	node, root *plan.Node
	batched    bool
	// reserved is what the plan needs of the bag, and may not be dropped.
	reserved world.Bag
	// site is where a building is wanted, or nil.
	site *world.Place
	// opening is true on the goal's first tick.
	opening bool
	// raid is true if the goal keeps to this map, and ordered if it serves an order.
	raid, ordered bool

	// since is the tick from which the estimate counts.
	since int
	trip  nav.Trip
	// sends counts the acts since the last that had an effect, and before is the hero's state at the latest.
	sends  int
	before world.You
	// last is the latest, and awaiting is true while a refusal would be the answer to it.
	last     world.Act
	awaiting bool
	// useful is true once the task has done something other than find that there is nothing to do.
	useful bool
	// tidying, escorting and biding are what the Runner's methods of those names report.
	tidying, escorting, biding bool
	// luck is how many further tries an act is given, because it may do nothing by chance.
	luck int
	// sentAt is the tick of the latest act that must not be sent twice.
	sentAt int
}

func (p *Progress) sent() bool { return p.sends > 0 }

// send returns the act that does the task's work, unless it has been tried enough.
func (p *Progress) send(env *Env, act world.Act) (world.Act, error) {
	p.sends++
	if p.sends > maxSends+p.luck+env.Mem.Ahead.Ticks {
		env.Feedback.NoEffect(act)
		return world.Act{}, errors.New("it had no effect")
	}
	p.last, p.awaiting, p.useful, p.before = act, true, true, env.Mem.You
	return act, nil
}

// sendOnce is send for an act that cannot be undone. While inFlight, the task must wait.
func (p *Progress) sendOnce(env *Env, act world.Act) (world.Act, error) {
	p.sentAt = env.Mem.Now
	return p.send(env, act)
}

// inFlight reports whether the latest act of sendOnce may yet take effect.
func (p *Progress) inFlight(env *Env) bool {
	m := env.Mem
	if m.Result != nil && !m.Result.OK {
		p.sentAt = m.Now - resultTicks
	}
	return p.sent() && m.Now-p.sentAt < resultTicks
}

// tookEffect gives a task that takes many acts its tries back.
func (p *Progress) tookEffect() { p.sends = min(p.sends, 1) }

// gained reports whether the bag holds more of any of some items than when the latest act was sent.
func (p *Progress) gained(env *Env, items world.Bag) bool {
	return p.sent() && slices.ContainsFunc(items.Names(), func(item string) bool { return env.Mem.You.Bag[item] > p.before.Bag[item] })
}

// sendWithRoom is send, once the bag has the slots that the act needs. Until then it drops things, to free as many as are wished for.
// It would rather work in batches than drop the kit.
func (p *Progress) sendWithRoom(env *Env, needed, wished int, act world.Act) (world.Act, error) {
	room := env.Inventory.Room()
	if room >= needed {
		return p.send(env, act)
	}
	drop, ok := env.Inventory.MakeRoom(max(needed, wished)-room, p.reserved)
	switch {
	case !p.batched && (!ok || env.Mem.You.Bag[drop.Item]-drop.Count < env.Inventory.Kit()[drop.Item]):
		return world.Act{}, errCrowded
	case !ok:
		return world.Act{}, errors.New("the bag is full of things that are needed")
	}
	return drop, nil
}

// reach walks to a thing, and once that is in reach and in sight returns what work makes of it.
func (p *Progress) reach(env *Env, id string, work func(*memory.Sighting) (world.Act, error)) (world.Act, error) {
	switch s := env.Mem.Sighting(id); {
	case !env.Mem.Present(s):
		return world.Act{}, ErrChanged
	case !env.Nav.InReach(s.At):
		return env.Nav.Approach(&p.trip, s.At)
	case s.Seen != env.Mem.Now:
		return world.Act{}, ErrChanged
	default:
		return work(s)
	}
}

// buildOn does the next thing toward a recipe's building on a cell.
func (p *Progress) buildOn(env *Env, at world.Pos, recipe string) (world.Act, error) {
	act, err := env.Nav.BuildOn(&p.trip, at, recipe)
	if err == nil && act.Recipe == recipe && act.Do == world.DoMake {
		return p.send(env, act)
	}
	return act, err
}

// spend sends an act that takes the node's item out of the bag.
func (p *Progress) spend(env *Env, act world.Act) (world.Act, error) {
	switch held := env.Mem.You.Bag[act.Item]; {
	case p.sent() && held < p.before.Bag[act.Item]:
		return world.Act{}, ErrDone
	case held == 0:
		return world.Act{}, ErrChanged
	}
	return p.send(env, act)
}

// describeThing names the thing that a node works on, and returns it. It is nil if the node has none.
func describeThing(env *Env, node *plan.Node, facts *world.Facts) *memory.Sighting {
	s := env.Mem.Sighting(node.Via)
	if s != nil {
		facts.What, facts.Name, facts.Own = s.Kind, s.Name, s.Own
	}
	return s
}

// visit plans some work on the nearest thing that a target names, by its id or its kind, or a search for one of that kind.
func visit(env *Env, b *plan.Builder, do plan.Work, act world.Do, target string, fits func(kind string) bool) (*plan.Node, error) {
	named := env.Mem.Sighting(target)
	found := env.Nav.ThingsAnywhere(func(s *memory.Sighting) bool {
		return fits(s.Kind) && (s == named || s.Kind == target || s.Name == target)
	})
	switch {
	case len(found) > 0:
		t := found[0]
		node := (&plan.Node{Do: do, What: t.Kind, Via: t.ID, Cost: plan.Ticks(1)}).At(t.Site)
		return b.Holding(node, env.Mem.Lessons[act.On(t.Kind)]), nil
	case fits(target):
		return (&plan.Node{Do: do, What: target}).After(b.Find(target)), nil
	}
	return nil, errors.New("it is gone, or out of reach")
}
