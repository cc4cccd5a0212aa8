package crossfire

import (
	"github.com/errant/errant/internal/world"
)

// mostNotes bounds each sort of note.
const mostNotes = 1 << 14

// mapNotes is what has been learnt of places that their pictures do not show. It outlives a connection.
type mapNotes struct {
	// labels has the name of each exit, by its north-west cell. It is empty for one that was looked at in vain.
	labels map[world.Place]string
	// disguises has the cells that are not what they look like.
	disguises map[world.Place]world.Fixture
	// departures has the cells from which a step has taken the hero to a new map.
	departures map[world.Place]bool
}

func newMapNotes() *mapNotes {
	return &mapNotes{labels: map[world.Place]string{}, disguises: map[world.Place]world.Fixture{}, departures: map[world.Place]bool{}}
}

func (n *mapNotes) label(corner world.Place) string { return n.labels[corner] }

// wantsLabel reports whether an exit has yet to be labelled, and there is room to.
func (n *mapNotes) wantsLabel(corner world.Place) bool {
	_, labelled := n.labels[corner]
	return !labelled && len(n.labels) < mostNotes
}

func (n *mapNotes) setLabel(corner world.Place, name string) {
	if len(n.labels) < mostNotes {
		n.labels[corner] = name
	}
}

// hidden is the fixture that a cell is and does not look like, if any.
func (n *mapNotes) hidden(place world.Place) world.Fixture { return n.disguises[place] }

// unmask notes that a cell is a fixture that it does not look like.
func (n *mapNotes) unmask(place world.Place, as world.Fixture) {
	if len(n.disguises) < mostNotes {
		n.disguises[place] = as
	}
}

// depart notes that a step onto a cell has led to a new map.
func (n *mapNotes) depart(place world.Place) {
	if len(n.departures) < mostNotes {
		n.departures[place] = true
	}
}

// hasLedAway reports whether a step onto a cell has ever done that.
func (n *mapNotes) hasLedAway(place world.Place) bool { return n.departures[place] }

// walkThrough forgets a hidden door, which is gone once it can be walked on.
func (n *mapNotes) walkThrough(place world.Place) {
	if n.disguises[place] == world.Door {
		delete(n.disguises, place)
	}
}
