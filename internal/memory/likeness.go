package memory

import (
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// sameStart is how much of two texts, in percent of the shorter, must agree for them to be one room's. The rest may be the weather.
const sameStart = 90

// hasProse reports whether a room has a view's. Where no exits are listed, the prose is made up as it goes, and only its first sentence is kept to.
func (r *Room) hasProse(view world.Room) bool {
	same, shorter := 0, min(len(r.Text), len(view.Text))
	for same < shorter && r.Text[same] == view.Text[same] {
		same++
	}
	return 100*same >= sameStart*shorter || !listsWays(view) && strings.Contains(r.Text[:same], ". ")
}

func listsWays(view world.Room) bool {
	return slices.ContainsFunc(view.Ways, func(w world.Way) bool { return !w.Hinted })
}

// looksLike reports whether a room has a view's title and prose, and its exits but for doors.
func (r *Room) looksLike(view world.Room) bool {
	if r.ServerID != "" && view.ID != "" {
		return r.ServerID == view.ID
	}
	return !r.Dark && !view.Dark && r.Title == view.Title && r.hasProse(view) && r.hasWays(view)
}

// mayBe is looksLike for a room that the hero expects to be in. Its prose may have changed, or its exits, or its light.
func (r *Room) mayBe(view world.Room) bool {
	if r.ServerID != "" && view.ID != "" {
		return r.ServerID == view.ID
	}
	return r.Dark || view.Dark || r.looksLike(view) || r.Title == view.Title && r.hasWays(view) && !r.hasOwnProse(view)
}

// hasOwnProse reports whether a view's prose is another room's, and not this one's at another hour.
func (r *Room) hasOwnProse(view world.Room) bool {
	return listsWays(view) && commonWords(r.Text, view.Text) < 50
}

// commonWords is the percentage of one text's words that another has.
func commonWords(a, b string) int {
	words, others := world.Words(a), world.Words(b)
	common := 0
	for _, word := range words {
		if slices.Contains(others, word) {
			common++
		}
	}
	return 100 * common / max(len(words), 1)
}

// hasWays reports whether a room has the exits that a view lists. A closed door may be missing from either, and so may an exit that is only a name.
func (r *Room) hasWays(view world.Room) bool {
	surprises := 0
	for _, w := range view.Ways {
		if !w.Hinted && w.Dir.Opposite() != "" && r.Way(w.Dir).Dir == "" && w.Dir != view.Via.Opposite() {
			surprises++
		}
	}
	for _, w := range r.Ways {
		seen := slices.ContainsFunc(view.Ways, func(v world.Way) bool { return v.Dir == w.Dir })
		if !seen && !w.Unlisted && !w.Door && w.Dir.Opposite() != "" {
			surprises++
		}
	}
	return surprises == 0
}

// asView is how a room would look if it were entered.
func (r *Room) asView() world.Room {
	view := world.Room{ID: r.ServerID, Title: r.Title, Text: r.Text, Dark: r.Dark}
	for _, w := range r.Ways {
		view.Ways = append(view.Ways, world.Way{Dir: w.Dir, Door: w.Door, Hinted: w.Unlisted})
	}
	return view
}
