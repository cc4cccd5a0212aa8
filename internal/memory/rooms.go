package memory

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/world"
)

// Limits on the map of a game of rooms. Past the first, the room that was seen longest ago is forgotten.
const (
	maxRooms, maxWays      = 4096, 40
	maxTricks, maxDenizens = 8, 8
	maxRoomName            = 48
)

// Room is what the hero knows of one. It is replaced and never changed. Its ID is the Area of everything in it.
type Room struct {
	ID string `json:"id"`
	// Name is its name in an order: its title, and a number if another room has that too.
	Name  string `json:"name"`
	Title string `json:"title"`
	Text  string `json:"description"`
	// ServerID is the game's own name for it, if it gives one.
	ServerID string `json:"server_id,omitempty"`
	// Dark means that it has never been seen by any light.
	Dark     bool     `json:"dark,omitempty"`
	Ways     []Way    `json:"exits"`
	Features []string `json:"features,omitempty"`
	// Denizens are the kinds of creature that have been met there, latest last.
	Denizens []string `json:"creatures,omitempty"`
	// Wares hold the price of each item that is sold there.
	Shop   bool      `json:"shop,omitempty"`
	Wares  world.Bag `json:"wares,omitempty"`
	Tricks []Trick   `json:"commands,omitempty"`
	// Seen is the tick of the latest of its Visits. Frights counts the flights from it and the deaths in it.
	Seen    int `json:"seen"`
	Visits  int `json:"visits"`
	Frights int `json:"frights,omitempty"`
	// Twinned is true of the first room with a title, once there is another.
	Twinned bool `json:"twinned,omitempty"`
	// Origin is the way by which it was found, as the id of a room and an exit of that.
	Origin string `json:"origin,omitempty"`
}

// Way is an exit of a room.
type Way struct {
	Dir world.Dir `json:"direction"`
	// To is the room that the hero has reached by it. Back is the one that it is only guessed to lead to, since that leads here the opposite way.
	To   string `json:"to,omitempty"`
	Back string `json:"guess,omitempty"`
	Door bool   `json:"door,omitempty"`
	// Unlisted means that the game has never listed it.
	Unlisted bool `json:"unlisted,omitempty"`
	// Refusals counts the tries that have failed since it last worked, of which the latest was at the tick RefusedAt.
	Refusals  int `json:"refusals,omitempty"`
	RefusedAt int `json:"refused_at,omitempty"`
}

// Leads is the room that it is known or guessed to lead to. It is empty if it has yet to be explored.
func (w Way) Leads() string { return cmp.Or(w.To, w.Back) }

// Trick is a command of a model's or an order's that has been tried in a room.
type Trick struct {
	Command string `json:"command"`
	Worked  bool   `json:"worked"`
	// Answer is the start of what the game said, and Opens is the exit that has then appeared.
	Answer string    `json:"answer,omitempty"`
	Opens  world.Dir `json:"opens,omitempty"`
}

// Way finds an exit, or returns the zero Way.
func (r *Room) Way(dir world.Dir) Way {
	if i := slices.IndexFunc(r.Ways, func(w Way) bool { return w.Dir == dir }); i >= 0 {
		return r.Ways[i]
	}
	return Way{}
}

// changeWay edits an exit of a room that is being replaced. One that it lacks is added as unlisted.
func (r *Room) changeWay(dir world.Dir, change func(*Way)) {
	r.Ways = slices.Clone(r.Ways)
	i := slices.IndexFunc(r.Ways, func(w Way) bool { return w.Dir == dir })
	if i < 0 && len(r.Ways) < maxWays {
		i, r.Ways = len(r.Ways), append(r.Ways, Way{Dir: dir, Unlisted: true})
	}
	if i >= 0 {
		change(&r.Ways[i])
	}
}

// Attempt names the act of leaving it by a way, for lessons and shortages.
func (r *Room) Attempt(dir world.Dir) string {
	return strings.ReplaceAll(string(dir), " ", "_") + "_of_" + r.Name
}

