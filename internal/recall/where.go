package recall

import (
	"cmp"
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// whereIs looks for the subject among names, then among kinds, and then for whatever drops it.
func whereIs(q *query) string {
	if p := q.player(); p != nil {
		return q.whereIsPlayer(p)
	}
	if answer := q.whereIsNamed(); answer != "" {
		return answer
	}
	kinds := q.kinds()
	if len(kinds) == 0 {
		return q.stranger()
	}
	wanted := func(name string) bool { return slices.Contains(kinds, name) }
	if answer := join(q.stored(wanted), q.find(wanted)); answer != "" {
		return answer
	}
	for _, item := range kinds {
		for _, creature := range q.Book.Drops[item] {
			if found := q.find(func(name string) bool { return name == creature }); found != "" {
				return join(sentence("The %s drops %s", world.Spaced(creature), world.Spaced(item)), found)
			}
		}
	}
	if i := slices.IndexFunc(kinds, func(name string) bool { return q.You.Bag[name] > 0 }); i >= 0 {
		return sentence("I have %s in my bag, and know of no more", amount(q.You.Bag[kinds[i]], kinds[i]))
	}
	return join(sentence("I have not seen any %s", q.subject), q.recipe(kinds[0]))
}

// find goes from what is surest to what is only said.
func (q *query) find(wanted func(string) bool) string {
	if found := cmp.Or(q.ownBuilding(wanted), q.tile(wanted), q.thing(wanted), q.haunt(wanted)); found != "" {
		return found
	}
	return q.rumour(wanted)
}

// recipe says what an item is made of, or is empty.
func (q *query) recipe(item string) string {
	if len(q.Book.Makes[item]) == 0 {
		return ""
	}
	return sentence("It is made from %s", items(q.Book.Recipes[q.Book.Makes[item][0]].Needs))
}

// whereIsNamed answers for the places that have a name of their own.
func (q *query) whereIsNamed() string {
	for _, mark := range q.Marks {
		if q.is(mark.Name) {
			return sentence("My mark %s is %s", world.Spaced(mark.Name), q.at(mark.Place))
		}
	}
	for _, s := range q.namedStores() {
		if q.is(s.Name + " store") {
			return q.describeStore(s)
		}
	}
	if q.is("start") || q.is("spawn") {
		return sentence("I started %s", q.at(*q.Start))
	}
	if s := q.Sighting(memory.LostBag); s != nil && (q.is("corpse") || q.is("body") || q.is("lost bag")) {
		return sentence("I lost my bag %s", q.at(placeOf(*s)))
	}
	for _, r := range q.Rooms.All {
		if memory.RoomName(q.subject) == r.Name || slices.ContainsFunc(slices.Concat(r.Features, world.Sorted(r.Wares)), q.is) {
			return sentence("I know of that %s, and go:%s leads there", q.at(world.Place{Area: r.ID}), r.Exact())
		}
	}
	for _, a := range q.Areas {
		if !q.is(a.Name) {
			continue
		}
		if a.ID == q.You.Area {
			return place(q)
		}
		ways := filter(q.Links, func(l memory.Link) bool { return l.To.Area == a.ID })
		if l, ok := nearest(q, ways, func(l memory.Link) world.Place { return l.From }); ok {
			return sentence("The way to %s is %s", world.Spaced(a.Name), q.at(l.From))
		}
	}
	return ""
}

// kinds lists the tiles, creatures and items that the subject may mean, with the tiles that give those items.
func (q *query) kinds() []string {
	b := q.Book
	kinds := q.among(slices.Concat(world.Sorted(b.Tiles), b.CreatureNames, b.ItemNames, []string{world.KindPile, world.KindCorpse, world.KindChest}))
	kinds = append(kinds, q.restoring()...)
	for _, name := range slices.Clone(kinds) {
		kinds = append(kinds, b.Yields[name]...)
	}
	for _, k := range b.Kinds {
		if memory.Names(k.Label, q.subject) || slices.ContainsFunc(k.Restores.Names(), q.is) {
			kinds = append(kinds, k.Name)
		}
	}
	for _, s := range q.Sightings {
		if s.Name != "" && memory.Names(s.Name, q.subject) {
			kinds = append(kinds, s.Name)
		}
	}
	// An item that must be made has no place, but the ore that shares its name has.
	if !slices.ContainsFunc(kinds, func(name string) bool { return !b.IsItem(name) || len(b.Drops[name]) > 0 }) {
		kinds = append(kinds, filter(world.Sorted(b.Tiles), func(tile string) bool { return memory.Names(tile, q.subject) })...)
	}
	return kinds
}

func (q *query) stored(wanted func(string) bool) string {
	holding := filter(q.namedStores(), func(s memory.Store) bool { return slices.ContainsFunc(s.Items.Names(), wanted) })
	if s, ok := nearest(q, holding, func(s memory.Store) world.Place { return s.Place }); ok {
		return q.describeStore(s)
	}
	return ""
}

func (q *query) ownBuilding(wanted func(string) bool) string {
	built := filter(q.Buildings, func(b memory.Building) bool { return wanted(b.Tile) })
	if b, ok := nearest(q, built, func(b memory.Building) world.Place { return b.Place }); ok {
		return sentence("My %s is %s", world.Spaced(b.Tile), q.at(b.Place))
	}
	return ""
}

// tile finds the nearest cell on this map, and only failing that reads the cells of the others.
func (q *query) tile(wanted func(string) bool) string {
	var ids []world.TileID
	for id, k := range q.Book.Kinds {
		if wanted(k.Name) {
			ids = append(ids, world.TileID(id))
		}
	}
	best, found := world.Place{Area: q.You.Area}, world.Unknown
	for chunk := range q.Cells.Chunks() {
		if !slices.ContainsFunc(ids, chunk.MayHold) {
			continue
		}
		for i, id := range &chunk.Tiles {
			if slices.Contains(ids, id) && (found == world.Unknown || q.Dist(chunk.Pos(i)) < q.Dist(best.At)) {
				best.At, found = chunk.Pos(i), id
			}
		}
	}
	if found == world.Unknown && len(ids) > 0 && q.Book.Traits.Exits {
		for p, id := range q.Cells.All {
			if slices.Contains(ids, id) {
				best, found = p, id
				break
			}
		}
	}
	if found == world.Unknown {
		return ""
	}
	k := q.Book.Kinds[found]
	return sentence("The nearest %s that I have seen is %s", cmp.Or(k.Label, world.Spaced(k.Name)), q.at(best))
}

// thing finds a creature, or an item that lies somewhere.
func (q *query) thing(wanted func(string) bool) string {
	seen := filter(q.Sightings, func(s memory.Sighting) bool {
		return !s.Lost && (wanted(s.Kind) || s.Name != "" && wanted(s.Name) || slices.ContainsFunc(s.Items.Names(), wanted) && !q.Property().Stored(&s))
	})
	s, ok := nearest(q, seen, placeOf)
	if !ok {
		return ""
	}
	what := "the " + world.Spaced(s.Kind)
	if s.Items.Total() > 0 {
		what += " with " + items(s.Items)
	} else if s.Name != "" && !memory.Names(s.Name, s.Kind) {
		what = s.Name + " " + what
	}
	if s.Seen == q.Now {
		return sentence("I can see %s %s", what, q.at(placeOf(s)))
	}
	return sentence("I saw %s %s, %s", what, q.ago(s.Seen), q.at(placeOf(s)))
}

func (q *query) haunt(wanted func(string) bool) string {
	haunts := filter(q.Haunts, func(h memory.Haunt) bool { return wanted(h.Subject) })
	if h, ok := nearest(q, haunts, func(h memory.Haunt) world.Place { return h.Place }); ok {
		return sentence("I know of no %s now, but once saw one %s", world.Spaced(h.Subject), q.at(h.Place))
	}
	return ""
}

func (q *query) rumour(wanted func(string) bool) string {
	for _, r := range slices.Backward(q.Hearsay().Believed()) {
		if wanted(r.Subject) {
			q.hearsay = true
			return sentence("I have not seen any, but %s spoke of %s to the %s of %v. My guess is %s",
				cmp.Or(r.By, "somebody"), world.Spaced(r.Subject), r.Way.Way(), r.From.At, q.at(world.Place{Area: r.From.Area, At: r.Guess()}))
		}
	}
	return ""
}

// inSight counts the creatures and piles in view, and names the players.
func inSight(q *query) string {
	var seen []string
	kinds := world.Bag{}
	for _, t := range q.Things {
		if t.Kind == world.KindHero && t.Name != "" {
			seen = append(seen, t.Name)
		} else {
			kinds[t.Kind]++
		}
	}
	for _, kind := range kinds.Names() {
		seen = append(seen, amount(kinds[kind], kind))
	}
	var tiles []string
	for _, row := range q.View.Rows {
		for _, glyph := range row {
			if k := &q.Book.Kinds[q.Book.Glyph(glyph)]; k.Notable && !slices.Contains(tiles, world.Spaced(k.Name)) {
				tiles = append(tiles, world.Spaced(k.Name))
			}
		}
	}
	if len(seen)+len(tiles) == 0 {
		return "I can see nothing of note."
	}
	return sentence("I can see %s", list(append(seen, tiles...), mostListed))
}

func placeOf(s memory.Sighting) world.Place { return world.Place{Area: s.Area, At: s.At} }

// nearest picks the one whose place is fewest steps from the hero. Those on other maps come last.
func nearest[T any](q *query, all []T, place func(T) world.Place) (best T, ok bool) {
	if len(all) == 0 {
		return best, false
	}
	steps := func(v T) int {
		if p := place(v); p.Area == q.You.Area {
			return q.Dist(p.At)
		}
		return math.MaxInt
	}
	return slices.MinFunc(all, func(a, b T) int { return cmp.Compare(steps(a), steps(b)) }), true
}
