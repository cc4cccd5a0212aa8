package nav

import (
	"errors"
	"fmt"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

const (
	// nearEnough is how close counts as there, for a place that cannot be reached.
	nearEnough = 4
	// queuePatience is how many ticks the hero waits for somebody to leave the cell that it is bound for.
	queuePatience = 20

	// How many ticks a target is avoided for, by what went wrong on the way to it.
	afterCrowding  = 20 // and the hero's jitter
	afterStalling  = 150
	afterLooping   = 100
	behindSomebody = 30
	behindFoe      = 60
	behindSpared   = 900 // a foe that the owner has forbidden it to fight, which no weapon will shift
	behindToll     = 60  // a tile that takes an item to cross, which the hero may soon have
	behindTrap     = 200 // the hero may grow stronger
	behindWall     = 1500
)

// Walker takes the hero to a target, and gives up on one that cannot be reached.
type Walker struct {
	mem        *memory.Memory
	terrain    *Terrain
	distances  *Distances
	loops      *Loops
	bystanders *bystanders
	traffic    *Traffic
	jitter     int
	// baulked holds the creatures that the hero has given up waiting for, by id.
	baulked     cooldown.Table[string]
	obstruction Obstruction
	// weighed runs after a long way has been weighed against an Outfit.
	weighed cooldown.Timer
	// blockers holds the kinds of foe that have stood in the only way, and until when that matters.
	blockers map[string]int
}

// ToTile walks toward the nearest sites of a tile. The caller sees for itself when the hero is beside one.
// If the one that it was making for is gone, as when another hero takes a vein, things have changed.
func (w *Walker) ToTile(t *Trip, tile string) (world.Act, error) { return w.toTile(t, tile, true) }

// OntoTile walks onto a cell of a tile, other than the one that the hero is on.
func (w *Walker) OntoTile(t *Trip, tile string) (world.Act, error) {
	const briefly = 3
	here := w.mem.You.At
	if len(t.targets) > 0 && t.end == here {
		return world.Act{}, ErrDone
	}
	if len(t.targets) == 0 && w.terrain.Has(here, tile) {
		w.terrain.avoid(here, 0, briefly, unreachable)
	}
	return w.toTile(t, tile, false)
}

func (w *Walker) toTile(t *Trip, tile string, beside bool) (world.Act, error) {
	if len(t.targets) > 0 {
		if !w.terrain.Has(t.end, tile) {
			return world.Act{}, ErrChanged
		}
		return w.walk(t)
	}
	sites := w.distances.get().nearest(tile)
	if len(sites) == 0 {
		return world.Act{}, ErrChanged
	}
	// A* goes to whichever is nearest, so those that are more dangerous or doubtful than the best are left out.
	var targets []world.Pos
	for _, s := range sites {
		if s.Cost-s.Steps <= sites[0].Cost-sites[0].Steps {
			targets = append(targets, s.At)
		}
	}
	return w.to(t, beside, targets...)
}

// Approach walks toward a cell that is not yet in reach. It may be another on each tick, as when somebody moves.
func (w *Walker) Approach(t *Trip, at world.Pos) (world.Act, error) { return w.to(t, true, at) }

// ToPlace walks onto a cell, or as near to it as can be.
func (w *Walker) ToPlace(t *Trip, at world.Pos) (world.Act, error) {
	beside, dist := !w.terrain.hoped().free(at), w.mem.Dist(at)
	switch there := dist == 0 || dist == 1 && beside; {
	case there && len(w.mem.Ahead.Maybe) > 0:
		return wait, nil // A step in flight may yet fail.
	case there:
		return world.Act{}, ErrDone
	}
	act, err := w.to(t, beside, at)
	if err != nil && dist <= nearEnough {
		return world.Act{}, ErrDone
	}
	return act, err
}

// ToCell is ToPlace for a cell that is meant exactly. If it can be stood on, nowhere else will do,
// unless somebody stays on it for longer than the hero cares to wait.
func (w *Walker) ToCell(t *Trip, at world.Pos) (world.Act, error) {
	dist := w.mem.Dist(at)
	switch {
	case dist == 0, !w.mem.TileAt(at).Walk, w.mem.TileAt(at).Fixture != "", w.mem.Bounds().Barred(at):
		return w.ToPlace(t, at)
	case dist == 1 && w.terrain.Occupied(at) && t.queued < queuePatience:
		t.queued++
		return wait, nil
	case dist == 1 && !w.terrain.hoped().free(at):
		return world.Act{}, ErrDone
	}
	return w.to(t, !w.terrain.hoped().free(at), at)
}

// Abandon avoids for a while the end of a trip that has led the hero in circles.
func (w *Walker) Abandon(t *Trip) {
	if len(t.targets) > 0 {
		w.terrain.avoid(t.end, 2, afterLooping, t.flaw)
	}
}

// Forsake avoids for a long while the end of a trip, if it is near enough to be guarded by a foe that the hero is fleeing
// and may never fight. It reports whether it is.
func (w *Walker) Forsake(t *Trip) bool {
	const guarded, around = 14, 3
	if len(t.targets) == 0 || w.mem.Dist(t.end) > guarded {
		return false
	}
	w.terrain.avoid(t.end, around, behindSpared, t.flaw)
	return true
}

// Blockers lists, in order, the kinds of foe that have lately stood in the only way to somewhere.
func (w *Walker) Blockers() []string {
	return slices.DeleteFunc(world.Sorted(w.blockers), func(kind string) bool { return w.blockers[kind] <= w.mem.Now })
}

func (w *Walker) to(t *Trip, beside bool, targets ...world.Pos) (world.Act, error) {
	t.aim(beside, targets...)
	return w.walk(t)
}

// walk returns the next step of a trip that has not arrived. On an error its
// end is avoided for a while, so that the next plan looks elsewhere.
func (w *Walker) walk(t *Trip) (world.Act, error) {
	act, err := w.step(t)
	switch {
	case errors.Is(err, errNoWay):
		ticks, foe := w.diagnose(t)
		for _, at := range t.targets {
			w.terrain.cutOff(at, 0, ticks, t.flaw, nil)
		}
		if foe != "" {
			w.blockers[foe] = w.mem.Now + cooldown.Long
			return act, fmt.Errorf("%s %w", foe, errBars)
		}
	case errors.Is(err, errTooHurt):
		w.obstruct(w.trapOn(t.path))
		w.terrain.cutOff(t.end, 0, behindTrap, t.flaw, nil)
	case errors.Is(err, errInTheWay):
		w.terrain.cutOff(t.end, 1, afterCrowding+w.jitter, t.flaw, new(t.path[0]))
		w.loops.giveWay()
	case errors.Is(err, ErrNoProgress):
		w.terrain.cutOff(t.end, 3, afterStalling+w.jitter, t.flaw, nil)
	}
	return act, err
}
