package memory

import "slices"

// rumourPatience is how many ticks a rumour is followed before it counts as false.
const rumourPatience = 400

// Hearsay turns what others say into rumours, and decides which to believe.
type Hearsay struct{ m *Memory }

// Hearsay returns that part of the memory.
func (m *Memory) Hearsay() Hearsay { return Hearsay{m} }

// Best returns the most exact rumour of this map that passes a test and has not proved false, or nil.
func (hs Hearsay) Best(test func(*Rumour) bool) (best *Rumour) {
	for i := range hs.m.Rumours {
		r := &hs.m.Rumours[i]
		if r.From.Area != hs.m.You.Area || r.Followed >= rumourPatience || !test(r) {
			continue
		}
		if best == nil || r.Far > 0 && (best.Far == 0 || r.Far < best.Far) {
			best = r
		}
	}
	return best
}

// About is Best for one subject, or for another tile that gives the same item.
func (hs Hearsay) About(subject string) *Rumour {
	tiles := hs.m.Book.Tiles
	return hs.Best(func(r *Rumour) bool {
		return r.Subject == subject || tiles[subject].Gives != "" && tiles[subject].Gives == tiles[r.Subject].Gives
	})
}

// Believed returns the best rumour of each thing that the hero has not seen.
func (hs Hearsay) Believed() (rumours []Rumour) {
	m := hs.m
	for i := range m.Rumours {
		r := &m.Rumours[i]
		sighted := slices.ContainsFunc(m.Sightings, func(s Sighting) bool { return s.Kind == r.Subject && !s.Lost }) ||
			slices.ContainsFunc(m.Haunts, func(h Haunt) bool { return h.Subject == r.Subject })
		if hs.About(r.Subject) == r && !sighted && !m.Cells.Holds(m.Book.ID(r.Subject)) {
			rumours = append(rumours, *r)
		}
	}
	return rumours
}
