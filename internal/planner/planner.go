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

	router, flooder pathing.Finder
	now             outlook
	// chunks and order are a survey's scratch memory.
	chunks []*memory.Chunk
	order  []int64

	danger   danger
	appetite map[string]*appetite
	loops    loops

	shunned  []shun
	banned   map[string]int // what was refused or led nowhere, and until when
	slain    world.Bag
	bartered []barter
	capacity int           // learned from a refusal, where the server names none
	refusal  *world.Result // of the act that the latest frame reports
}

// outlook is what has been worked out for this tick, each part on first use.
type outlook struct {
	survey *survey
	wants  *wants
}

// New returns a Planner that reads and updates mem.
func New(mem *memory.Memory, name string) *Planner {
	h := fnv.New32a()
	h.Write([]byte(name))
	return &Planner{
		mem: mem, temper: int(h.Sum32() % 64),
		appetite: map[string]*appetite{}, banned: map[string]int{}, slain: world.Bag{},
	}
}

// Sent is an act on its way to the server.
type Sent struct {
	world.Act
	// Option names what the act tries, such as "make:ingot", for what a refusal teaches.
	Option string
	// Cell is where a move leads or a building goes.
	Cell world.Place
}

// Observe follows memory.Observe. Carried is the act that the frame reports, if any.
func (p *Planner) Observe(carried *Sent) {
	p.now, p.refusal = outlook{}, nil
	m := p.mem
	p.shunned = slices.DeleteFunc(p.shunned, func(s shun) bool { return s.until <= m.Now })
	maps.DeleteFunc(p.banned, func(_ string, until int) bool { return until <= m.Now })
	for _, e := range m.Frame.Events {
		if e.Kind == world.EventSlain {
			p.slain.Add(e.Creature, 1)
		}
	}
	if carried != nil && m.Result != nil {
		p.learn(carried, *m.Result)
	}
	p.trackAppetite()
	p.assess()
}

// Rethink drops what was worked out for this tick, after a change of mission.
func (p *Planner) Rethink() { p.now = outlook{} }

// banTicks is how long an act that the server will not accept is left alone.
const banTicks = 500

// dropTicks is how long the hero leaves alone what it dropped to make room.
const dropTicks = 120

func (p *Planner) learn(sent *Sent, result world.Result) {
	m := p.mem
	thing := m.Sighting(sent.Thing)
	if result.OK {
		if sent.Do == world.DoTalk && thing != nil {
			thing.Talked = m.Now + 1
		}
		for _, t := range m.Things {
			if sent.Do == world.DoDrop && t.Kind == world.KindPile && t.At == m.You.At && p.room() <= p.capacityOr(0)/2 {
				p.ban(t.ID, dropTicks) // Taking it back would fill the room just made.
			}
		}
		return
	}
	p.refusal = &result
	switch reason := result.Reason; {
	case reason == world.Busy, reason == world.OutOfReach:
	case reason == world.Missing && result.Missing.Total() > 0:
		m.Refusal(sent.Option, result.Missing)
	case reason == world.BagFull && m.You.Capacity == 0:
		p.capacity = max(m.You.Bag.Total(), 1)
	case reason == world.BagFull:
	case sent.Do == world.DoMove:
		if !p.occupied(sent.Cell.At) {
			p.shun(sent.Cell.At, 0, 100, impassable)
		}
	case reason == world.Blocked && sent.Do == world.DoMake:
		p.shun(sent.Cell.At, 0, banTicks, unbuildable)
	case sent.Do == world.DoTrade && thing != nil:
		thing.Offers, thing.Offered, thing.Talked = nil, false, 0
	case reason == world.Gone:
		m.Forget(sent.Thing)
	case sent.Do == world.DoGather && p.mem.TileAt(sent.Cell.At).Name != world.ParseGoal(sent.Option).Target:
		// Somebody else took the last of it.
	case sent.Thing != "":
		p.ban(sent.Thing, banTicks)
	default:
		p.ban(sent.Option, banTicks)
	}
}

// Send is the last check on an act. One that the server has refused for want
// of an item becomes a wait, until the item is in the bag.
func (p *Planner) Send(act world.Act) Sent {
	m := p.mem
	sent := Sent{Act: act, Cell: world.Place{Area: m.You.Area, At: m.Book.Wrap.Step(m.You.At, act.Dir)}}
	switch thing := m.Sighting(act.Thing); act.Do {
	case world.DoWait:
		return sent
	case world.DoMove, world.DoGather:
		sent.Option = key(act.Do, m.TileAt(sent.Cell.At).Name)
	case world.DoTrade:
		sent.Option = key(act.Do, act.Thing+"_"+act.Offer)
	default:
		sent.Option = key(act.Do, act.Recipe+act.Item)
		if thing != nil {
			sent.Option += thing.Kind
		}
	}
	if m.You.Bag.Lacks(m.Lessons[sent.Option]) != nil {
		return Sent{Act: world.Act{Do: world.DoWait, Say: act.Say}}
	}
	return sent
}

// key names an act on a tile, recipe, item or kind of thing, for lessons and bans.
func key(do world.Do, what string) string { return string(do) + ":" + what }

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
	impassable                  // not on a route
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
