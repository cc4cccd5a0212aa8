package memory

import "slices"

// rumourPatience is how many ticks a rumour is followed before it counts as false.
const rumourPatience = 400

// BestRumour returns the most exact rumour of this map that passes a test and has not proved false, or nil.
func (m *Memory) BestRumour(test func(*Rumour) bool) (best *Rumour) {
	for i := range m.Rumours {
		r := &m.Rumours[i]
		if r.From.Area != m.You.Area || r.Followed >= rumourPatience || !test(r) {
			continue
		}
		if best == nil || r.Far > 0 && (best.Far == 0 || r.Far < best.Far) {
			best = r
		}
	}
	return best
}

// RumourAbout is BestRumour for one subject, or for another tile that gives the same item.
func (m *Memory) RumourAbout(subject string) *Rumour {
	tiles := m.Book.Tiles
	return m.BestRumour(func(r *Rumour) bool {
		return r.Subject == subject || tiles[subject].Gives != "" && tiles[subject].Gives == tiles[r.Subject].Gives
	})
}

// Believed returns the best rumour of each thing that the hero has not seen.
func (m *Memory) Believed() (rumours []Rumour) {
	for i := range m.Rumours {
		r := &m.Rumours[i]
		sighted := slices.ContainsFunc(m.Sightings, func(s Sighting) bool { return s.Kind == r.Subject && !s.Lost }) ||
			slices.ContainsFunc(m.Haunts, func(h Haunt) bool { return h.Subject == r.Subject })
		if m.RumourAbout(r.Subject) == r && !sighted && !m.Cells.Holds(m.Book.ID(r.Subject)) {
			rumours = append(rumours, *r)
		}
	}
	return rumours
}
