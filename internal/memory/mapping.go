package memory

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/errant/errant/internal/world"
)

// mapper works out which room the hero is in, where the game gives no ids and many rooms look alike.
//
// A room is known by its looks and by the way that it was reached. A way that has been walked leads where it did before.
// A new way leads to a known room if that looks right and the map has a place for it there. Either guess can be wrong,
// and shows itself to be when a known way leads somewhere else: then the room is split in two, or two are made one.
type mapper struct{ m *Memory }

func (m *Memory) mapper() mapper { return mapper{m} }

// mostAlike ends the splitting in a maze that has no fixed shape.
const mostAlike = 64

// trail is the latest move that is known to have followed an exit.
type trail struct {
	from string
	via  world.Dir
}

func (t trail) String() string { return t.from + " " + string(t.via) }

// locate files the room of a frame, and returns its id.
func (mp mapper) locate(f world.Frame) string {
	m := mp.m
	view, from := *f.Room, m.Here()
	if from != nil && view.Visit == m.visit {
		mp.revise(from.ID, f, false)
		return from.ID
	}
	m.visit = view.Visit
	var id string
	switch {
	case view.Via == world.Home:
		id = mp.relocate(view, m.Rooms.Get(m.Home), true)
		m.Home, m.trail = id, trail{}
	case from == nil || view.Via == "":
		id, m.trail = mp.relocate(view, from, !m.started), trail{}
	default:
		id = mp.follow(from, view)
	}
	mp.revise(id, f, true)
	return id
}

// relocate finds the hero after it has been moved by no known way. It is likeliest beside where it was, or there still if it may not have moved.
func (mp mapper) relocate(view world.Room, near *Room, stayed bool) string {
	alike := mp.m.Rooms.twins(view)
	if near != nil && stayed && near.mayBe(view) && near.Dark == view.Dark {
		return near.ID
	}
	if near != nil {
		for _, w := range near.Ways {
			if r := mp.m.Rooms.Get(w.Leads()); r != nil && (slices.Contains(alike, r) || r.Dark && view.Dark) {
				return r.ID
			}
		}
	}
	if len(alike) == 0 {
		return mp.addRoom(view, trail{})
	}
	return slices.MaxFunc(alike, func(a, b *Room) int { return a.Seen - b.Seen }).ID
}

// follow finds the room that a way has led to, and files the link.
func (mp mapper) follow(from *Room, view world.Room) string {
	m := mp.m
	via := view.Via
	if walked := m.Rooms.Get(from.Way(via).To); walked != nil && !walked.mayBe(view) && !m.Rooms.isChanged(walked, view) {
		from = mp.mend(from, view)
	}
	to := m.Rooms.Get(from.Way(via).Leads())
	if to == nil || !to.mayBe(view) && !m.Rooms.isChanged(to, view) || from.Way(via).To == "" && to.Dark != view.Dark {
		from, to = mp.identify(from, view)
	}
	m.trail = trail{from.ID, via}
	var id string
	if to != nil {
		id = to.ID
	} else {
		id = mp.addRoom(view, m.trail)
	}
	m.Rooms.link(from.ID, via, id)
	return id
}

// identify picks the known room that a new way has led to, or nil for one that is new. If that shows the room before to be one
// that the map has twice, it joins the two, and returns the one that is kept.
func (mp mapper) identify(from *Room, view world.Room) (kept, to *Room) {
	m := mp.m
	alike, back := m.Rooms.twins(view), view.Via.Opposite()
	if len(alike) == 0 {
		return from, nil
	}
	// A game that names its exits is written room by room, and repeats none.
	named := slices.ContainsFunc(view.Ways, func(w world.Way) bool { return w.Dir.Opposite() == "" }) && !slices.Contains(alike, from)
	if view.ID != "" || named {
		return from, alike[0]
	}
	layout := m.Rooms.survey(from)
	for _, r := range alike {
		at, placed := layout[r.ID]
		if way := r.Way(back); r != from && (way.To == from.ID || placed && at == offsets[view.Via] && way.To == "") {
			return from, r
		}
	}
	if len(alike) >= mostAlike {
		return from, alike[len(alike)-1]
	} else if len(alike) > 1 || alike[0] == from {
		return from, nil
	}
	only := alike[0]
	other := m.Rooms.Get(only.Way(back).Leads())
	_, placed := layout[only.ID]
	switch {
	case other == nil && (!placed || back == "" || only.Way(back).Dir == "" || m.Rooms.namesakes(only) == 1 && only.Title != from.Title):
		return from, only
	case other != nil && m.Rooms.namesakes(only) == 1 && m.Rooms.areOne(from, other):
		return mp.join(from, other), m.Rooms.Get(only.ID)
	}
	return from, nil
}

// join makes two rooms one, which keeps the id of the one that was found first.
func (mp mapper) join(a, b *Room) *Room {
	m := mp.m
	if m.Rooms.index[a.ID] > m.Rooms.index[b.ID] {
		a, b = b, a
	}
	m.Rooms.change(a.ID, func(r *Room) {
		r.Visits, r.Seen, r.Frights = r.Visits+b.Visits, max(r.Seen, b.Seen), r.Frights+b.Frights
		r.Tricks = append(slices.Clone(r.Tricks), b.Tricks[:min(len(b.Tricks), maxTricks-len(r.Tricks))]...)
		for _, way := range b.Ways {
			if way.To != "" && r.Way(way.Dir).To == "" {
				r.changeWay(way.Dir, func(w *Way) { *w = way })
			}
		}
	})
	mp.dropRoom(b.ID, a.ID)
	return m.Rooms.Get(a.ID)
}

