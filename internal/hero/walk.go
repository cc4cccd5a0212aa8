package hero

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/world"
)

// lostTicks is how long a walk to a cell may bring the hero no nearer, with no known way there, before the owner is told.
const lostTicks = 30

// walk follows a goal that takes the hero to a cell which the owner has named, and tells them what comes of it.
//
// A route hopes that unseen ground is open, so it would lead right round the world in search of a way to a cell outside.
// A click is not worth that, and is given up. An order is, and the owner is only told that the search goes on.
type walk struct {
	mem      *memory.Memory
	grid     planner.Map
	agenda   *agenda
	journal  *journal
	controls *controls

	// goal is nil if there is none to follow.
	goal *activeGoal
	to   world.Pos
	// nearest is the least that the distance has been, and lost counts the ticks of searching since.
	nearest, lost int
}

// start sends the hero to a cell that the owner has picked on the map.
func (w *walk) start(to world.Pos) {
	w.agenda.abandon("the user sent the hero elsewhere")
	o := world.Option{Goal: world.Goal{Verb: world.Go, Target: to.String(), Count: 1}}
	w.agenda.setGoal(w.journal.decideGoal(byUser, o, o))
	w.follow(w.agenda.goal, to)
}

func (w *walk) follow(g *activeGoal, to world.Pos) {
	w.goal, w.to, w.nearest, w.lost = g, to, math.MaxInt, 0
}

// underWay reports whether the hero is on its way to a cell that was picked on the map.
func (w *walk) underWay() bool { return w.goal != nil && w.goal == w.agenda.goal && !w.goal.ordered() }

// cancel is for when the user takes the hero in hand. Whatever goal is left will be planned again.
func (w *walk) cancel() {
	if w.underWay() {
		w.agenda.end(w.goal, memory.Replaced, "the user stopped it")
	}
	w.agenda.replan()
}

// observe takes in a frame.
func (w *walk) observe() {
	if g := w.agenda.goal; g != w.goal {
		w.conclude()
		if g != nil && g.ordered() && g.Verb == world.Go {
			if to, isCell := w.grid.Locate(g.Target); isCell && to.Area == w.mem.You.Area && w.mem.Cells.At(to.At) == world.Unknown {
				w.follow(g, to.At)
			}
		}
	}
	if w.goal == nil || w.goal != w.agenda.active() || w.controls.mode != ModePlaying && !w.underWay() {
		return
	}
	if dist := w.mem.Dist(w.to); dist < w.nearest {
		w.nearest, w.lost = dist, min(w.lost, 0)
	} else if w.searching() {
		w.lost++
	}
	switch {
	case w.lost < lostTicks:
	case w.goal.ordered():
		w.mem.Report(memory.MessageTrouble, fmt.Sprintf("I have found no way to %s yet, and am still looking.", w.to))
		w.lost = math.MinInt
	default:
		w.agenda.fail(w.goal, errNoWay)
		w.conclude()
	}
}

var errNoWay = errors.New("it found no way there")

// searching reports whether the route is only a hope, since some of it has not been seen or it stops short.
func (w *walk) searching() bool {
	path, _, _ := w.goal.runner.Route()
	unseen := func(at world.Pos) bool { return w.mem.Cells.At(at) == world.Unknown }
	return len(path) > 0 && (w.mem.Book.Wrap.Dist(path[len(path)-1], w.to) > 1 || slices.ContainsFunc(path, unseen))
}

// conclude tells the owner how a walk that they picked has ended, unless it was they who ended it or it went as they would expect.
func (w *walk) conclude() {
	g := w.goal
	w.goal = nil
	if g == nil || g.ordered() {
		return
	}
	i := slices.IndexFunc(w.mem.Goals, func(a memory.Action) bool { return a.ID == g.row })
	switch {
	case i < 0:
	case w.mem.Goals[i].Outcome == memory.Failed:
		text := fmt.Sprintf("I found no way to %s.", w.to)
		if why := w.mem.Goals[i].Why; why != errNoWay.Error() {
			text = fmt.Sprintf("I found no way to %s: %s.", w.to, why)
		}
		w.controls.respond(true, "%s", text)
		w.mem.Converse(memory.MessageTrouble, "", text)
	case w.mem.Goals[i].Outcome == memory.Done && w.nearest > 2:
		w.controls.respond(true, "I found no way to %s, and came as near as I could.", w.to)
	}
}
