package skill

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const (
	// maxSetbacks is how many tasks in a row may fail before the goal does, and maxLoops how often it may lead in circles.
	maxSetbacks, maxLoops = 6, 3
	// searchPatience is how many ticks a search may take with nothing gained and nothing new seen.
	searchPatience = 400
	// A goal's deadline is deadlineFactor times its estimate, which counts up to longestEstimate, plus deadlineSlack.
	deadlineFactor, longestEstimate, deadlineSlack = 4, 5000, 200
	// judgingTicks is how long the server is given to count a goal that the bag already meets.
	judgingTicks = 4
)

// Runner is one goal under way. It plans anew after each task, so it bends to whatever has changed.
type Runner struct {
	goals *Goals
	skill *Skill
	goal  Goal
	judge func(rounds int) error
	site  *world.Place
	// left, if set, is how many the order that the goal serves still asks for.
	left func() int
	// ordered is true if it serves an order. raid is true of what was only taken up in passing, which is worth no journey.
	ordered, raid bool

	root     *plan.Node
	task     Task
	progress *Progress // of the task; both are nil between tasks

	// exact is true if the goal is over only once the server has shown it to be.
	exact bool
	// sought is what the latest task was searching for.
	sought string

	// outfit is what is being fetched to open the way, or nil. Outfits counts those.
	outfit  *nav.Outfit
	outfits int

	rounds    int // times that the plan's last node was done
	setbacks  int
	loops     int
	crossings int  // the count that the plan was made after
	crowded   bool // the bag has proved too small for the whole plan
	clock     deadline
}

// Start begins a goal. If it is not possible, the first Next says why.
func (gs *Goals) Start(g world.Goal) *Runner {
	r := &Runner{goals: gs, skill: Of(g.Verb), crossings: gs.env.Nav.CrossingCount(), clock: deadline{due: deadlineSlack}}
	goal, err := gs.resolve(g)
	r.goal = goal
	switch {
	case err != nil:
		r.judge = func(int) error { return err }
	case r.skill.Judge != nil:
		r.judge = r.skill.Judge(gs.env, goal)
	default:
		r.judge = r.judgeByCount
	}
	return r
}

func (r *Runner) judgeByCount(rounds int) error {
	g := r.goal
	done := rounds >= g.Count || rounds > 0 && r.skill.Has(Once|Cumulative)
	if g.Hold > 0 {
		done = r.goals.env.Mem.You.Bag[g.Target] >= g.Hold
	}
	if done {
		return ErrDone
	}
	return nil
}

// BuildAt asks for whatever the goal is to build to go up at a place.
func (r *Runner) BuildAt(place world.Place) { r.site = &place }

// Serve ties the goal to an order that began at a place, and still asks for as many as left returns.
func (r *Runner) Serve(from world.Place, left func() int) {
	r.goal.From, r.ordered = from, true
	if r.goal.Hold > 0 || !Counted(r.goal.Goal) {
		return
	}
	r.left = left
	r.judge = func(int) error {
		if left() <= 0 && !r.Tidying() {
			return ErrDone
		}
		return nil
	}
}

// Counts reports whether an act that Next has returned goes toward the count of an order. A drop to make room does not.
func (r *Runner) Counts(act world.Act) bool {
	counts := r.skill.Counts
	return counts != nil && counts(r.goals.env, r.goal.Goal, act) && (act.Do != world.DoDrop || r.Doing() == r.root)
}

// Tidying reports whether the task has done what counts, and needs a moment more.
func (r *Runner) Tidying() bool { return r.task != nil && r.progress.tidying }

// Escorting reports whether the hero's steps are set by somebody else's, and so may go to and fro.
func (r *Runner) Escorting() bool { return r.task != nil && r.progress.escorting }

// Biding reports whether the hero is rightly standing by, as for the morning or a crop.
func (r *Runner) Biding() bool { return r.task != nil && r.progress.biding }

// Replan drops the present task, after the hero has done something else.
func (r *Runner) Replan() { r.task, r.progress = nil, nil }

// Looped says that the goal has led the hero in circles. It looks elsewhere,
// and reports whether this has happened too often to go on.
func (r *Runner) Looped() bool {
	if r.task != nil {
		r.goals.env.Nav.Abandon(&r.progress.trip)
	}
	r.Replan()
	r.loops++
	return r.loops >= maxLoops
}

