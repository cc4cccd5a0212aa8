// Package planner works out what a hero can do, and does it.
//
// [Planner.Options] and [Planner.Reflexes] list what is possible now, with the
// rule policy's score. [Planner.Begin] turns a goal into a [Job], which yields
// one act a tick and notices when it is getting nowhere. All that it knows of
// a game comes from the rulebook and from what it has seen.
package planner

import (
	"hash/fnv"
	"maps"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

// Planner plans for one hero in one world. It reads no clock and does no I/O.
type Planner struct {
	mem *memory.Memory
	// temper differs from hero to hero, so that two who block each other do
	// not both give way at once.
	temper int

	// glance is for short floods that are read at once, and flooder for the survey's.
	glance, flooder pathing.Finder
	now             outlook
	// chunks and order are a survey's scratch memory.
	chunks []*memory.Chunk
	order  []int64

	danger   danger
	killers  killers
	appetite map[string]*appetite
	loops    loops
	crossing crossing
	// cuts holds until when there is no way from where one exit leads to another exit.
	cuts   map[[2]world.Place]int
	bought string // the item last picked up in a shop

	shunned  []shun
	banned   map[string]int // what was refused or led nowhere, and until when
	slain    world.Bag
	bartered []barter
	capacity int           // learned from a refusal, where the server names none
	refusal  *world.Result // of the act that the latest frame reports, unless that is worth another try
	strikes  map[string]int
	stations map[string]string // guessed, by recipe
	// barredBy is the kind of creature that has lately stood in the only way, and until when that matters.
	barredBy map[string]int
}

// outlook is what has been worked out for this tick, each part on first use.
type outlook struct {
	survey *survey
	wants  *wants
	arena  *arena
}

// New returns a Planner that reads and updates mem.
func New(mem *memory.Memory, name string) *Planner {
	h := fnv.New32a()
	h.Write([]byte(name))
	return &Planner{
		mem: mem, temper: int(h.Sum32() % 64),
		appetite: map[string]*appetite{}, banned: map[string]int{}, slain: world.Bag{},
		strikes: map[string]int{}, stations: map[string]string{}, barredBy: map[string]int{}, cuts: map[[2]world.Place]int{},
	}
}

// Observe follows memory.Observe. Carried is the act that the frame reports, if any.
func (p *Planner) Observe(carried *Sent) {
	p.now, p.refusal = outlook{}, nil
	p.glance.Work, p.flooder.Work = 0, 0
	m := p.mem
	p.glance.Squeeze, p.flooder.Squeeze = m.Book.Diagonal, m.Book.Diagonal
	p.shunned = slices.DeleteFunc(p.shunned, func(s shun) bool {
		return s.until <= m.Now || s.why == taken && m.InView(s.At) && m.Dist(s.At) <= alarmRadius && !p.occupied(s.At)
	})
	maps.DeleteFunc(p.banned, func(_ string, until int) bool { return until <= m.Now })
	for _, e := range m.Frame.Events {
		if e.Kind == world.EventSlain {
			p.slain.Add(e.Creature, 1)
		}
	}
	if carried != nil && m.Result != nil {
		if m.Result.OK {
			p.succeeded(carried)
		} else if !p.refused(carried, *m.Result) {
			p.refusal = m.Result
		}
	}
	if m.You.Area != "" && !m.Book.Traits.Exits {
		p.ban(p.trodden(m.TileAt(m.You.At).Name), banTicks)
	}
	if m.Now%cutTicks == 0 {
		maps.DeleteFunc(p.cuts, func(_ [2]world.Place, until int) bool { return until <= m.Now })
	}
	p.watchCrossing()
	p.trackAppetite()
	p.watchKillers()
	p.assess()
	p.crossing.alarmed = p.alarm()
	p.reserveFood()
	p.bartered = slices.DeleteFunc(p.bartered, func(b barter) bool { return m.Now-b.tick > barterMemory })
}

// tickWork is the cells that one tick may search, a few milliseconds' worth.
const tickWork = 40_000

// Winded reports whether this tick has had its share of searching. What is
// left to work out, as when one way after another proves shut, waits for the next.
func (p *Planner) Winded() bool { return p.glance.Work+p.flooder.Work > tickWork }

// Rethink drops what was worked out for this tick, after a change of mission.
func (p *Planner) Rethink() { p.now = outlook{} }

// ban takes the id of a thing, the key of an act, or a phrase for anything else that is put off.
func (p *Planner) ban(what string, ticks int) { p.banned[what] = p.mem.Now + ticks }

func (p *Planner) isBanned(what string) bool { return p.banned[what] > p.mem.Now }

// shun is a patch of ground to keep away from for a while.
type shun struct {
	world.Place
	radius, until int
	why           shunKind
}

type shunKind int

const (
	unreachable shunKind = iota // not a target
	barren                      // not a place to explore from
	impassable                  // not on a route
	taken                       // by somebody who has not been seen to leave
	unbuildable
)

func (p *Planner) shun(at world.Pos, radius, ticks int, why shunKind) {
	const most = 256
	if len(p.shunned) >= most {
		p.shunned = slices.Delete(p.shunned, 0, 1)
	}
	p.shunned = append(p.shunned, shun{world.Place{Area: p.mem.You.Area, At: at}, radius, p.mem.Now + ticks, why})
	p.now = outlook{}
}

func (p *Planner) isShunned(at world.Pos, why shunKind) bool {
	for i := range p.shunned {
		if s := &p.shunned[i]; s.why == why && s.Area == p.mem.You.Area && p.mem.Book.Wrap.Dist(s.At, at) <= s.radius {
			return true
		}
	}
	return false
}
