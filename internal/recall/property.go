package recall

import (
	"fmt"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// namedStores leaves out the piles that were given or thrown away.
func (q *query) namedStores() []memory.Store {
	return filter(q.Stores, func(s memory.Store) bool { return s.Name != "" })
}

func stores(q *query) string {
	const most = 3
	all := q.namedStores()
	if len(all) == 0 {
		return "I have no stores."
	}
	var parts []string
	for _, s := range all[max(len(all)-most, 0):] {
		parts = append(parts, q.describeStore(s))
	}
	if len(all) > most {
		parts = append(parts, sentence("I have %d more", len(all)-most))
	}
	return join(parts...)
}

func (q *query) describeStore(s memory.Store) string {
	return sentence("My %s store, %s, holds %s", world.Spaced(s.Name), q.at(s.Place), items(s.Items))
}

// contents says what is in a store, or in the nearest chest, pile or corpse.
func contents(q *query) string {
	for _, s := range slices.Backward(q.namedStores()) {
		if q.is(s.Name) || q.is(s.Name+" store") || q.is(s.Name+" chest") {
			return q.describeStore(s)
		}
	}
	holders := filter(q.Sightings, func(s memory.Sighting) bool { return (s.Holder() || s.Lootable()) && q.is(s.Kind) })
	if s, ok := nearest(q, holders, placeOf); ok {
		return sentence("The %s %s, held %s %s", s.Kind, q.at(placeOf(s)), items(s.Items), q.ago(s.Seen))
	}
	return ""
}

func buildings(q *query) string {
	const most = 5
	var built []string
	for _, b := range slices.Backward(q.Buildings) {
		built = append(built, fmt.Sprintf("the %s at %v", world.Spaced(b.Tile), b.At))
	}
	if len(built) == 0 {
		return "I have built nothing."
	}
	return sentence("I have built %s", list(built, most))
}
