package planner

import (
	"errors"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// maxSetbacks is how many steps in a row may fail before the goal does.
	maxSetbacks = 6
	// jobPatience is how many ticks may pass with nothing gained and nothing new seen.
	jobPatience = 400
	// A goal's deadline is deadlineFactor times its estimate, plus deadlineSlack.
	deadlineFactor = 4
	deadlineSlack  = 200
)

// ErrDone is what [Job.Next] returns when the goal's effect has been seen.
var ErrDone = errors.New("done")

// Job is a goal being pursued. It plans anew after each step, so it bends to
// whatever has changed.
type Job struct {
	p *Planner
	aim
	asked     world.Goal
	milestone string       // reaching it ends the job, however that comes about
	site      *world.Place // where a building is wanted
	plan      *Step
	task      *task

	slain    int // kills of the target's kind before it began
	rounds   int // times that the plan's last step was done
	worked   int
	deadline int
	setbacks int
	loops    int
	crossed  int // the count of crossings that its plan was made after
	// The tick, cells, score and bag of the last progress.
	progressAt, cells, score int
	bag                      world.Bag
}

// Begin starts on an option. If its goal is not possible, the first Next says why.
func (p *Planner) Begin(o world.Option) *Job {
	j := &Job{p: p, asked: o.Goal, slain: p.slain[o.Target], deadline: deadlineSlack, crossed: p.crossing.count}
	j.aim, _ = p.aimAt(o.Goal)
	if o.Verb == world.Earn {
		j.milestone = o.Target
	}
	return j
}

// BuildAt asks for whatever the job is to build to go up at a place.
func (j *Job) BuildAt(place world.Place) { j.site = &place }

// Interrupt makes the job plan afresh, after the hero has done something else.
func (j *Job) Interrupt() { j.task = nil }

// Looped tells the job that it led the hero into a loop. It looks elsewhere,
// and reports whether this has happened too often to go on.
func (j *Job) Looped() bool {
	if j.task != nil && len(j.task.trip.targets) > 0 {
		j.p.shun(j.task.trip.goal, 2, 100, j.task.trip.shuns)
	}
	j.task = nil
	j.loops++
	return j.loops >= cycleRepeats
}

// Plan is the present plan, or nil before the first Next.
func (j *Job) Plan() *Step { return j.plan }

// Doing is the step being worked on, or nil.
func (j *Job) Doing() *Step {
	if j.task == nil {
		return nil
	}
	return j.task.origin
}

// Searching reports whether the job is looking for something whose place is not known.
func (j *Job) Searching() bool { return j.task != nil && j.task.origin.Do == workSeek }

// Route is the path ahead, and the cell that it is for. The path is never changed in place.
func (j *Job) Route() (path []world.Pos, target world.Pos, ok bool) {
	if j.task == nil || len(j.task.trip.targets) == 0 {
		return nil, world.Pos{}, false
	}
	return j.task.trip.path, j.task.trip.goal, true
}

// Left estimates the ticks to go.
func (j *Job) Left() int {
	if j.plan == nil {
		return deadlineSlack
	}
	if j.Verb == world.Explore {
		return ExploreTicks*j.Count - j.worked
	}
	left := j.plan.ticks()
	if j.task != nil {
		left -= j.p.mem.Now - j.task.began
	}
	if j.hold == nil {
		left += j.plan.ticks() * (j.Count - j.rounds - 1)
	}
	return left
}

// Next returns this tick's act. Its error is ErrDone, or says why the goal failed.
func (j *Job) Next() (world.Act, error) {
	j.worked++
	if j.crossed != j.p.crossing.count {
		j.crossed, j.task, j.progressAt = j.p.crossing.count, nil, j.worked
		if j.Verb == world.Enter || j.Verb == world.Explore {
			j.rounds = j.Count
		} else if !slices.Contains([]world.Verb{world.Go, world.Get, world.Earn, world.Rest, world.Eat, world.Pay}, j.Verb) && !j.done() {
			return world.Act{}, errors.New("the hero is on another map now")
		}
	}
	for range maxSetbacks + 2 {
		if j.done() {
			j.p.finished(j.asked)
			return world.Act{}, ErrDone
		}
		if err := j.overdue(); err != nil {
			return world.Act{}, err
		}
		if j.p.Winded() {
			return world.Act{Do: world.DoWait}, nil
		}
		if j.task == nil {
			if err := j.replan(); err != nil {
				return world.Act{}, err
			}
		}
		act, err := j.work()
		switch {
		case err == nil:
			return act, nil
		case errors.Is(err, ErrDone):
			if j.task.origin == j.plan && j.plan.Do != workSeek {
				j.rounds++
			}
			if j.task.sent > 0 || j.task.Do == workProbe {
				j.setbacks = 0
			}
		case errors.Is(err, errChanged):
		default:
			j.setbacks++
			if j.setbacks >= maxSetbacks || j.task.origin == j.plan && j.single() {
				return world.Act{}, err
			}
		}
		j.task = nil
	}
	return world.Act{}, errNoProgress
}

