package recall

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

func bag(q *query) string {
	if q.You.Bag.Total() == 0 {
		return "My bag is empty."
	}
	room := ""
	if q.You.Capacity > 0 && q.You.Room() <= 0 {
		room = "My bag is full."
	} else if q.You.Capacity > 0 {
		room = sentence("There is room for %d more", q.You.Room())
	}
	return join(sentence("I have %s", items(q.You.Bag)), room)
}

func worn(q *query) string {
	if len(q.You.Worn) == 0 {
		return "I have nothing equipped."
	}
	return sentence("I have equipped %s", world.Spaced(list(q.You.Worn, mostListed)))
}

// count says how many there are of an item, in the bag and in the stores.
func count(q *query) string {
	known := slices.Concat(q.Book.ItemNames, q.You.Bag.Names())
	names := q.among(known)
	if len(names) == 0 || q.is("money") && q.You.Money > 0 {
		return stat(q)
	}
	carried, stored := world.Bag{}, world.Bag{}
	for _, name := range names {
		carried[name], stored[name] = q.You.Bag[name], 0
		for _, s := range q.namedStores() {
			stored[name] += s.Items[name]
		}
	}
	have := sentence("I have %s", items(carried))
	if carried.Total() == 0 {
		have = sentence("I have no %s", q.subject)
	}
	if stored.Total() > 0 {
		return join(have, sentence("My stores hold %s", items(stored)))
	}
	return have
}

func stat(q *query) string {
	if q.is("money") && q.Shopping().KnowsShops() || (q.is("money") || q.is("gold")) && q.You.Money > 0 {
		return sentence("I have %d to spend", q.You.Money)
	}
	if (q.is("life") || q.is("lives")) && q.You.Lives > 0 {
		return sentence("Lives left: %d", q.You.Lives)
	}
	for _, name := range world.Sorted(q.You.Stats) {
		if !q.is(name) {
			continue
		}
		level, carried := q.You.Stats[name], world.Bag{}
		for _, item := range q.restoring() {
			carried[item] = q.You.Bag[item]
		}
		return sentence("My %s is %d of %d, and I carry %s for it", world.Spaced(name), level.Now, level.Most, items(carried))
	}
	return ""
}

func health(q *query) string {
	var stats []string
	for _, name := range world.Sorted(q.You.Stats) {
		s := q.You.Stats[name]
		if name == world.HP {
			stats = slices.Insert(stats, 0, fmt.Sprintf("%d of %d hit points", s.Now, s.Most))
		} else {
			stats = append(stats, fmt.Sprintf("%d of %d %s", s.Now, s.Most, world.Spaced(name)))
		}
	}
	if len(stats) == 0 {
		return join("I am alive.", sentence("Lives left: %d", max(q.You.Lives, 1)))
	}
	return sentence("I have %s", list(stats, mostListed))
}

func place(q *query) string {
	if q.Book.Rooms {
		return sentence("I am in %s", q.mapName(q.You.Area))
	}
	here := "I am at " + q.You.At.String()
	if q.You.Area != "" {
		here += " in " + q.mapName(q.You.Area)
	}
	switch offset := q.Book.Wrap.Delta(q.Start.At, q.You.At); {
	case q.Start.Area != q.You.Area:
		return sentence("%s", here)
	case offset.Len() == 0:
		return sentence("%s, where I started", here)
	default:
		return sentence("%s, %s %s of the start", here, plural(offset.Len(), "step"), offset.Way())
	}
}

func score(q *query) string { return sentence("My score is %d", q.You.Score) }

func deaths(q *query) string {
	if q.Deaths == 0 {
		return "I have not died."
	}
	died := sentence("I have died %s", plural(q.Deaths, "time"))
	if e, ok := q.lastDeath(); ok {
		return join(died, sentence("The last was %s: %s", q.ago(e.Last), world.Line(e.Text, world.MaxSay/2)))
	}
	return died
}

func (q *query) lastDeath() (memory.Event, bool) {
	for _, e := range slices.Backward(q.Events) {
		if e.Kind == world.EventDied {
			return e, true
		}
	}
	return memory.Event{}, false
}

func milestones(q *query) string {
	all, left := len(q.Book.Milestones), q.Unreached()
	switch {
	case all == 0:
		return "This game has no milestones."
	case len(left) == 0:
		return "I have reached every milestone."
	}
	return join(sentence("I have reached %d of %s", all-len(left), plural(all, "milestone")),
		sentence("The next is: %s", cmp.Or(left[0].Text, world.Spaced(left[0].ID))))
}

func shortages(q *query) string {
	const most = 4
	var lacks, named []string
	for _, s := range slices.Backward(q.Shortages) {
		if missing := s.Needs - q.You.Bag[s.Item]; s.MadeGood == nil && missing > 0 && !slices.Contains(named, s.Item) {
			lacks, named = append(lacks, amount(missing, s.Item)+" for "+s.For), append(named, s.Item)
		}
	}
	if len(lacks) == 0 {
		return "I am short of nothing."
	}
	return sentence("I am short of %s", list(lacks, most))
}

func daylight(q *query) string {
	const farOff = 1 << 20
	toDay, sure := q.Sky.TicksToDay()
	switch {
	case !q.Darkens && !q.Book.Traits.Nights:
		return "I have seen no night here."
	case q.Sky.Night() && sure:
		return sentence("It is night, for about %s more", plural(toDay, "tick"))
	case q.Sky.Night():
		return "It is night, and I do not know for how long."
	case q.Sky.TicksToNight() < farOff:
		return sentence("It is %s, and night is about %s off", cmp.Or(q.Sky.Twilight(), "day"), plural(q.Sky.TicksToNight(), "tick"))
	}
	return "It is day."
}
