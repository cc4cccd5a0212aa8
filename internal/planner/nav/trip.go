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
	blocked int // ticks behind somebody, since the last step forward
	waited  int // ticks, for somebody to move
	pushed  int // ticks at the door or gate ahead
	queued  int // ticks beside its end, for somebody to leave that

	// vacated is the cell beside somebody that the hero last gave up to them, or nil.
	vacated *world.Pos

	// lessons and seen are the terrain's lessons and the cells known when the path was made.
	lessons [2]int
	seen    int
	// braved are the traps on the path. If boarding is true, its last cell is a pad that is to carry the hero on.
	braved   []world.Pos
	boarding bool
	// hp is the hero's while it waits to heal, and healedAt the tick at which those last rose.
	hp, healedAt int
	// victimHP is that of the creature that the hero is breaking through, which blows in a row have not changed.
	victimHP, blows int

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