// Exact is a name that means this room, and no other with its title.
func (r *Room) Exact() string {
	if r.Name == RoomName(r.Title) && r.Twinned {
		return r.Name + "_1"
	}
	return r.Name
}

// RoomName is a title as an order spells it: in lower case, and without its articles.
func RoomName(title string) string {
	words := slices.DeleteFunc(world.Words(title), func(w string) bool { return w == "a" || w == "an" || w == "the" })
	name := []rune(strings.Join(words, "_"))
	return strings.TrimRight(string(name[:min(len(name), maxRoomName)]), "_")
}

// Rooms is the map of a game of rooms. The zero value is empty.
type Rooms struct {
	// All are in the order in which they were found. The list is replaced and never changed.
	All   []*Room
	index map[string]int
	// distances hold the steps from some rooms to all the others, until any changes.
	distances map[string]map[string]int
}

func (rs *Rooms) restore(all []*Room) {
	rs.All, rs.index = all, make(map[string]int, len(all))
	for i, r := range all {
		rs.index[r.ID] = i
	}
	rs.distances = nil
}

// Get returns the room with an id, or nil.
func (rs *Rooms) Get(id string) *Room {
	if i, ok := rs.index[id]; ok {
		return rs.All[i]
	}
	return nil
}

// change replaces a room with an edited copy, if there is such a room.
func (rs *Rooms) change(id string, edit func(*Room)) {
	if i, ok := rs.index[id]; ok {
		r := *rs.All[i]
		edit(&r)
		rs.All = slices.Clone(rs.All)
		rs.All[i], rs.distances = &r, nil
	}
}

// stepsFrom counts the ways from one room to each that is joined to it, whichever way they lead.
func (rs *Rooms) stepsFrom(id string) map[string]int {
	if steps := rs.distances[id]; steps != nil {
		return steps
	}
	beside := map[string][]string{}
	for _, r := range rs.All {
		for _, w := range r.Ways {
			if to := w.Leads(); to != "" {
				beside[r.ID], beside[to] = append(beside[r.ID], to), append(beside[to], r.ID)
			}
		}
	}
	steps := map[string]int{id: 0}
	for queue := []string{id}; len(queue) > 0; queue = queue[1:] {
		for _, next := range beside[queue[0]] {
			if _, reached := steps[next]; !reached {
				steps[next], queue = steps[queue[0]]+1, append(queue, next)
			}
		}
	}
	rs.distances = copyOf(rs.distances)
	rs.distances[id] = steps
	return steps
}

// unusedName gives a title a name that no room has.
func (rs *Rooms) unusedName(title string) string {
	stem, taken := cmp.Or(RoomName(title), "dark_room"), map[string]bool{}
	for _, r := range rs.All {
		if strings.HasPrefix(r.Name, stem) {
			taken[r.Name] = true
		}
	}
	name := stem
	for n := 2; taken[name]; n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	return name
}

// replace takes a room off the map. The ways that led to it lead to another, which may be empty.
func (rs *Rooms) replace(id, with string) {
	all := slices.DeleteFunc(slices.Clone(rs.All), func(r *Room) bool { return r.ID == id })
	for i, r := range all {
		for _, way := range r.Ways {
			if way.To != id && way.Back != id {
				continue
			}
			all[i] = new(*all[i])
			all[i].changeWay(way.Dir, func(w *Way) {
				if w.To == id {
					w.To = with
				}
				if w.Back == id {
					w.Back = with
				}
			})
		}
	}
	rs.restore(all)
}

// Here returns the room that the hero is in, or nil.
func (m *Memory) Here() *Room { return m.Rooms.Get(m.You.Area) }

// AreaName is the name that orders have for a map or a room. It is empty if that is not known.
func (at Atlas) AreaName(id string) string {
	if r := at.m.Rooms.Get(id); r != nil {
		return r.Name
	} else if a := at.Area(id); a != nil {
		return a.Name
	}
	return ""
}

// Explored counts the cells and the rooms that are known.
func (m *Memory) Explored() int { return m.Cells.Count + len(m.Rooms.All) }
