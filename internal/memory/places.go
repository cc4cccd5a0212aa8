package memory

import (
	"reflect"
	"slices"

	"github.com/errant/errant/internal/world"
)

// Limits on the places remembered.
const (
	maxSightings = 256
	maxOffers    = 32
	maxHaunts    = 8 // of one subject
	maxMarks     = 8
	// Of the sightings, maxDistant may be on other maps, for distantTicks. maxDistantAlike of those may be one kind of beast.
	maxDistant, maxDistantAlike, distantTicks = 64, 4, 3000
)

// LostBag stands for the id of the hero's own corpse, which it may not have seen yet.
const LostBag = "lost_bag"

// Sighting is a thing as it was last seen.
type Sighting struct {
	world.Thing
	Area string `json:"area,omitempty"`
	Seen int    `json:"seen"`
	// Lost means that the hero has been back and it was not there.
	Lost bool `json:"lost,omitempty"`
	// Own marks the hero's own corpse.
	Own bool `json:"own,omitempty"`
	// Wounds is the damage that the hero has dealt it, for a server that shows no hit points.
	Wounds int `json:"wounds,omitempty"`
	// Talked is one more than the tick of the last talk, or zero.
	Talked  int           `json:"talked,omitempty"`
	Offered bool          `json:"offered,omitempty"`
	Offers  []world.Offer `json:"offers,omitempty"`
}

// Haunt is a place where a tile or a creature used to be, and may be again.
type Haunt struct {
	world.Place
	Subject string `json:"subject"`
	// Misses counts the visits that found nothing.
	Misses int `json:"misses,omitempty"`
}

// Mark is a place that a model has named.
type Mark struct {
	world.Place
	Name string `json:"name"`
}

// Sighting finds a thing by its id, or returns nil. The pointer is valid until the next Observe.
func (m *Memory) Sighting(id string) *Sighting {
	for i := range m.Sightings {
		if s := &m.Sightings[i]; s.ID == id || id == LostBag && s.Own {
			return s
		}
	}
	return nil
}

// Present reports whether s is, for all the hero knows, where it was seen in this area.
func (m *Memory) Present(s *Sighting) bool { return s != nil && !s.Lost && s.Area == m.You.Area }

// Forget drops a thing that is gone.
func (m *Memory) Forget(id string) {
	m.Sightings = slices.DeleteFunc(m.Sightings, func(s Sighting) bool { return s.ID == id })
}

// Hostile reports whether a kind of creature attacks, by the rulebook or by experience.
func (m *Memory) Hostile(kind string) bool {
	c := m.Book.Creatures[kind]
	return c.Hostile || c.Deadly || c.Missile || m.Bites[kind] > 0
}

// Sociable reports whether talking to a kind of creature may bring something.
func (m *Memory) Sociable(kind string) bool {
	return m.Book.Creatures[kind].Talks || m.Book.Creatures[kind].Trades
}

// TradeGoal is the goal of accepting one offer of this trader.
func (s *Sighting) TradeGoal(offer string) world.Goal {
	return world.Goal{Verb: world.Trade, Target: s.ID + "_" + offer}
}

// tracker keeps the sightings and the haunts in step with what is in view.
type tracker struct{ m *Memory }

func (m *Memory) tracker() tracker { return tracker{m} }

// takeOffers also drops what was learned of an offer whose id now means something else.
func (tr tracker) takeOffers(trader *Sighting, offers []world.Offer) {
	for _, old := range trader.Offers {
		if !slices.ContainsFunc(offers, func(o world.Offer) bool { return reflect.DeepEqual(o, old) }) {
			delete(tr.m.Lessons, trader.TradeGoal(old.ID).ID())
		}
	}
	trader.Offers, trader.Offered = slices.Clone(offers[:min(len(offers), maxOffers)]), true
}

func (tr tracker) loseBag(was world.You) {
	m := tr.m
	for i := range m.Sightings {
		m.Sightings[i].Own = false
	}
	m.Forget(LostBag)
	m.fellIn = m.visit
	if m.You.Bag.Lacks(was.Bag) != nil {
		corpse := world.Thing{ID: LostBag, Kind: world.KindCorpse, At: was.At, Items: was.Bag}
		m.Sightings = append(m.Sightings, Sighting{Thing: corpse, Area: was.Area, Seen: m.Now - 1, Own: true})
	}
}

