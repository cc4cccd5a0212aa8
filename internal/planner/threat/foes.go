package threat

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/world"
)

const (
	maxFoes = 32
	// alarmRadius is how near a foe that is closing in must be to force a choice.
	alarmRadius = 4
	// closingTicks is how long a foe counts as closing in after a step toward the hero.
	closingTicks = 3
	// indoorFlood is the cells around the hero from which a foe is thought able to come, indoors.
	indoorFlood = 500
	// nearFlood is enough cells to hold all that are within the alarmRadius on foot.
	nearFlood = 90
	// mostPeril is the top of world.Situation's scale.
	mostPeril = 2
)

// Ground is what this package needs to know of the map.
type Ground interface {
	// Surroundings floods the cells around the hero. The result is valid until the next call.
	Surroundings(limit int) *pathing.Finder
	Occupied(world.Pos) bool
	Walled(world.Pos) bool
	BordersUnknown(world.Pos) bool
	// Version changes whenever the answers may have.
	Version() int
}

// Foes is the hostile creatures of this map, but for the killers that are dodged step by step.
type Foes struct {
	Combat
	ground  Ground
	killers *Killers

	list []nav.Foe // nearest first
	// approaches holds the foes that were in view on this tick.
	approaches map[string]approach
}

type approach struct {
	at      world.Pos
	closing cooldown.Timer
}

// NewFoes returns a Foes that knows of none yet. Ignored holds the creatures that may not be struck.
func NewFoes(mem *memory.Memory, ignored *cooldown.Table[string], ground Ground, killers *Killers) *Foes {
	return &Foes{Combat: Combat{mem: mem, ignored: ignored}, ground: ground, killers: killers}
}

// Observe takes in a frame, and returns the foes for routes to keep away from. They are valid until the next call.
func (f *Foes) Observe() []nav.Foe {
	f.Weigh()
	f.watchApproaches()
	return f.list
}

// brushRange is from how near a route must keep out of the reach of one that shoots, and not only of its missiles.
const brushRange = 2

// Weigh is Observe for a memory that has been moved on, and learns nothing from it.
func (f *Foes) Weigh() []nav.Foe {
	f.gather()
	for i := range f.list {
		foe := &f.list[i]
		foe.Unbeatable, foe.Rooted = !f.Beatable(foe.Thing), f.killers.rooted(foe.ID)
		if foe.Unbeatable && f.mem.Book.Traits.Missiles && f.mem.Book.Creatures[foe.Kind].Range > 0 && f.Allowed(foe.Thing) && f.mem.Reach(foe.At) > brushRange {
			foe.Unbeatable = f.Bite(foe.Kind) >= f.HP().Now // Its missiles can be dodged, which is quicker than going round.
		}
		foe.Shunned = f.mem.Standing.Shuns(foe.Thing) && f.mem.Hostile(foe.Kind)
	}
	return f.list
}

// gather lists the foes. One that the hero could never beat is remembered for good, and any other only while it may still be there.
func (f *Foes) gather() {
	m := f.mem
	f.list = f.list[:0]
	for i := range m.Sightings {
		s := &m.Sightings[i]
		if m.Book.Rooms && s.State != world.Fighting && !m.Standing.Shuns(s.Thing) {
			continue // Most of those that have fought the hero were only striking back.
		}
		if !m.Present(s) || !m.Hostile(s.Kind) && s.State != world.Fighting && !m.Standing.Shuns(s.Thing) || s.Frightened() || f.killers.dodged(s) {
			continue
		}
		if m.Now-s.Seen <= f.lingers(s.Kind) || !f.SurvivesRested(f.Harm(f.Blow(), s.Thing)) {
			f.list = append(f.list, nav.Foe{Thing: s.Thing})
		}
	}
	slices.SortStableFunc(f.list, func(a, b nav.Foe) int { return m.Dist(a.At) - m.Dist(b.At) })
	f.list = f.list[:min(len(f.list), maxFoes)]
	if m.Book.Traits.Indoors && len(f.list) > 0 {
		// Those behind walls or bars are no danger.
		flood := f.ground.Surroundings(indoorFlood)
		f.list = slices.DeleteFunc(f.list, func(foe nav.Foe) bool {
			_, reached := flood.Steps(foe.At)
			return !reached && m.Reach(foe.At) > 1
		})
	}
}

// lingers is how long a foe that is out of sight is thought to be where it was seen. One that gives chase, and has not come, is soon gone.
func (f *Foes) lingers(kind string) int {
	const chaseTicks = 20
	if f.mem.Careful() && f.mem.Book.Creatures[kind].Range == 0 && f.mem.Book.Creatures[kind].Pace > 0 {
		return chaseTicks
	}
	return nav.RoamTicks
}

func (f *Foes) watchApproaches() {
	m, before := f.mem, f.approaches
	f.approaches = nil
	for _, foe := range f.list {
		if !m.InView(foe.At) {
			continue
		}
		if f.approaches == nil {
			f.approaches = map[string]approach{}
		}
		a, seen := before[foe.ID]
		if seen && m.Dist(foe.At) < m.Dist(a.at) {
			a.closing.Start(m.Now, closingTicks)
		}
		a.at = foe.At
		f.approaches[foe.ID] = a
	}
}