// dropRoom takes a room off the map, and moves all that was in it to another, which may be empty.
func (mp mapper) dropRoom(id, heir string) {
	m := mp.m
	m.Rooms.replace(id, heir)
	for i := range m.Sightings {
		if m.Sightings[i].Area == id {
			m.Sightings[i].Area = heir
		}
	}
	if m.Start != nil && m.Start.Area == id && heir != "" {
		m.Start = &world.Place{Area: heir}
	}
	if m.Home == id {
		m.Home = heir
	}
}

// mend deals with a known way that has led somewhere else. Unless the hero was sure of the room that it has left, that was
// another which looks the same: one that has such a way, or else a new one. It returns the room that the hero was really in.
func (mp mapper) mend(believed *Room, view world.Room) *Room {
	m := mp.m
	before := m.Rooms.Get(m.trail.from)
	if believed.ServerID != "" || believed.Dark || before != nil && believed.Origin == m.trail.String() {
		return believed // The way itself has changed, or was filed for a twin.
	}
	alike := m.Rooms.twins(believed.asView())
	i := slices.IndexFunc(alike, func(r *Room) bool {
		to := m.Rooms.Get(r.Way(view.Via).Leads())
		return to != nil && to.looksLike(view)
	})
	var id string
	switch {
	case i >= 0:
		id = alike[i].ID
	case len(alike) >= mostAlike:
		return believed
	default:
		id = mp.addRoom(believed.asView(), m.trail)
		m.Rooms.change(id, func(r *Room) { r.Visits, r.Seen = 1, m.Now })
	}
	if before != nil {
		m.Rooms.change(believed.ID, func(r *Room) {
			if back := m.trail.via.Opposite(); r.Way(back).Back == before.ID {
				r.changeWay(back, func(w *Way) { w.Back = "" })
			}
		})
		m.Rooms.link(before.ID, m.trail.via, id)
	}
	return m.Rooms.Get(id)
}

func (mp mapper) addRoom(view world.Room, origin trail) string {
	m := mp.m
	if len(m.Rooms.All) >= maxRooms {
		mp.dropRoom(slices.MinFunc(m.Rooms.All, func(a, b *Room) int { return a.Seen - b.Seen }).ID, "")
	}
	m.RoomSerial++
	r := &Room{ID: "r" + strconv.Itoa(m.RoomSerial), Name: m.Rooms.unusedName(view.Title), Dark: true, Ways: []Way{}, Seen: m.Now}
	if origin != (trail{}) {
		r.Origin = origin.String()
	}
	r.take(view)
	if i := slices.IndexFunc(m.Rooms.All, func(first *Room) bool { return first.Name == RoomName(r.Title) }); i >= 0 {
		m.Rooms.change(m.Rooms.All[i].ID, func(first *Room) { first.Twinned = true })
	}
	m.Rooms.restore(append(slices.Clip(m.Rooms.All), r))
	return r.ID
}

// take copies into a room what a view shows of it.
func (r *Room) take(view world.Room) {
	r.ServerID = cmp.Or(view.ID, r.ServerID)
	if !view.Dark {
		r.Dark, r.Title, r.Text, r.Features = false, view.Title, cmp.Or(view.Text, r.Text), view.Features
	}
	for _, w := range view.Ways {
		if old := r.Way(w.Dir); old.Dir == "" || old.Unlisted && !w.Hinted || w.Door && !old.Door {
			r.changeWay(w.Dir, func(way *Way) {
				if way.Unlisted && !w.Hinted {
					way.Refusals, way.Door = 0, way.Door || old.Dir != "" && way.Leads() == ""
				}
				way.Unlisted, way.Door = way.Unlisted && w.Hinted, way.Door || w.Door
			})
		}
	}
}

// revise files what a frame shows of the hero's room. It changes nothing if that is as it was.
func (mp mapper) revise(id string, f world.Frame, entered bool) {
	m := mp.m
	old := m.Rooms.Get(id)
	r := *old
	r.take(*f.Room)
	if old.Dark && !r.Dark {
		r.Name = m.Rooms.unusedName(r.Title)
	}
	if entered {
		r.Seen, r.Visits = m.Now, r.Visits+1
	}
	wares := world.Bag{}
	for _, t := range f.Things {
		if _, isCreature := m.Book.Creatures[t.Kind]; isCreature && !slices.Contains(r.Denizens, t.Kind) && len(f.Things) <= maxDenizens {
			r.Denizens = keepLast(slices.Clone(r.Denizens), t.Kind, maxDenizens)
		}
		if t.Kind == world.KindGoods {
			for item := range t.Items {
				wares[item] = t.Price
			}
		}
	}
	if f.You.Shop && (!r.Shop || !maps.Equal(wares, r.Wares)) {
		r.Shop, r.Wares = true, wares
	}
	if !reflect.DeepEqual(&r, old) {
		m.Rooms.change(id, func(room *Room) { *room = r })
	}
}
