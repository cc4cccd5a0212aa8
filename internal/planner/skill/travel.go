package skill

import (
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

// travelling is one stage of the way to work that is on another map. A Runner puts it in the place
// of any node that is Away, so no verb needs to know of exits.
const travelling plan.Work = "travel by"

func travelNode(site nav.Site) *plan.Node {
	return (&plan.Node{Do: travelling, What: site.Away.First.What}).At(site)
}

func startTravel(_ *Env, p *Progress) Task {
	return &stageTask{Progress: p, stage: p.node.Site.Away.First}
}

// stageTask takes one stage of a journey. If that is an exit, the task ends by the goal being planned again on the far side.
type stageTask struct {
	*Progress
	stage nav.Passage
	leg   *nav.Leg
}

func (t *stageTask) Next(env *Env) (world.Act, error) {
	if t.stage.By != nav.Exploring {
		return pass(env, t.Progress, t.stage.By, t.stage.At)
	}
	if t.leg == nil {
		t.leg = env.Nav.Search(nil, func(string) bool { return false })
	}
	return followLeg(env, t.Progress, t.leg)
}

// pass tries the fixture or the cell at a place.
func pass(env *Env, p *Progress, by nav.Method, at world.Pos) (world.Act, error) {
	attempt := func(act world.Act) (world.Act, error) {
		p.since = env.Mem.Now
		return p.send(env, act)
	}
	switch by {
	case nav.Applying:
		return env.Nav.Apply(&p.trip, at, attempt)
	case nav.Treading:
		return env.Nav.Tread(&p.trip, at, attempt)
	}
	p.useful = true // Even a cell that is nothing has been ruled out.
	return env.Nav.Probe(&p.trip, at, attempt)
}

// passing is the Worker of a node that tries its site in some way.
func passing(by nav.Method) Worker {
	return Worker{Start: stateless(func(env *Env, p *Progress) (world.Act, error) { return pass(env, p, by, p.node.Site.At) })}
}