// HarmOf is what a fight with a foe costs now, with all who would join in. Indoors, only so many can get at the hero.
func (f *Foes) HarmOf(foe world.Thing) int {
	m, pack := f.mem, []world.Thing{foe}
	if m.Careful() && !m.Hostile(foe.Kind) {
		return f.Harm(f.Blow(), foe) // Prey has no pack, and a hero that needs it cannot wait for peace.
	}
	for _, other := range f.list {
		// One that shoots does not close in, and is dodged.
		if other.ID != foe.ID && (m.Book.Creatures[other.Kind].Range == 0 || m.Book.Creatures[foe.Kind].Range > 0) && m.Book.Wrap.Dist(foe.At, other.At) <= nav.PackRadius && (len(pack) < len(world.Ring) || !m.Book.Traits.Indoors) {
			pack = append(pack, other.Thing)
		}
	}
	return f.Harm(f.Blow(), pack...)
}

// Beatable reports whether the hero would win a fight with a foe and its pack now, and the owner allows one.
func (f *Foes) Beatable(foe world.Thing) bool { return f.Allowed(foe) && f.Survives(f.HarmOf(foe)) }

// Allowed reports whether the owner's rules let the hero choose a fight with a foe.
func (f *Foes) Allowed(foe world.Thing) bool {
	return !f.mem.Standing.Forbids(world.Fight, foe.Kind) && !f.mem.Standing.Shuns(foe)
}

// Nearest returns the nearest foe, or nil.
func (f *Foes) Nearest() *world.Thing {
	if len(f.list) == 0 {
		return nil
	}
	return &f.list[0].Thing
}

// Adjoined reports whether a foe stands beside the hero.
func (f *Foes) Adjoined() bool { return len(f.list) > 0 && f.mem.Reach(f.list[0].At) <= 1 }

// Closing returns the foes that are beside the hero, or near and coming nearer. The nearest is first.
func (f *Foes) Closing() (foes []world.Thing) {
	m := f.mem
	for _, foe := range f.list {
		a, inView := f.approaches[foe.ID]
		if d := m.Reach(foe.At); d <= alarmRadius && inView && (d <= 1 || a.closing.Active(m.Now)) {
			foes = append(foes, foe.Thing)
		}
	}
	return foes
}

// Pressing returns those of the Closing that force a choice between fight and flight.
func (f *Foes) Pressing() []world.Thing {
	m := f.mem
	foes := slices.DeleteFunc(f.Closing(), func(foe world.Thing) bool {
		kind := m.Book.Creatures[foe.Kind]
		return m.Sighting(foe.ID).Seen != m.Now || kind.Deadly || kind.Range > 0 && m.Reach(foe.At) > 1
	})
	if len(foes) == 0 || !m.Book.Traits.Walls && !m.Careful() {
		return foes
	}
	// One that is near as the crow flies may be on the other side of a wall.
	flood := f.ground.Surroundings(nearFlood)
	return slices.DeleteFunc(foes, func(foe world.Thing) bool {
		steps, reached := flood.Steps(foe.At)
		return m.Reach(foe.At) > 1 && (!reached || steps > alarmRadius+1)
	})
}

// HarmHere is what it costs to stand and fight some foes that are coming. At a choke point they come one at a time.
// One that is beside the hero has had its blow, and if it is slow the next is some way off.
func (f *Foes) HarmHere(foes []world.Thing, choked bool) int {
	c := f.Combat
	c.singleFile = choked
	harm := c.Harm(f.Blow(), foes...)
	for _, foe := range foes {
		if pace := f.mem.Book.Creatures[foe.Kind].Pace; harm < Certain && pace > 0 && pace < 1 && f.mem.Reach(foe.At) <= 1 {
			harm -= f.Bite(foe.Kind)
		}
	}
	return max(harm, 0)
}

// InSight describes the foes in sight, nearest first.
func (f *Foes) InSight() (spots []world.Spot) {
	m := f.mem
	for _, foe := range f.list {
		if m.Sighting(foe.ID).Seen == m.Now {
			offset := m.Book.Wrap.Delta(m.You.At, foe.At)
			spots = append(spots, world.Spot{What: foe.Kind, Steps: offset.Len(), Way: offset.Way()})
		}
	}
	return spots
}

// Describe tells of a site and the foes around it, for a model.
func (f *Foes) Describe(what string, site nav.Site) world.Spot {
	m := f.mem
	spot := world.Spot{What: what, Steps: site.Steps, Way: m.Book.Wrap.Delta(m.You.At, site.At).Way()}
	if m.Book.Rooms && site.Away != nil {
		spot.Way, spot.Room = site.Away.First.What, m.Atlas().AreaName(site.Away.Area)
		return spot
	}
	for _, foe := range f.list {
		if foe.At != site.At && m.Book.Wrap.Dist(foe.At, site.At) <= nav.PackRadius {
			spot.Foes++
			if spot.Foe == "" || f.Bite(foe.Kind) > f.Bite(spot.Foe) {
				spot.Foe = foe.Kind
			}
		}
	}
	return spot
}

// Situation sums up how the hero stands.
func (f *Foes) Situation() world.Situation {
	m := f.mem
	s := world.Situation{Stats: m.You.Stats, Load: m.You.Bag.Total(), Capacity: m.You.Capacity, Within: alarmRadius, Twilight: m.Sky.Twilight()}
	for _, foe := range slices.Backward(f.list) {
		if m.Dist(foe.At) <= alarmRadius && m.InView(foe.At) && !m.Book.Creatures[foe.Kind].Deadly {
			s.Near++
			s.Foe = foe.Kind
		}
	}
	if m.Book.Traits.Deadly && s.Near == 0 {
		f.killers.graph().sumUp(&s)
	}
	s.Peril = min(s.Near, mostPeril)
	if f.HP().Percent() <= Wounded {
		s.Peril = min(s.Peril+1, mostPeril)
	}
	return s
}
