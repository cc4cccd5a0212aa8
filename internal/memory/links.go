package memory

import (
	"cmp"
	"path"
	"slices"
	"strconv"

	"github.com/errant/errant/internal/world"
)

// Limits on what is remembered of a game of several maps. The oldest goes first.
const (
	maxLinks  = 1024
	maxAreas  = 512
	maxTrials = 2048
)

// Link is an exit that the hero has taken.
type Link struct {
	From world.Place `json:"from"`
	To   world.Place `json:"to"`
	// Apply is false of an exit that works when it is stepped on.
	Apply bool `json:"apply,omitempty"`
	// Shop means that it leads to where the hero can sell.
	Shop bool `json:"shop,omitempty"`
}

// Area is what the hero knows of one map as a whole.
type Area struct {
	ID string `json:"id"`
	// Name is its name in an option id.
	Name string `json:"name"`
	// Parent is the map that it was first entered from, and Depth how many exits it lies from the first.
	Parent string `json:"parent,omitempty"`
	Depth  int    `json:"depth,omitempty"`
	Shop   bool   `json:"shop,omitempty"`
	// Fare is the least price of food that has been seen there, or zero.
	Fare int `json:"fare,omitempty"`
	// Seen is the last tick there, Gain the score won there, and Idle the ticks there since the last gain.
	Seen int `json:"seen"`
	Gain int `json:"gain,omitempty"`
	Idle int `json:"idle,omitempty"`
	// Lure is the rule policy's score for the best thing left to do there.
	Lure float64 `json:"lure,omitempty"`
	// Frights counts the flights from it and the deaths in it. It is kept away from until ShunnedTil.
	Frights    int `json:"frights,omitempty"`
	ShunnedTil int `json:"shunned_til,omitempty"`
}

// Trial is an exit, a lever or a sign that the hero has tried, or a cell that Barred its way.
type Trial struct {
	world.Place
	Tick   int  `json:"tick"`
	Barred bool `json:"barred,omitempty"`
}

// Atlas is the maps of a game that has several, and the exits between them.
type Atlas struct{ m *Memory }

// Atlas returns that part of the memory.
func (m *Memory) Atlas() Atlas { return Atlas{m} }

// Area finds a map by its id, or returns nil. The pointer is valid until the next Enter.
func (at Atlas) Area(id string) *Area {
	if i := slices.IndexFunc(at.m.Areas, func(a Area) bool { return a.ID == id }); i >= 0 {
		return &at.m.Areas[i]
	}
	return nil
}

// AreaNamed is Area by the name that an option id uses.
func (at Atlas) AreaNamed(name string) *Area {
	if i := slices.IndexFunc(at.m.Areas, func(a Area) bool { return a.Name == name }); i >= 0 {
		return &at.m.Areas[i]
	}
	return nil
}

// Enter returns the record of the map that the hero is on. If that is new, from is its parent, and may be nil.
func (at Atlas) Enter(from *Area) *Area { return at.Record(at.m.You.Area, from) }

// Record is Enter for any map.
func (at Atlas) Record(id string, from *Area) *Area {
	m := at.m
	if a := at.Area(id); a != nil {
		return a
	}
	stem := cmp.Or(world.Slug(path.Base(id), 24), "map")
	a := Area{ID: id, Name: stem, Seen: m.Now}
	for n := 2; at.AreaNamed(a.Name) != nil; n++ {
		a.Name = stem + "_" + strconv.Itoa(n)
	}
	if from != nil {
		a.Parent, a.Depth = from.ID, from.Depth+1
	}
	if len(m.Areas) >= maxAreas {
		oldest := slices.MinFunc(m.Areas, func(a, b Area) int { return a.Seen - b.Seen })
		m.Areas = slices.DeleteFunc(m.Areas, func(a Area) bool { return a.ID == oldest.ID })
	}
	m.Areas = append(m.Areas, a)
	return &m.Areas[len(m.Areas)-1]
}

// Link files an exit, in place of what was known of that cell.
func (at Atlas) Link(l Link) {
	at.Unlink(l.From)
	at.m.Links = keepLast(at.m.Links, l, maxLinks)
}

// Unlink forgets an exit that no longer works.
func (at Atlas) Unlink(from world.Place) {
	at.m.Links = slices.DeleteFunc(slices.Clone(at.m.Links), func(l Link) bool { return l.From == from })
}

// Try files that a cell of this map has been tried.
func (m *Memory) Try(at world.Pos, barred bool) {
	place := world.Place{Area: m.You.Area, At: at}
	others := slices.DeleteFunc(slices.Clone(m.Trials), func(t Trial) bool { return t.Place == place })
	m.Trials = keepLast(others, Trial{place, m.Now, barred}, maxTrials)
}

// noteExits gives the book the trait of exits, once the hero has been on two maps.
func (at Atlas) noteExits() {
	m := at.m
	if !m.Book.Traits.Exits && (len(m.Areas) > 1 || m.Start != nil && m.You.Area != m.Start.Area) {
		m.Book = m.Book.WithExits()
	}
}
