package nav

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

const (
	// exhaustedTicks is how long the widest flood is not tried again, after it has found no unexplored ground.
	exhaustedTicks = 2000
	// hauntTicks is the time before a haunt is worth a visit. It doubles with each miss, up to hauntDoublings times.
	hauntTicks, hauntDoublings = 150, 4
	// hauntDetour is how much farther than unexplored ground a haunt may be, and come first. It halves with each miss.
	hauntDetour = 60
	// A vantage is passed over for blindTicks if it did not show what lies beside it, and for crowdedTicks if it could not be stood on.
	blindTicks, crowdedTicks = 5000, 20
	// glimpse is the farthest from which ground that was seen before counts as looked at again.
	glimpse = 3
	// mostProbed is the most cells that a hero who is stuck tries one by one.
	mostProbed = 400
)

// Explorer decides where to look, and walks there.
type Explorer struct {
	mem       *memory.Memory
	terrain   *Terrain
	distances *Distances
	walker    *Walker
	traffic   *Traffic

	exhausted cooldown.Timer
	trodden   cooldown.Table[ground]
	// probed holds the cells that the hero has stood on while stuck. It is nil at other times.
	probed map[world.Place]bool
	// shores holds the cells from which it has looked across low ground.
	shores []world.Place
}

// ground is a kind of tile on one map.
type ground struct{ area, tile string }

// Leg is one stretch of a search.
type Leg struct {
	to Vantage
	// onto means that its end must be stood on.
	onto bool
	// across means that it is for a look over low ground.
	across bool
	// rumour and haunt are what led there, if anything did.
	rumour memory.Rumour
	haunt  memory.Haunt

	started bool
	area    string // of the last step

	// These are of a leg among rooms. It ends in a room, or with a step out of that, which has been tried if it has left during some visit.
	room  string
	out   world.Dir
	left  bool
	visit int
}

// Started reports whether the hero has taken a step of it.
func (l *Leg) Started() bool { return l.started }

// Steps is how far off its end was when it was chosen.
func (l *Leg) Steps() int { return l.to.Steps }

// hidesExits is true of a game of several maps that marks no exits. There, any unfamiliar ground may be one.
func (e *Explorer) hidesExits() bool { return e.mem.You.Area != "" && !e.mem.Book.Traits.Exits }

func (e *Explorer) noteTrodden() {
	if e.mem.Stuck == "" {
		e.probed = nil
	} else if e.probed == nil || len(e.probed) > maxStood {
		e.probed = map[world.Place]bool{}
	}
	if e.probed != nil {
		e.probed[e.mem.You.Place()] = true
	}
	if m := e.mem; e.hidesExits() {
		e.trodden.Start(ground{m.You.Area, m.TileAt(m.You.At).Name}, m.Now, cooldown.Long)
	}
}

// Unexplored reports whether there may be ground that the hero can reach and has not seen.
func (e *Explorer) Unexplored() bool {
	d := e.distances.get()
	return !d.whole && !e.exhausted.Active(e.mem.Now) || len(d.frontier()) > 0
}

// Frontier returns the best view of unknown ground along a direction, leaning toward a rumour if that is not nil.
func (e *Explorer) Frontier(way world.Dir, rumour *memory.Rumour) (Vantage, bool) {
	return bestVantage(e.mem, e.distances.get().frontier(), way, rumour)
}

// Stalest returns, for each direction that has any, the ground most worth seeing again.
func (e *Explorer) Stalest() map[world.Dir]Vantage {
	best, sample := map[world.Dir]Vantage{}, e.stale()
	for _, way := range world.Dirs {
		if v, ok := bestVantage(e.mem, sample, way, nil); ok {
			best[way] = v
		}
	}
	return best
}

// stale is a sample of the ground that may be seen again without getting in others' way.
func (e *Explorer) stale() []Vantage {
	d := e.distances.get()
	return e.traffic.uncrowded(d.finder, d.stale())
}

// RumourToward returns a rumour of something unfound that lies along a direction, or nil.
func (e *Explorer) RumourToward(way world.Dir) *memory.Rumour {
	m := e.mem
	return m.Hearsay().Best(func(r *memory.Rumour) bool {
		return lies(m.Book.Wrap.Delta(m.You.At, r.Guess()), way) && e.distances.Unfound(r.Subject)
	})
}

// Explore returns the next leg along a direction, or nil. Where the map ends that way, it may go anywhere.
func (e *Explorer) Explore(way world.Dir, orAnywhere bool) *Leg {
	rumour := e.RumourToward(way)
	leg := e.nextLeg(way, rumour)
	if leg == nil && orAnywhere {
		leg = e.nextLeg("", nil)
	}
	if leg != nil && rumour != nil {
		leg.rumour = *rumour
	}
	return leg
}

