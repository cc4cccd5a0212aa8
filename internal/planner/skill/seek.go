package skill

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const seeking plan.Work = "look for"

const (
	// freshTrail is how many ticks after a player was seen the way that they went is worth following.
	freshTrail = 100
	// firstSweep is how long a search spreads before it starts again from the middle. Each lasts twice as long as the one before.
	firstSweep = 120
	// sweptTicks is how long the hero stands still when it has seen all that it can.
	sweptTicks = 20
)

// planSeek plans the search for a player who is out of sight.
func planSeek(env *Env, w Whereabouts) *plan.Node {
	node := &plan.Node{Do: seeking, What: w.Name, Cost: plan.Ticks(plan.SearchTicks)}
	if p := env.Mem.Player(w.Name); w.Known && !p.Missed && w.Area != env.Mem.You.Area {
		if journey, err := planJourney(env, w.Area); err == nil {
			node.After(journey)
		}
	}
	return node
}

// seekTask looks where a player was last seen, then where they were heading, and then all around. It never gives up.
type seekTask struct {
	*Progress
	// exit and trail are the leads that are still to be followed.
	exit  Task
	trail *world.Pos
	// The sweep spreads from middle, began at the tick began, and lasts for sweep ticks.
	middle       world.Pos
	began, sweep int
	leg          *nav.Leg
	pause        cooldown.Timer
}

func startSeek(env *Env, p *Progress) Task {
	return &seekTask{Progress: p, middle: env.Mem.You.At, began: env.Mem.Now, sweep: firstSweep}
}

func (t *seekTask) Next(env *Env) (world.Act, error) {
	m := env.Mem
	t.useful = true
	if locateBeing(env, t.node.What).Thing != nil {
		return world.Act{}, ErrDone
	}
	if p := m.Player(t.node.What); p != nil && p.Place != nil && !p.Missed && p.Place.Area == m.You.Area {
		if act, err := env.Nav.ToPlace(&t.trip, p.Place.At); err == nil {
			return act, nil
		}
		t.pickUpTrail(env, p)
	}
	if t.exit != nil {
		if act, err := t.exit.Next(env); err == nil {
			return act, nil
		}
		t.exit = nil
	}
	if t.trail != nil {
		if act, err := env.Nav.ToPlace(&t.trip, *t.trail); err == nil {
			return act, nil
		}
		t.trail, t.trip = nil, nav.Trip{}
	}
	return t.comb(env), nil
}

func (t *seekTask) pickUpTrail(env *Env, p *memory.Player) {
	p.Missed, t.middle, t.trip = true, p.Place.At, nav.Trip{}
	if env.Mem.Now-p.Seen > freshTrail {
		return
	}
	if exit, found := env.Nav.ExitTaken(p.Place.At, p.Heading); found {
		node := passageNode(exit)
		t.exit = workers[node.Do].Start(env, &Progress{node: node, root: node, since: env.Mem.Now})
	}
	t.trail = new(env.Nav.Trail(p.Place.At, p.Heading))
}

func (t *seekTask) comb(env *Env) world.Act {
	m := env.Mem
	if m.Now-t.began > t.sweep {
		if t.sweep == firstSweep && m.Mission.Orders != "" {
			m.Report(memory.MessageTrouble, "I have not found "+world.Spaced(t.node.What)+" yet, and am still looking.")
		}
		t.began, t.sweep = m.Now, min(2*t.sweep, longestEstimate)
	}
	if t.pause.Active(m.Now) || m.Standing.Forbids(world.Explore) {
		return idle
	}
	for range legsPerTick {
		if t.leg == nil {
			t.leg, t.trip = env.Nav.Comb(t.middle, t.began), nav.Trip{}
		}
		if t.leg == nil {
			t.pause.Start(m.Now, sweptTicks)
			break
		}
		if act, err := env.Nav.Follow(&t.trip, t.leg); err == nil {
			return act
		}
		t.leg = nil
	}
	return idle
}
