package memory

import (
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// RoomListing is a room as it is shown to people and scripts.
type RoomListing struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	ServerID    string `json:"server_id,omitempty"`
	// Here is true of the one that the hero is in.
	Here      bool         `json:"here"`
	Dark      bool         `json:"dark"`
	Exits     []WayListing `json:"exits"`
	Creatures []string     `json:"creatures"`
	Wares     world.Bag    `json:"wares,omitempty"`
	Commands  []Trick      `json:"commands"`
	Visits    int          `json:"visits"`
	Seen      int          `json:"seen"`
}

// WayListing is one of its exits. To and Title are those of the room that the hero has reached by it, and Guess is the id of one that it should lead back to.
type WayListing struct {
	Direction world.Dir `json:"direction"`
	To        string    `json:"to,omitempty"`
	Title     string    `json:"title,omitempty"`
	Guess     string    `json:"guess,omitempty"`
	Door      bool      `json:"door,omitempty"`
	Barred    bool      `json:"barred,omitempty"`
}

// Room returns the one with an id, or nil.
func (s *Snapshot) Room(id string) *Room {
	if i := slices.IndexFunc(s.Rooms, func(r *Room) bool { return r.ID == id }); i >= 0 {
		return s.Rooms[i]
	}
	return nil
}

// ListRooms lists those that have each word of a search, in the order in which they were found. Unless last is zero, it keeps so many of the latest seen.
// It leaves out the ways that were only guesses at a hidden door, and came to nothing.
func (s *Snapshot) ListRooms(search string, last int) (list []RoomListing) {
	titles := map[string]string{}
	for _, r := range s.Rooms {
		titles[r.ID] = r.Title
	}
	for _, r := range s.Rooms {
		text := strings.ToLower(strings.Join(slices.Concat([]string{r.Name, r.Title, r.Text}, r.Denizens, r.Features, world.Sorted(r.Wares)), " "))
		if slices.ContainsFunc(strings.Fields(strings.ToLower(search)), func(word string) bool { return !strings.Contains(text, word) }) {
			continue
		}
		l := RoomListing{
			ID: r.ID, Name: r.Exact(), Title: r.Title, Description: r.Text, ServerID: r.ServerID, Here: r.ID == s.Last.Area, Dark: r.Dark, Exits: []WayListing{},
			Creatures: append([]string{}, r.Denizens...), Wares: r.Wares, Commands: append([]Trick{}, r.Tricks...), Visits: r.Visits, Seen: r.Seen,
		}
		for _, w := range r.Ways {
			if !w.Unlisted || w.To != "" || w.Door {
				l.Exits = append(l.Exits, WayListing{w.Dir, w.To, titles[w.To], w.Back, w.Door, w.Refusals > 0})
			}
		}
		list = append(list, l)
	}
	if last > 0 {
		slices.SortStableFunc(list, func(a, b RoomListing) int { return a.Seen - b.Seen })
		list = list[max(len(list)-last, 0):]
	}
	return list
}
