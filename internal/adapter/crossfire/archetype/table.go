package archetype

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/world"
)

// Table is the game's account of what each picture is. A nil one knows nothing, and guesses.
type Table struct {
	// byFace has each face, and each stem.
	byFace map[string]*Nature
	// living has the creatures alone, since a statue or a spell may share a face with one.
	living map[string]*Nature
}

func newTable(things [][]entry) *Table {
	claims := map[string][]*Nature{}
	for _, parts := range things {
		head := parts[0]
		if head.is("invisible") {
			continue
		}
		// Some large things have one picture, and others a picture for each part.
		for i, part := range parts {
			face := part.face()
			if face == "" || slices.ContainsFunc(parts[:i], func(e entry) bool { return e.face() == face }) {
				continue
			}
			alike := slices.DeleteFunc(slices.Clone(parts), func(e entry) bool { return e.face() != face })
			n := natureOf(head, alike)
			claims[face] = append(claims[face], n)
			if stem := Stem(face); stem != face {
				claims[stem] = append(claims[stem], n)
			}
		}
	}
	markPlayers(claims)
	t := &Table{byFace: make(map[string]*Nature, len(claims)), living: map[string]*Nature{}}
	for face, natures := range claims {
		t.byFace[face] = commonest(face, natures)
		creatures := slices.DeleteFunc(natures, func(n *Nature) bool { return n.Role != Creature })
		if len(creatures) > 0 {
			t.living[face] = commonest(face, creatures)
		}
	}
	gradeNamesakes(t.byFace)
	return t
}

// markPlayers takes every creature for a player if a player can look like it. An archetype
// lists one facing, so without this a warrior who turns west would be the monster of that name.
func markPlayers(claims map[string][]*Nature) {
	for _, natures := range claims {
		if !slices.ContainsFunc(natures, func(n *Nature) bool { return n.Player }) {
			continue
		}
		for _, n := range natures {
			if n.Role == Creature {
				n.Player, n.Folk, n.Peaceable = true, true, true
			}
		}
	}
}

// commonest takes the side of most of the archetypes with a face, and of those the mildest and cheapest.
// Gear that the face is named after comes before an artefact that borrows it, which may have no price.
func commonest(face string, natures []*Nature) *Nature {
	borrows := func(n *Nature) int {
		if n.Gear.Slot != "" && n.object == Stem(face) {
			return 0
		}
		return 1
	}
	votes := func(n *Nature) (count int) {
		for _, other := range natures {
			if other.Role == n.Role && other.Fixture == n.Fixture && len(other.Blocked) == len(n.Blocked) && other.Peaceable == n.Peaceable {
				count++
			}
		}
		return count
	}
	return slices.MinFunc(natures, func(a, b *Nature) int {
		return cmp.Or(votes(b)-votes(a), borrows(a)-borrows(b), a.Exp-b.Exp, a.Value-b.Value)
	})
}

// Of is what a face is, when it is drawn in a layer. It is never nil.
func (t *Table) Of(face string, layer int) *Nature {
	stem := Stem(face)
	if t == nil {
		return Guess(stem, layer)
	}
	if n := cmp.Or(t.living[face], t.living[stem]); n != nil && layer >= LivingLayer {
		return n
	}
	if n := t.byFace[face]; n != nil {
		return n
	}
	n := t.byFace[stem]
	switch {
	case n == nil:
		return Guess(stem, layer)
	case n.Fixture == world.Gate:
		// Only a gate's first and last frames are any archetype's, so this one is moving.
		moving := *n
		moving.Blocked = []world.Pos{{}}
		return &moving
	}
	return n
}