// Fled says that the hero is running from a foe. One that may not fight would be driven off every time, so it fetches from elsewhere.
func (r *Runner) Fled() {
	env, node := r.goals.env, r.Doing()
	fetching := node != nil && (node.Do == plan.Gather || node.Do == plan.Loot)
	if fetching && env.Mem.Standing.Forbids(world.Fight) && env.Nav.Forsake(&r.progress.trip) {
		r.Replan()
	}
}

// Plan is the present plan, or nil before the first Next.
func (r *Runner) Plan() *plan.Node { return r.root }

// Doing is the node being worked on, or nil.
func (r *Runner) Doing() *plan.Node {
	if r.task == nil {
		return nil
	}
	return r.progress.node
}

// Searching reports whether the hero is looking for something whose place is not known.
func (r *Runner) Searching() bool { return r.task != nil && r.progress.node.Do == plan.Find }

// Sought is what the latest task was searching for, or empty if it was no search.
func (r *Runner) Sought() string { return r.sought }

// Route is the path ahead, and the cell that it is for. The path is never changed in place.
func (r *Runner) Route() (path []world.Pos, end world.Pos, ok bool) {
	if r.task == nil {
		return nil, world.Pos{}, false
	}
	return r.progress.trip.Route()
}

// Sweeping names the tile that the hero is to step on, if any cell of it will do.
func (r *Runner) Sweeping() string {
	if node := r.Doing(); node != nil && node.Do == sweeping {
		return node.Via
	}
	return ""
}

// Left estimates the ticks to go.
func (r *Runner) Left() int {
	switch {
	case r.root == nil:
		return deadlineSlack
	case r.goal.Count == 0:
		return math.MaxInt32
	case r.skill.TicksPerCount > 0:
		return r.skill.TicksPerCount*r.goal.Count - r.clock.ticks
	}
	left := r.root.Cost.Ticks
	if r.task != nil {
		left -= r.goals.env.Mem.Now - r.progress.since
	}
	if r.goal.Hold == 0 && r.left == nil {
		left += r.root.Cost.Ticks * (r.goal.Count - r.rounds - 1)
	}
	return left
}

// Next returns this tick's act. Its error is ErrDone, or says why the goal failed. Several tasks may end within
// one call, but once the tick has had its share of searching, the rest waits for the next.
func (r *Runner) Next() (world.Act, error) {
	r.clock.ticks++
	if err := r.followCrossing(); err != nil {
		return world.Act{}, err
	}
	for range maxSetbacks + 2 {
		if err := r.verdict(); err != nil && !r.turnsBack(err) {
			return r.conclude(err)
		}
		if r.goals.env.Nav.OverBudget() {
			return idle, nil
		}
		if r.task == nil {
			if err := r.startTask(); err != nil {
				return r.conclude(err)
			}
		}
		act, err := r.work()
		if err == nil {
			return r.prepare(act), nil
		}
		if errors.Is(err, ErrDone) && r.progress.node == r.root && r.goal.Hold == 0 && r.unconfirmed(err) {
			return idle, nil
		}
		if err := r.endTask(err); err != nil {
			return world.Act{}, err
		}
	}
	return world.Act{}, nav.ErrNoProgress
}

// prepare returns an act, or what must come before it: a turn toward its cell, or room in the bag for what is dug out of the way.
func (r *Runner) prepare(act world.Act) world.Act {
	const roomToDig = 6
	env := r.goals.env
	first := env.Nav.Aim(act)
	if first.Do == world.DoGather && first != r.progress.last && env.Inventory.Room() < 1 {
		if drop, ok := env.Inventory.MakeRoom(roomToDig, r.progress.reserved); ok {
			first = drop
		}
	}
	if first != act {
		r.Unsend(act)
	}
	return first
}

// followCrossing deals with the hero having turned up somewhere else since the last tick.
func (r *Runner) followCrossing() error {
	count := r.goals.env.Nav.CrossingCount()
	if count == r.crossings {
		return nil
	}
	r.crossings = count
	if !r.goals.env.Nav.Shuttling() {
		r.clock.progressAt = r.clock.ticks
	}
	r.Replan()
	switch {
	case r.skill.Has(EndsOnCrossing):
		return ErrDone
	case r.skill.Has(CrossesMaps), r.skill.Has(Local) && !r.raid, r.ordered && r.goals.env.Mem.Book.Rooms:
		return nil
	}
	return cmp.Or(r.judge(r.rounds), errors.New("the hero is on another map now"))
}