// sight files the things in view, and counts the new ones.
func (tr tracker) sight(things []world.Thing) (met int) {
	m := tr.m
	if len(things) > maxSightings/2 {
		things = slices.Clone(things)
		slices.SortStableFunc(things, func(a, b world.Thing) int { return m.Dist(a.At) - m.Dist(b.At) })
		things = things[:maxSightings/2]
	}
	for _, t := range things {
		t.At = m.Book.Wrap.Norm(t.At)
		if m.Book.Traits.Missiles && m.Book.Creatures[t.Kind].Missile {
			continue
		}
		s := m.Sighting(t.ID)
		if s == nil {
			tr.forgetDouble(t, things)
			s = m.Sighting(LostBag)
			if s == nil || s.ID != LostBag || !t.Lootable() || m.Book.Rooms && (s.Area != m.You.Area || t.Kind != world.KindCorpse) || m.Book.Wrap.Dist(s.At, t.At) > 1 {
				m.Sightings = append(m.Sightings, Sighting{})
				s = &m.Sightings[len(m.Sightings)-1]
			}
			met++
			if t.Kind != world.KindHero && t.Kind != world.KindPile && t.Kind != world.KindGoods && t.Kind != world.KindChest {
				tr.haunt(t.Kind, t.At)
			}
		}
		s.Thing, s.Area, s.Seen, s.Lost = t, m.You.Area, m.Now, false
		if t.Kind == world.KindHero {
			m.Company().see(t)
		}
	}
	for i := range m.Sightings {
		s := &m.Sightings[i]
		if m.Book.Rooms && s.ID == LostBag && m.visit == m.fellIn {
			continue // The game has yet to show the hero anywhere else, or its corpse.
		}
		// Something that walks may only have stepped out of sight, so its trail is followed first. Indoors it soon turns a corner.
		if s.Seen != m.Now && m.Present(s) && m.InView(s.At) && (s.Lying() || m.Book.Traits.Indoors || m.Dist(s.At) <= 3) {
			s.Lost = true
		}
	}
	m.Sightings = slices.DeleteFunc(m.Sightings, func(s Sighting) bool {
		return s.Lost && !m.Sociable(s.Kind) || s.Kind == world.KindHero && s.Seen != m.Now
	})
	tr.thinDistant()
	if len(m.Sightings) > maxSightings {
		slices.SortStableFunc(m.Sightings, func(a, b Sighting) int { return b.Seen - a.Seen })
		m.Sightings = m.Sightings[:maxSightings]
	}
	return met
}

// forgetDouble drops the sighting that a newcomer most likely is, in a game that tells creatures apart only while they are in sight.
// A hero with one life cannot afford to count one foe twice, or to go back for prey that it has eaten.
func (tr tracker) forgetDouble(t world.Thing, inSight []world.Thing) {
	m := tr.m
	const strayRange = 6
	if !m.Careful() || t.HP > 0 || t.Name != "" || t.Lying() {
		return
	}
	double, least := "", strayRange+1
	for i := range m.Sightings {
		s := &m.Sightings[i]
		shown := func(other world.Thing) bool { return other.ID == s.ID }
		if apart := m.Book.Wrap.Dist(s.At, t.At); s.Kind == t.Kind && m.Present(s) && apart < least && apart <= m.Now-s.Seen && !slices.ContainsFunc(inSight, shown) {
			double, least = s.ID, apart
		}
	}
	m.Forget(double)
}

// thinDistant forgets most of what was met on other maps, which would otherwise crowd out the things of this one.
// It keeps what a plan may come back for: traders first, and then the latest seen, a few of each kind.
func (tr tracker) thinDistant() {
	m := tr.m
	var distant []*Sighting
	for i := range m.Sightings {
		if s := &m.Sightings[i]; s.Area != m.You.Area && !s.Own {
			distant = append(distant, s)
		}
	}
	if len(distant) == 0 {
		return
	}
	age := func(s *Sighting) int {
		if m.Book.Creatures[s.Kind].Trades {
			return 0
		}
		return m.Now - s.Seen
	}
	slices.SortStableFunc(distant, func(a, b *Sighting) int { return age(a) - age(b) })
	kept, alike, dropped := 0, world.Bag{}, map[string]bool{}
	for _, s := range distant {
		alike[s.Kind]++
		common := !s.Lying() && !m.Sociable(s.Kind) && alike[s.Kind] > maxDistantAlike
		if kept >= maxDistant || common || s.Kind == world.KindGoods || age(s) > distantTicks {
			dropped[s.ID] = true
		} else {
			kept++
		}
	}
	m.Sightings = slices.DeleteFunc(m.Sightings, func(s Sighting) bool { return dropped[s.ID] })
}

func (tr tracker) haunt(subject string, at world.Pos) {
	m := tr.m
	oldest, n := 0, 0
	for i, h := range slices.Backward(m.Haunts) {
		if h.Subject != subject {
			continue
		}
		if h.Area == m.You.Area && m.Book.Wrap.Dist(h.At, at) <= 6 {
			m.Haunts[i].Misses = 0
			return
		}
		oldest, n = i, n+1
	}
	if n >= maxHaunts {
		m.Haunts = slices.Delete(m.Haunts, oldest, oldest+1)
	}
	m.Haunts = keepLast(m.Haunts, Haunt{Place: world.Place{Area: m.You.Area, At: at}, Subject: subject}, 64*maxHaunts)
}

// SetMark names a place, and returns the name in the form that an option id uses.
func (m *Memory) SetMark(name string, at world.Pos) string {
	name = world.Slug(name, 24)
	if name != "" {
		m.Marks = slices.DeleteFunc(m.Marks, func(old Mark) bool { return old.Name == name })
		m.Marks = keepLast(m.Marks, Mark{world.Place{Area: m.You.Area, At: m.Book.Wrap.Norm(at)}, name}, maxMarks)
	}
	return name
}