// Search returns the next leg of a search, or nil. It follows a rumour if that is not nil, but goes
// first to a place close by where a wanted tile or creature used to be.
func (e *Explorer) Search(rumour *memory.Rumour, wanted func(name string) bool) *Leg {
	if leg := e.prospect(rumour, wanted); leg != nil {
		return leg
	}
	leg := e.nextLeg("", rumour)
	if leg != nil && !e.mem.TileAt(leg.to.At).Walk && rumour == nil {
		leg = cmp.Or(e.shore(), leg)
	}
	if leg == nil || !leg.to.Fresh && !leg.onto {
		leg = cmp.Or(e.desperate(rumour), leg)
	}
	if haunt, site := e.dueHaunt(wanted); haunt != nil && (leg == nil || !leg.to.Fresh || site.Cost < leg.to.Cost+hauntDetour>>haunt.Misses) {
		return &Leg{to: Vantage{Site: site}, haunt: *haunt}
	}
	if leg != nil && rumour != nil {
		leg.rumour = *rumour
	}
	return leg
}

// desperate returns a leg for a search that has seen all that it safely can, or nil. It leads past traps
// to unknown ground, or else onto ground that may do more than it shows, if the hero is stuck.
func (e *Explorer) desperate(rumour *memory.Rumour) *Leg {
	if v, ok := bestVantage(e.mem, e.distances.get().frontierPastTraps(), "", rumour); ok {
		return &Leg{to: v}
	}
	return e.probe()
}

// probe leads onto a cell that the hero has not stood on since it got stuck, in case that opens a way or
// carries it somewhere. Tiles that it has never walked on come first. It is nil if there is no such cell.
func (e *Explorer) probe() (leg *Leg) {
	m, flood, least := e.mem, e.distances.get().finder, math.MaxInt
	if e.probed == nil {
		return nil
	}
	// In a wide place, trying every cell would keep the hero from seeing what has changed elsewhere.
	if flood.Reached() > mostProbed {
		least = usualFlood
	}
	dullness := make([]int, len(m.Book.Kinds))
	for id := range dullness {
		dullness[id] = usualFlood * min(m.Trodden[m.Book.Kinds[id].Name], 1)
	}
	for i := 1; i < flood.Reached(); i++ {
		at, steps := flood.Nth(i)
		cost := steps + dullness[m.Cells.At(at)]
		if cost >= least {
			continue
		}
		tried := e.probed[world.Place{Area: m.You.Area, At: at}] || slices.Contains(m.Ahead.Steps, at)
		if tile := m.TileAt(at); tile.Walk && tile.Fixture == "" && !tried && !e.terrain.avoids(at, barren) && e.terrain.Peril(at) == 0 && !e.terrain.guarded(at) {
			leg, least = &Leg{to: Vantage{Site: Site{At: at, Steps: steps, Cost: steps}}, onto: true}, cost
		}
	}
	return leg
}

// Comb returns the next leg of a search for somebody, or nil. It spirals outward from a cell,
// over the ground that has not been seen since a tick.
func (e *Explorer) Comb(around world.Pos, since int) (leg *Leg) {
	const stride, pull = 3, 2 // the cells that are sampled, and the weight of nearness to the middle
	m, d, least := e.mem, e.distances.get(), math.MaxInt
	d.widen(searchFlood)
	weigh := func(v Vantage) {
		if cost := v.Cost + pull*m.Book.Wrap.Dist(around, v.At); cost < least && !e.terrain.avoids(v.At, barren) {
			leg, least = &Leg{to: v}, cost
		}
	}
	for _, v := range d.frontier() {
		weigh(v)
	}
	for i := 1; i < d.finder.Reached(); i += stride {
		at, steps := d.finder.Nth(i)
		if _, seen := m.Cells.Cell(at); seen < since && m.TileAt(at).Walk {
			weigh(Vantage{Site: Site{At: at, Steps: steps, Cost: steps + e.terrain.Peril(at)}})
		}
	}
	return leg
}

// nextLeg leads to unknown ground, flooding ever wider to find some. With none, it leads to what was seen longest ago.
func (e *Explorer) nextLeg(way world.Dir, rumour *memory.Rumour) *Leg {
	m, d := e.mem, e.distances.get()
	exhausted := e.exhausted.Active(m.Now)
	if rumour != nil || exhausted {
		d.widen(searchFlood)
	}
	for _, limit := range [...]int{usualFlood, searchFlood, wideFlood} {
		if limit == wideFlood && (len(d.frontier()) > 0 || exhausted) {
			break
		}
		d.widen(limit)
		if v, ok := bestVantage(m, d.frontier(), way, rumour); ok {
			return &Leg{to: v}
		}
	}
	if len(d.frontier()) == 0 && !exhausted && !m.Standing.Limits() {
		e.exhausted.Start(m.Now, exhaustedTicks)
	}
	if leg := e.untrodden(); leg != nil {
		return leg
	}
	if v, ok := bestVantage(m, e.stale(), way, rumour); ok {
		return &Leg{to: v}
	}
	return nil
}