// single reports whether the goal has one target, so that there is no other to try.
func (j *Job) single() bool {
	return slices.Contains([]world.Verb{world.Go, world.Talk, world.Loot, world.Trade, world.Rest, world.Enter, world.Pull, world.Read}, j.Verb)
}

func (j *Job) done() bool {
	m := j.p.mem
	switch {
	case j.milestone != "":
		return slices.Contains(m.You.Milestones, j.milestone)
	case j.hold != nil:
		return m.You.Bag.Lacks(j.hold) == nil
	case j.Verb == world.Hunt && j.p.slain[j.Target]-j.slain >= j.Count:
		return true
	}
	return j.rounds >= j.Count || j.rounds > 0 && j.single() && j.Verb != world.Trade
}

// overdue is the test of progress and the deadline.
func (j *Job) overdue() error {
	m := j.p.mem
	if m.Cells.Count != j.cells || j.bag.Lacks(m.You.Bag) != nil || m.You.Score != j.score {
		j.progressAt, j.cells, j.score = j.worked, m.Cells.Count, m.You.Score
	}
	j.bag = m.You.Bag
	switch milestone, _ := m.Book.Milestone(j.milestone); {
	case j.rounds > 2 && j.milestone != "" && milestone.Clear == "":
		return errors.New("the server did not count it")
	case j.Verb == world.Explore:
	case j.worked-j.progressAt > jobPatience && j.Searching():
		return errors.New("found no " + j.task.origin.What)
	case j.worked > j.deadline:
		return errors.New("it took too long")
	}
	return nil
}

func (j *Job) replan() error {
	p := j.p
	p.noteCuts()
	plan, tight, err := p.planFor(j.aim)
	if err != nil {
		return err
	}
	step := plan.next(tight)
	if step == nil {
		if plan.met() && j.worked < 4 {
			step = &Step{Do: workRest} // The server has yet to judge it.
		} else {
			return errNoPlan
		}
	}
	if j.rounds > 0 && j.Verb == world.Make && step != plan {
		j.Count = j.rounds // A make uses only what is in the bag.
		return ErrDone
	}
	// The deadline follows the estimate, as when a refusal adds an ingredient, but a search does not renew it.
	if j.plan == nil || j.task == nil && j.worked == j.progressAt && step.Do != workSeek {
		j.deadline = max(j.deadline, j.worked+deadlineFactor*min(plan.ticks(), 5000)+deadlineSlack)
	}
	j.plan, j.task = plan, j.newTask(step, plan, tight)
	for s := range plan.all() {
		p.checkShortage(s)
	}
	return nil
}

// planFor also reports whether the bag is too tight to gather everything first.
func (p *Planner) planFor(a aim) (plan *Step, tight bool, err error) {
	plan, err = p.expansion().plan(a)
	if err != nil {
		return nil, false, err
	}
	load := plan.tally(workHave, workGather, workLoot).Total()
	if load <= p.capacityOr(1<<30)*7/8 {
		return plan, false, nil
	}
	x := p.expansion()
	x.oneBatch = true
	small, err := x.plan(a)
	if err != nil {
		return nil, false, err
	}
	small.cost = plan.cost
	return small, true, nil
}

// checkShortage files what a step lacks.
func (p *Planner) checkShortage(s *Step) {
	m := p.mem
	switch {
	case s.Do == workMake:
		m.Lack(key(world.DoMake, s.via), m.You.Bag.Lacks(p.recipe(s.via).Requires()), memory.ByCheck)
	case s.Do == workGather:
		m.Lack(key(world.DoGather, s.via), m.You.Bag.Lacks(p.gatherNeeds(s.via)), memory.ByCheck)
	case s.offer != nil:
		m.Lack(key(world.DoTrade, s.via+"_"+s.offer.ID), m.You.Bag.Lacks(s.offer.Pay), memory.ByCheck)
	}
}