// verdict is nil while the goal goes on.
func (r *Runner) verdict() error {
	if err := r.judge(r.rounds); err != nil {
		return err
	}
	r.clock.observe(r.goals.env)
	switch {
	case r.skill.TicksPerCount > 0:
	case r.Biding(), r.task != nil && r.progress.node.Do == seeking: // A player may turn up at any time.
		r.clock.extend(0)
	case r.Searching() && r.clock.ticks-r.clock.progressAt > searchPatience:
		return fmt.Errorf("%w %s", ErrNotFound, r.progress.node.What)
	case r.clock.ticks > r.clock.due:
		return errors.New("it took too long")
	}
	return nil
}

// startTask plans the goal, and starts on the best node that is ready.
func (r *Runner) startTask() error {
	env := r.goals.env
	env.Nav.TakeBearings()
	if r.left != nil {
		r.goal.Count = r.left()
	}
	root, batched, err := r.nextPlan()
	if err != nil {
		return err
	}
	node := root.Next(batched)
	switch {
	case node == nil && root.Met() && r.clock.ticks < judgingTicks:
		node = pause()
	case node == nil:
		return ErrNoPlan
	case node.Do == plan.Find && env.Mem.Standing.Forbids(world.Explore):
		return fmt.Errorf("%w %s, and may not explore", ErrNotFound, node.What)
	}
	if r.rounds > 0 && node != root && r.skill.Has(StopsShort) {
		return ErrDone
	}
	// The deadline follows the estimate, as when a refusal adds an ingredient, but a search does not renew it.
	if r.root == nil || r.clock.ticks == r.clock.progressAt && node.Do != plan.Find {
		r.clock.extend(root.Cost.Ticks)
	}
	if r.root == nil {
		r.raid = env.Mem.Book.Traits.Raiding() && r.skill.Has(Local) && !r.ordered && root.Ready() && root.Site.Away == nil
	}
	if node.Site.Away != nil {
		if r.raid {
			return errors.New("it is no longer on this map")
		}
		node = travelNode(node.Site)
	}
	r.root, r.sought = root, ""
	if node.Do == plan.Find {
		r.sought = node.What
	}
	r.progress = &Progress{raid: r.raid, ordered: r.ordered, goal: r.goal, node: node, root: root, batched: batched, reserved: root.Tally(plan.Have), since: env.Mem.Now}
	if r.goal.Hold > 0 {
		r.progress.reserved[r.goal.Target] = r.goal.Hold
	}
	r.task = workers[node.Do].Start(env, r.progress)
	fileShortages(env, root)
	return nil
}

// work asks the task for its act, unless the server has just refused its last.
func (r *Runner) work() (world.Act, error) {
	env, p := r.goals.env, r.progress
	if refusal := env.Feedback.Refusal(p.last); p.awaiting && refusal != nil {
		if refusal.Reason == world.Missing && refusal.Missing.Total() > 0 || refusal.Reason == world.NoStation {
			return world.Act{}, ErrChanged // The next plan knows better.
		}
		if refusal.Reason == world.Blocked && p.node.Near != "" && r.setbacks > 0 {
			env.Cooldowns.Acts.Start(noPlot(p.node.Near), env.Mem.Now, cooldown.Long)
		}
		if env.Mem.Book.Rooms && refusal.Text != "" {
			env.Mem.Remark(memory.Event{Kind: memory.EventAnswer, Text: fmt.Sprintf("The game refused %q: %s", p.last, refusal.Text)})
			return world.Act{}, fmt.Errorf("the game's answer was %q", world.Line(refusal.Text, 80))
		}
		return world.Act{}, fmt.Errorf("the server refused it (%s)", world.Line(string(refusal.Reason), 40))
	}
	p.awaiting, p.opening = p.awaiting && env.Mem.Ahead.Ticks > 0, r.clock.ticks == 1
	if p.node != r.root {
		return r.task.Next(env)
	}
	p.site = r.site
	act, err := r.task.Next(env)
	r.site = p.site // The task gives the site up once it is there, or finds no way.
	return act, err
}

// endTask counts how a task ended, and returns the error if that ends the goal too.
func (r *Runner) endTask(how error) error {
	last := r.progress.node == r.root
	switch {
	case r.turnsBack(how), errors.Is(how, ErrChanged):
	case errors.Is(how, errCrowded):
		r.crowded = true
	case errors.Is(how, ErrDone):
		if last && r.root.Do != plan.Find {
			r.rounds++
		}
		if r.progress.useful {
			r.setbacks = 0
		}
	default:
		r.setbacks++
		if r.setbacks >= maxSetbacks || last && (r.skill.Has(OneTarget) || r.goals.env.Mem.Book.Rooms && r.skill.Has(Spends)) {
			return how
		}
	}
	r.Replan()
	return nil
}
