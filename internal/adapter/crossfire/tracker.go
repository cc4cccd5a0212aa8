package crossfire

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

const (
	// A creature that is out of sight is looked for within trackRange cells, for trackTicks.
	trackRange, trackTicks = 3, 600
	mostTracks             = 512
	// idsPerTick is more creatures than a run meets in a tick, on average.
	idsPerTick = 8
)

// idSource gives each creature an id of its own. It outlives a connection.
type idSource struct{ last int }

func (s *idSource) next() string {
	s.last++
	return fmt.Sprint("c", s.last)
}

// skip passes over the ids that a run of some ticks may have used, since the hero remembers those.
func (s *idSource) skip(ticks int) { s.last = ticks * idsPerTick }

// track is one creature, as it was last seen.
type track struct {
	id     string
	face   *sight.Face
	at     world.Pos
	seenAt int
	// absence is the ticks between its last two sightings.
	absence int
	// facing is the way of its last step, which it took at the tick movedAt.
	facing  world.Dir
	movedAt int
	// conduct is hostility's to keep, and identity the peopleNamer's.
	conduct  conduct
	identity identity
}

// isPlayer goes by a creature's looks until its name is known.
func (t *track) isPlayer() bool { return t.identity.player || t.face.Player && t.identity.name == "" }

// mayBePlayer is also true of a townsperson who looks like one.
func (t *track) mayBePlayer() bool { return t.identity.player || t.face.Player }

// isPerson reports whether a creature is known to be a player or a townsperson.
func (t *track) isPerson() bool { return t.identity.player || t.face.KnownFolk() }

// tracker tells one creature from another on the hero's map. The server names nobody
// in view, so each is taken for the nearest with the same looks as a tick before.
type tracker struct {
	clock *clock
	ids   *idSource

	tracks    []*track
	updatedAt int
}

// update follows the creatures into a new scene, which is seen from a cell.
func (tr *tracker) update(scene *sight.Scene, hero world.Pos) {
	now := tr.clock.now()
	tr.updatedAt = now
	tr.tracks = slices.DeleteFunc(tr.tracks, func(t *track) bool { return now-t.seenAt > trackTicks })
	var unmatched []*track
	for offset, s := range scene.All {
		if s.Creature != nil && offset != (world.Pos{}) {
			unmatched = append(unmatched, &track{face: s.Creature, at: hero.Add(offset), seenAt: now})
		}
	}
	// Those who have not moved are matched first, and then the nearest.
	for reach := range trackRange + 1 {
		unmatched = tr.match(unmatched, reach)
	}
	for _, t := range unmatched {
		t.id = tr.ids.next()
		excess := max(len(tr.tracks)-mostTracks, 0)
		tr.tracks = append(tr.tracks[excess:], t)
	}
}

// match moves older tracks to the sightings that are within reach of them, and returns the other sightings.
func (tr *tracker) match(sightings []*track, reach int) (unmatched []*track) {
	for _, s := range sightings {
		i := slices.IndexFunc(tr.tracks, func(t *track) bool {
			return t.seenAt < s.seenAt && t.at.Sub(s.at).Span() <= reach && t.face.Name == s.face.Name
		})
		if i < 0 {
			unmatched = append(unmatched, s)
			continue
		}
		t := tr.tracks[i]
		if step := s.at.Sub(t.at); step != (world.Pos{}) {
			t.facing, t.movedAt = world.Pos{X: cmp.Compare(step.X, 0), Y: cmp.Compare(step.Y, 0)}.Heading(), s.seenAt
		}
		t.absence = s.seenAt - t.seenAt
		t.face, t.at, t.seenAt = s.face, s.at, s.seenAt
	}
	return unmatched
}

// inView lists the creatures of the latest scene, in the order that they were met.
func (tr *tracker) inView() []*track {
	return slices.DeleteFunc(slices.Clone(tr.tracks), func(t *track) bool { return t.seenAt != tr.updatedAt })
}

// around lists the creatures in view that are on a cell or beside it.
func (tr *tracker) around(at world.Pos) []*track {
	return slices.DeleteFunc(tr.inView(), func(t *track) bool { return t.at.Sub(at).Span() > 1 })
}

// find returns the creature in view with an id, or nil.
func (tr *tracker) find(id string) *track {
	for _, t := range tr.inView() {
		if t.id == id {
			return t
		}
	}
	return nil
}

// remembered returns the creature with an id, in view or not, or nil.
func (tr *tracker) remembered(id string) *track {
	if i := slices.IndexFunc(tr.tracks, func(t *track) bool { return t.id == id }); i >= 0 {
		return tr.tracks[i]
	}
	return nil
}

// player returns the one in view with a name, or nil.
func (tr *tracker) player(name string) *track {
	for _, t := range tr.inView() {
		if t.identity.player && t.identity.name == name {
			return t
		}
	}
	return nil
}

// remove forgets a creature, so that no other is taken for it.
func (tr *tracker) remove(gone *track) {
	tr.tracks = slices.DeleteFunc(tr.tracks, func(t *track) bool { return t == gone })
}

// reset forgets them all.
func (tr *tracker) reset() { tr.tracks = nil }

// playerCells lists where the players in view stand.
func (tr *tracker) playerCells() (cells []world.Pos) {
	for _, t := range tr.inView() {
		if t.isPlayer() {
			cells = append(cells, t.at)
		}
	}
	return cells
}
