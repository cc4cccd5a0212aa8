package memory

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// surveyRooms is how many rooms around the hero are laid out, to see which of them a step would reach.
const surveyRooms = 150

// twins lists the rooms that look like a view.
func (rs *Rooms) twins(view world.Room) (alike []*Room) {
	for _, r := range rs.All {
		if r.looksLike(view) {
			alike = append(alike, r)
		}
	}
	return alike
}

// isChanged reports whether a view is of a room whose exits have changed, as when a secret door has been opened. No other room may have its title.
func (rs *Rooms) isChanged(r *Room, view world.Room) bool {
	return r.ServerID == "" && r.Title == view.Title && !slices.ContainsFunc(rs.All, func(other *Room) bool { return other != r && other.Title == r.Title }) &&
		r.hasProse(view) != r.hasWays(view)
}

// link files a way that has been walked, and guesses that the opposite one leads back.
func (rs *Rooms) link(from string, via world.Dir, to string) {
	rs.change(from, func(r *Room) { r.changeWay(via, func(w *Way) { w.To, w.Back, w.Refusals, w.RefusedAt = to, "", 0, 0 }) })
	back := via.Opposite()
	room := rs.Get(to)
	if old := room.Way(back); back != "" && old.Leads() == "" && old.Refusals == 0 && (old.Dir != "" || !listsWays(room.asView())) {
		rs.change(to, func(r *Room) { r.changeWay(back, func(w *Way) { w.Back = from }) })
	}
}

func (rs *Rooms) namesakes(r *Room) (n int) {
	for _, other := range rs.All {
		if other.Title == r.Title {
			n++
		}
	}
	return n
}

// offsets are where a step leads, as a plan of the rooms would have it.
var offsets = map[world.Dir][3]int{
	world.North: {0, -1}, world.South: {0, 1}, world.East: {1, 0}, world.West: {-1, 0}, world.Up: {0, 0, 1}, world.Down: {0, 0, -1},
	"northeast": {1, -1}, "northwest": {-1, -1}, "southeast": {1, 1}, "southwest": {-1, 1},
}

// survey lays out the rooms around one, as if every way of the compass were of one length.
func (rs *Rooms) survey(from *Room) map[string][3]int {
	layout := map[string][3]int{from.ID: {}}
	for queue := []*Room{from}; len(queue) > 0 && len(layout) < surveyRooms; queue = queue[1:] {
		at := layout[queue[0].ID]
		for _, w := range queue[0].Ways {
			step, isStep := offsets[w.Dir]
			if _, placed := layout[w.Leads()]; isStep && !placed && rs.Get(w.Leads()) != nil {
				layout[w.Leads()] = [3]int{at[0] + step[0], at[1] + step[1], at[2] + step[2]}
				queue = append(queue, rs.Get(w.Leads()))
			}
		}
	}
	return layout
}

// areOne reports whether two rooms are the only two that look so, and nothing that has been walked tells them apart.
func (rs *Rooms) areOne(a, b *Room) bool {
	if alike := rs.twins(a.asView()); a == b || len(alike) != 2 || !slices.Contains(alike, b) {
		return false
	}
	return !slices.ContainsFunc(a.Ways, func(w Way) bool {
		to, other := rs.Get(w.To), rs.Get(b.Way(w.Dir).To)
		return w.Leads() == b.ID || to != nil && other != nil && to.Title != other.Title
	})
}