// untrodden leads onto a kind of ground that may be a hidden exit. It is nil if there is none.
func (e *Explorer) untrodden() *Leg {
	m := e.mem
	if !e.hidesExits() {
		return nil
	}
	for _, k := range m.Book.Kinds {
		kind := ground{m.You.Area, k.Name}
		if !k.Walk || e.trodden.Active(kind, m.Now) {
			continue
		}
		if site, ok := e.distances.Nearest(k.Name); ok {
			e.trodden.Start(kind, m.Now, cooldown.Long)
			return &Leg{to: Vantage{Site: site}, onto: true}
		}
	}
	return nil
}

// dueHaunt returns the nearest place where something wanted may have come back.
func (e *Explorer) dueHaunt(wanted func(name string) bool) (haunt *memory.Haunt, best Site) {
	m := e.mem
	for i := range m.Haunts {
		h := &m.Haunts[i]
		if h.Area != m.You.Area || !wanted(h.Subject) || !hauntDue(m, *h) {
			continue
		}
		if site, ok := e.distances.get().site(h.At); ok && !e.terrain.avoids(h.At, barren) && (haunt == nil || site.Cost < best.Cost) {
			haunt, best = h, site
		}
	}
	return haunt, best
}

// hauntDue reports whether a haunt has gone unseen for long enough to be worth a visit.
func hauntDue(m *memory.Memory, h memory.Haunt) bool {
	_, seen := m.Cells.In(h.Area).Cell(h.At)
	return m.Now-seen >= hauntTicks<<min(h.Misses, hauntDoublings)
}

// Follow walks a leg. It is done when there is little left to see at its end, or the hero is on another map.
func (e *Explorer) Follow(t *Trip, l *Leg) (world.Act, error) {
	m, at := e.mem, l.to.At
	if l.started && m.You.Area != l.area {
		return world.Act{}, ErrDone
	}
	if m.Dist(at) == 0 && m.Ahead.Moving && l.to.Fresh && e.terrain.BordersUnknown(at) {
		return wait, nil // The hero has yet to see what lies there.
	}
	for i, r := range m.Rumours {
		if r.Subject == l.rumour.Subject && r.Tick == l.rumour.Tick {
			m.Rumours[i].Followed++
		}
	}
	if m.Dist(at) == 0 || l.started && e.seenEnough(l) {
		if i := slices.Index(m.Haunts, l.haunt); i >= 0 {
			m.Haunts[i].Misses++
		}
		if l.across {
			e.shores = append(e.shores[max(len(e.shores)-mostShores, 0):], m.You.Place())
		}
		if l.to.Fresh && e.terrain.BordersUnknown(at) {
			e.terrain.avoid(at, 1, blindTicks, barren)
		}
		return world.Act{}, ErrDone
	}
	beside := !m.TileAt(at).Walk && (!l.to.Fresh || !m.Abilities().CanDig(m.TileAt(at))) || e.terrain.Occupied(at)
	if beside && m.Dist(at) <= 1 {
		e.terrain.avoid(at, 0, crowdedTicks, barren)
		return world.Act{}, ErrDone
	}
	l.started, l.area = true, m.You.Area
	t.flaw = barren
	return e.walker.to(t, beside, at)
}

// seenEnough reports whether three quarters of a leg's purpose is served already.
func (e *Explorer) seenEnough(l *Leg) bool {
	m, at := e.mem, l.to.At
	if l.to.Fresh {
		return unknownAround(m, at) <= l.to.Gain/4 && !e.terrain.BordersUnknown(at)
	}
	return !l.onto && m.Dist(at) <= min(glimpse, l.to.Steps/4) && m.InView(at)
}

// InSight counts the things and notable tiles in view whose name passes a test.
func (e *Explorer) InSight(test func(name string) bool) (n int) {
	m := e.mem
	for _, t := range m.Things {
		if test(t.Kind) {
			n++
		}
	}
	for _, k := range m.Book.Kinds {
		if !k.Notable || !test(k.Name) {
			continue
		}
		for _, row := range m.View.Rows {
			n += strings.Count(row, k.Glyph)
		}
	}
	return n
}

// Explored grows whenever the hero sees ground that it had not.
func (e *Explorer) Explored() int { return e.mem.Cells.Count }
