package memory

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

const maxBuildings, maxStores = 64, 32

// Building is one that the hero has built.
type Building struct {
	world.Place
	Tile string `json:"tile"`
}

// Store is a chest or a pile in which the hero has left things. Its own work never takes from one.
type Store struct {
	world.Place
	// Name is the place as the order called it. It is empty for a pile that was given or thrown away.
	Name string `json:"name,omitempty"`
	// Items were there at the tick Seen.
	Items world.Bag `json:"items,omitempty"`
	Seen  int       `json:"seen"`
}

// Property is the hero's own buildings and stores.
type Property struct{ m *Memory }

// Property returns that part of the memory.
func (m *Memory) Property() Property { return Property{m} }

// Built files a building on a cell of this map. The walls of shelters and fences come and go too often to be worth that.
func (o Property) Built(tile string, at world.Pos) {
	m := o.m
	if crop := m.Farm().cropAt(at); crop != nil {
		crop.Own = true
	}
	if m.Book.IsWall(tile) && (m.Meant == nil || *m.Meant != at) {
		return
	}
	if b := (Building{world.Place{Area: m.You.Area, At: at}, tile}); !slices.Contains(m.Buildings, b) {
		m.Buildings = keepLast(m.Buildings, b, maxBuildings)
	}
}

// Building returns the hero's nearest building of a kind. One on another map comes last.
func (o Property) Building(tile string) (best world.Place, found bool) {
	m := o.m
	for _, b := range m.Buildings {
		nearer := b.Area == m.You.Area && (best.Area != m.You.Area || m.Dist(b.At) < m.Dist(best.At))
		if b.Tile == tile && (!found || nearer) {
			best, found = b.Place, true
		}
	}
	return best, found
}

// Leave files that the hero is about to leave something on a cell of this map. The name is the Store's.
func (o Property) Leave(name string, at world.Pos) {
	m := o.m
	if s := o.StoreAt(at); s != nil {
		s.Seen = m.Now
		if name != "" {
			s.Name = name
		}
		return
	}
	if i := slices.IndexFunc(m.Stores, func(s Store) bool { return s.Name == "" }); i >= 0 && len(m.Stores) >= maxStores {
		m.Stores = slices.Delete(m.Stores, i, i+1)
	}
	m.Stores = keepLast(m.Stores, Store{Place: world.Place{Area: m.You.Area, At: at}, Name: name, Seen: m.Now}, maxStores)
}

// StoreAt returns the store on a cell of this map, or nil. The pointer is valid until the next change to the stores.
func (o Property) StoreAt(at world.Pos) *Store {
	if i := slices.IndexFunc(o.m.Stores, func(s Store) bool { return s.At == at && s.Area == o.m.You.Area }); i >= 0 {
		return &o.m.Stores[i]
	}
	return nil
}

// StoreNamed returns the latest store that an order has called by a name, or nil.
func (o Property) StoreNamed(name string) *Store {
	for i, s := range slices.Backward(o.m.Stores) {
		if s.Name == name && name != "" {
			return &o.m.Stores[i]
		}
	}
	return nil
}

// Stored reports whether a thing is one of the hero's stores.
func (o Property) Stored(s *Sighting) bool {
	return s.Holder() && slices.ContainsFunc(o.m.Stores, func(store Store) bool { return store.Place == world.Place{Area: s.Area, At: s.At} })
}

// Holder reports whether things can be left in s.
func (s *Sighting) Holder() bool { return s.Kind == world.KindPile || s.Kind == world.KindChest }

// check brings the buildings and the stores that are in view up to date.
func (o Property) check() {
	m := o.m
	// settleTicks is how long what has been dropped may take to show.
	const settleTicks = 20
	inView := func(p world.Place) bool { return p.Area == m.You.Area && m.InView(p.At) }
	m.Buildings = slices.DeleteFunc(m.Buildings, func(b Building) bool { return inView(b.Place) && m.TileAt(b.At).Name != b.Tile })
	for i := range m.Stores {
		s := &m.Stores[i]
		if !inView(s.Place) {
			continue
		}
		s.Items = nil
		for j := range m.Sightings {
			if t := &m.Sightings[j]; t.Seen == m.Now && t.At == s.At && t.Holder() {
				s.Items = s.Items.Clone()
				s.Items.AddAll(t.Items, 1)
			}
		}
		if s.Name != "" || s.Items != nil {
			s.Seen = m.Now
		}
	}
	m.Stores = slices.DeleteFunc(m.Stores, func(s Store) bool { return s.Name == "" && s.Items == nil && m.Now-s.Seen > settleTicks })
}
