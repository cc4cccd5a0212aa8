package nav

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// Trip is the state of one walk, to the nearest of some targets. The zero Trip is ready.
type Trip struct {
	targets []world.Pos
	// beside means that it ends next to a target, and not on one.
	beside bool
	// flaw is what a target is avoided as, if it cannot be reached.
	flaw flaw
	path []world.Pos
	// end is the target that the path leads to.
	end world.Pos

	danger  int // that the path was made for
	cells   int // known when progress was last made
	closest int // the shortest that the path has been
	stalled int // steps since progress was last made
	waited  int // ticks, for somebody to move
	pushed  int // ticks at the door or gate ahead
	queued  int // ticks beside its end, for somebody to leave that

	// vacated is the cell beside somebody that the hero last gave up to them, or nil.
	vacated *world.Pos

	// tried is true once the fixture at its end has been worked, which was at triedAt.
	tried   bool
	triedAt int
	// guessed is true while an exit has been applied that may instead need a step onto it, and treading once that is being tried.
	guessed, treading bool
}

// Route is the path ahead, and the cell that it is for. The path is never changed in place.
func (t *Trip) Route() (path []world.Pos, end world.Pos, ok bool) {
	return t.path, t.end, len(t.targets) > 0
}

// Stop ends the trip beside the cell that the hero is now working on.
func (t *Trip) Stop(at world.Pos) { *t = Trip{targets: []world.Pos{at}, beside: true, end: at} }

// aim points the trip at targets, and keeps its path if that still serves.
func (t *Trip) aim(beside bool, targets ...world.Pos) {
	if t.beside != beside || !slices.Contains(targets, t.end) {
		t.path = nil
	}
	t.targets, t.beside = targets, beside
}

// ahead is the next n cells of the path, or as many as are left.
func (t *Trip) ahead(n int) []world.Pos { return t.path[:min(len(t.path), n)] }
