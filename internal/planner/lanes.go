package planner

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// How far off each fact of a lane is still told. Room and the goal are capped instead.
const (
	threatRange = 20
	powerRange  = 20
	preyRange   = 12
	mostRoom    = 40
	mostGoal    = 40
)

// course is where the hero is making for.
type course struct {
	// tile is empty for a mere place.
	tile string
	// targets are cells of the arena, and beyond is how much farther the way goes on from them.
	targets []int
	beyond  int
}

// Steps lists this tick's moves, where a touch kills. Act is what the goal, of
// job if that is not nil, would do. Work away from any killer is no choice, and then there are none.
func (p *Planner) Steps(job *Job, act world.Act) (options []world.Option) {
	a := p.arena()
	c, moving := a.course(job, act)
	if !moving {
		var s world.Situation
		a.sumUp(&s)
		if s.Near == 0 {
			return nil
		}
	}
	costs, first := a.forecast(c), a.firstArrivals()
	for way, d := range world.Dirs {
		if cell := a.next[0][way]; cell != nowhere && !p.occupied(a.cells[cell]) && !p.walled(a.cells[cell]) {
			options = append(options, world.Option{
				Goal: world.Goal{Verb: world.Dodge, Target: string(d)}, Facts: world.Facts{Lane: a.lane(way, c, first)}, Score: topStep - costs[way],
			})
		}
	}
	if !moving && len(options) > 0 {
		options = append(options, world.Option{Goal: CarryOn, Facts: world.Facts{Lane: stay(options, first)}, Score: topStep - costs[staying]})
	}
	return options
}

// stay sums up the hero's own cell from the ways out of it.
func stay(ways []world.Option, first []int) *world.MoveFacts {
	l := &world.MoveFacts{Stay: true, Goal: 1}
	for _, o := range ways {
		if way := o.Facts.Lane; way.Killer != "" && nearer(&l.Threat, way.Threat, threatRange) {
			l.Killer, l.Coming, l.Still = way.Killer, way.Coming, way.Still
		}
		if first[0] > 1 {
			l.Room = max(l.Room, o.Facts.Lane.Room)
		}
	}
	return l
}

// Freehand is Steps for a hero with no goal, who takes whatever scores.
func (p *Planner) Freehand() []world.Option { return p.Steps(&Job{}, world.Act{Do: world.DoWait}) }

// walled reports whether the server has refused a step onto a cell that looks open.
func (p *Planner) walled(at world.Pos) bool {
	return len(p.strikes) > 0 && p.strikes[at.String()] > 0 && p.isShunned(at, impassable)
}

func (a *arena) course(job *Job, act world.Act) (c course, moving bool) {
	p, m := a.p, a.p.mem
	var path []world.Pos
	switch {
	case act.Do != world.DoMove && (act.Do != world.DoWait || job == nil):
		return c, false
	case len(p.loops.escape) > 0:
		path = p.loops.escape
	case act.Do == world.DoWait, job != nil && job.task != nil && job.task.Do == workSweep:
		// Every such tile is a target, and with nothing else to do so is any that scores.
		for cell, at := range a.cells[1:] {
			if k := m.TileAt(at); act.Do == world.DoWait && k.Walk && k.Score > 0 || act.Do == world.DoMove && k.Name == job.task.via {
				c.tile, c.targets = k.Name, append(c.targets, cell+1)
			}
		}
		if len(c.targets) > 0 || act.Do == world.DoWait {
			return c, len(c.targets) > 0
		}
		fallthrough
	case job != nil:
		path, _, _ = job.Route()
	}
	if len(path) == 0 {
		path = []world.Pos{m.Book.Wrap.Neighbour(m.You.At, act.Dir)}
	}
	for i, at := range path {
		cell, inside := a.index[packed(at)]
		if !inside {
			break
		}
		c.targets, c.beyond = []int{cell}, len(path)-1-i
	}
	return c, true
}

// firstArrivals is the soonest tick at which a dangerous killer could step onto each cell.
func (a *arena) firstArrivals() []int {
	type state struct{ cell, heading, tick int }
	first, seen := a.unreached(), make([]uint8, len(a.cells))
	queue := make([]state, 0, 2*len(a.cells))
	for _, k := range a.killers {
		if k.rooted {
			first[k.cell] = 0
		} else if a.dangerous(k) {
			queue = append(queue, state{k.cell, k.heading, 0})
		}
	}
	for i := 0; i < len(queue); i++ {
		s := queue[i]
		ways, n := a.ways(s.cell, s.heading)
		for _, way := range ways[:n] {
			next := a.next[s.cell][way]
			if next == 0 && s.tick == 0 {
				first[s.cell] = 0 // Stepping toward it would swap cells.
			}
			if seen[next]&(1<<way) == 0 {
				seen[next] |= 1 << way
				first[next], queue = min(first[next], s.tick+1), append(queue, state{next, way, s.tick + 1})
			}
		}
	}
	return first
}

func (a *arena) lane(way int, c course, first []int) *world.MoveFacts {
	m, entry := a.p.mem, a.next[0][way]
	explore := func(enters func(cell, steps int) bool) (steps, reached []int) {
		steps = a.unreached()
		steps[0], steps[entry] = 0, 1
		reached = a.spread(steps, append(make([]int, 0, len(a.cells)), entry), enters)
		steps[0] = never
		return steps, reached
	}
	l := &world.MoveFacts{Aim: c.tile, Back: world.Dirs[way] == a.p.killers.heading.Back()}
	steps, reached := explore(nil)
	l.DeadEnd = len(reached) < mostRoom && !slices.ContainsFunc(reached[1:], func(cell int) bool {
		return slices.Contains(a.next[cell][:], 0) || a.p.bordersUnknown(a.cells[cell]) || c.tile == "" && slices.Contains(c.targets, cell)
	})
	for _, target := range c.targets {
		if steps[target] < never {
			nearer(&l.Goal, min(steps[target]+c.beyond, mostGoal), mostGoal)
		}
	}
	for _, k := range a.killers {
		far, last := a.toKiller(steps, k)
		if k.cell == entry {
			last = way
		}
		if a.catchable(k, far) {
			nearer(&l.Prey, far, preyRange)
		}
		coming := k.heading != last && !k.rooted
		if a.dangerous(k) && (nearer(&l.Threat, far, threatRange) || far == l.Threat && coming) {
			l.Killer, l.Coming, l.Still = k.kind, coming, k.rooted
		}
	}
	if first[entry] <= 1 {
		return l
	}
	steps, reached = explore(func(cell, steps int) bool { return steps < first[cell] })
	l.Room = min(len(reached), mostRoom)
	for _, cell := range reached {
		if effect := m.TileAt(a.cells[cell]).Grants; effect != "" && nearer(&l.Power, steps[cell], powerRange) {
			l.Effect = effect
		}
	}
	return l
}

// nearer keeps the least distance within a range, where zero is none yet.
func nearer(least *int, steps, within int) bool {
	if steps > within || *least != 0 && steps >= *least {
		return false
	}
	*least = steps
	return true
}
