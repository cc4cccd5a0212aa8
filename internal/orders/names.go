package orders

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// The subjects of the two kinds of condition.
const (
	Level skill.Target = "LEVEL"
	Sight skill.Target = "SIGHT"
)

// rating matches a last word that ends in a number, by which a game tells apart gear of one name.
var rating = regexp.MustCompile(`_[a-z]*\d+$`)

// vocabulary is the names that one hero knows.
type vocabulary struct {
	book      *world.Book
	state     *memory.State
	shortages []memory.Shortage
	rooms     []*memory.Room
}

// Names lists those that the hero knows, and that can follow a verb where it takes one of some kind. They are sorted.
func (r Reader) Names(verb world.Verb, kind skill.Target) []string {
	return slices.Compact(slices.Sorted(slices.Values(r.vocabulary().names(verb, kind))))
}

// names lists those that can follow a verb, where it takes one of some kind. They may repeat.
func (v vocabulary) names(verb world.Verb, kind skill.Target) []string {
	book := v.book
	switch kind {
	case skill.Item:
		return v.itemsFor(verb)
	case skill.Recipe:
		return book.RecipeNames
	case skill.Building:
		return world.Sorted(book.Builds)
	case skill.Tile:
		return keep(world.Sorted(book.Tiles), func(name string) bool { return len(book.Tiles[name].Restores) > 0 })
	case skill.Creature:
		return book.CreatureNames
	case skill.Milestone:
		return collect(book.Milestones, func(m world.Milestone) string { return m.ID })
	case skill.Direction:
		if book.Rooms {
			return collect(world.Compass[:], func(d world.Dir) string { return string(d) })
		}
		return collect(world.Dirs[:], func(d world.Dir) string { return string(d) })
	case skill.Player:
		return v.players()
	case skill.Somebody:
		return v.beings()
	case skill.Place:
		return slices.Concat(v.spots(), world.Sorted(book.Tiles), v.beings())
	case skill.Thing:
		return v.things(verb == world.Loot)
	case skill.Offer:
		return v.offers()
	case aVerb:
		return forbiddable()
	case Level:
		return slices.Concat(world.Sorted(v.state.Last.Stats), v.items(), []string{theBag, money, score})
	case Sight:
		return slices.Concat(v.beings(), world.Sorted(book.Tiles), []string{anyFoe, anyPlayer, world.KindPile, world.KindCorpse})
	}
	return nil
}

func (v vocabulary) items() []string {
	items := slices.Concat(v.book.ItemNames, v.state.Last.Bag.Names(), collect(v.shortages, func(s memory.Shortage) string { return s.Item }))
	for i := range v.state.Sightings {
		items = append(items, v.state.Sightings[i].Items.Names()...)
	}
	return items
}

func (v vocabulary) itemsFor(verb world.Verb) []string {
	switch verb {
	case world.Get:
		return append(v.items(), world.Sorted(v.book.Builds)...)
	case world.Gather:
		return world.Sorted(v.book.Yields)
	case world.Eat:
		return keep(v.items(), func(item string) bool { return len(v.book.Items[item].Restores) > 0 })
	case world.Sell:
		return append(v.items(), skill.SellLoot.Target)
	}
	return v.items()
}

// gearCalled finds the gear whose name is what was typed and then a rating, as "axe_dam4" is for "axe".
// What the hero carries comes first, and then the best.
func (v vocabulary) gearCalled(typed string) (string, bool) {
	found := keep(slices.Clone(v.book.ItemNames), func(name string) bool {
		plain := rating.ReplaceAllString(name, "")
		_, same := match(typed, []string{plain})
		return same && plain != name && v.book.Items[name].Slot != ""
	})
	if len(found) == 0 {
		return "", false
	}
	held := func(name string) int { return min(v.state.Last.Bag[name], 1) }
	worth := func(name string) int { return v.book.Items[name].Rating() }
	return slices.MaxFunc(found, func(a, b string) int { return cmp.Or(held(a)-held(b), worth(a)-worth(b)) }), true
}

// spots are the places that have names of their own.
func (v vocabulary) spots() []string {
	return slices.Concat([]string{nav.Start},
		collect(v.state.Marks, func(m memory.Mark) string { return m.Name }), collect(v.state.Areas, func(a memory.Area) string { return a.Name }),
		collect(v.rooms, func(r *memory.Room) string { return r.Name }))
}

func (v vocabulary) players() []string {
	return collect(v.state.Players, func(p memory.Player) string { return p.Name })
}

func (v vocabulary) beings() []string {
	return slices.Concat(v.players(), v.book.CreatureNames, collect(v.state.Sightings, func(s memory.Sighting) string {
		if s.Lying() {
			return ""
		}
		return s.Name
	}))
}

// things are the kinds, names and ids of what can be looted, or else spoken to.
func (v vocabulary) things(lying bool) []string {
	names := slices.Clone(v.book.CreatureNames)
	if lying {
		names = []string{world.KindCorpse, world.KindPile, memory.LostBag}
	}
	for i := range v.state.Sightings {
		if s := &v.state.Sightings[i]; s.Lying() == lying && s.Kind != world.KindHero {
			names = append(names, s.Name, s.ID)
		}
	}
	return keep(names, func(name string) bool { return name != "" })
}

func (v vocabulary) offers() (ids []string) {
	for i := range v.state.Sightings {
		s := &v.state.Sightings[i]
		ids = append(ids, collect(s.Offers, func(o world.Offer) string { return s.TradeGoal(o.ID).Target })...)
	}
	return ids
}

// match finds the name that was typed: as it is, or else in other letter case or with other gaps, or else in the other number.
func match(typed string, names []string) (string, bool) {
	if slices.Contains(names, typed) {
		return typed, true
	}
	words := world.Words(typed)
	for _, same := range [...]func(a, b string) bool{func(a, b string) bool { return a == b }, world.Alike} {
		if i := slices.IndexFunc(names, func(name string) bool { return slices.EqualFunc(words, world.Words(name), same) }); i >= 0 && len(words) > 0 {
			return names[i], true
		}
	}
	return "", false
}

// collect lists the names of some things, but for those that have none.
func collect[T any](things []T, nameOf func(T) string) (names []string) {
	for _, thing := range things {
		if name := nameOf(thing); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// keep may reuse names.
func keep(names []string, test func(string) bool) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !test(name) })
}

func isPosition(name string) bool { return position.MatchString(name) }

func lower(name string) string { return strings.ToLower(name) }
