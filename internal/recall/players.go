package recall

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

func company(q *query) string {
	const most = 4
	var here []string
	for _, p := range q.lastMetFirst() {
		if q.Sees(&p) {
			here = append(here, p.Name+" ("+q.at(*p.Place)+")")
		}
	}
	if len(here) > 0 {
		return sentence("I can see %s", list(here, most))
	}
	if met := q.lastMetFirst(); len(met) > 0 {
		return join("No other player is in sight.", q.whereIsPlayer(&met[0]))
	}
	return "No other player is in sight."
}

func acquaintances(q *query) string {
	var names []string
	for _, p := range q.lastMetFirst() {
		names = append(names, p.Name)
	}
	if len(names) == 0 {
		return "I have met no other player."
	}
	return sentence("I have met %s", list(names, mostListed))
}

func (q *query) lastMetFirst() []memory.Player {
	return slices.SortedStableFunc(slices.Values(q.Players), func(a, b memory.Player) int { return b.Seen - a.Seen })
}

func (q *query) whereIsPlayer(p *memory.Player) string {
	switch {
	case p.Place == nil:
		return sentence("I have not seen %s", p.Name)
	case q.Sees(p):
		return sentence("%s is %s", p.Name, q.at(*p.Place))
	}
	return sentence("I last saw %s %s, %s", p.Name, q.ago(p.Seen), q.at(*p.Place))
}

// said repeats the last words of a player, or of a creature that the latest events still hold.
func said(q *query) string {
	const longest = 150
	quote := func(name string, tick int, words string) string {
		q.hearsay = true
		return name + " said " + q.ago(tick) + `: "` + world.Line(words, longest) + `"`
	}
	if p := q.player(); p != nil && p.Said != "" {
		return quote(p.Name, p.Spoke, p.Said)
	}
	for _, e := range slices.Backward(q.Events) {
		from := q.Sighting(e.From)
		if e.Kind == world.EventSpeech && (memory.Names(e.Name, q.subject) || from != nil && q.is(from.Kind)) {
			return quote(e.Name, e.Last, e.Text)
		}
	}
	if p := q.player(); p != nil {
		return sentence("I have heard nothing from %s", p.Name)
	}
	if len(q.among(q.Book.CreatureNames)) > 0 {
		return sentence("I remember nothing that any %s said", q.subject)
	}
	return q.stranger()
}

func received(q *query) string {
	if p := q.player(); p != nil {
		return sentence("%s has given me %s", p.Name, items(p.Gave))
	}
	return q.stranger()
}

func given(q *query) string {
	if p := q.player(); p != nil {
		return sentence("I have given %s %s", p.Name, items(p.Got))
	}
	return q.stranger()
}
