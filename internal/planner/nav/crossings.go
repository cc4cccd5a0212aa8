package nav

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

const (
	// causeTicks is how long after an act a change of map is put down to it.
	causeTicks = 20
	// longestStride is the most cells that the hero is thought to have walked between two frames.
	longestStride = 2
	maxStood      = 120_000
)

// Crossing is the hero turning up somewhere that it did not walk to.
type Crossing struct {
	// From is the map that it was on, which may be the one that it is still on.
	From string
	Died bool
}

// Crossings watches the hero pass through exits, and files where each leads.
type Crossings struct {
	mem       *memory.Memory
	obstacles *Obstacles

	count  int
	latest *Crossing // of this tick
	before *standpoint
	// cause is the exit that the latest act would take, were there one. It is believed while suspected runs.
	cause     memory.Link
	suspected cooldown.Timer

	// entrance is the exit that began this stay, and stood the cells walked onto since.
	entrance world.Place
	stood    map[world.Pos]bool
	// arrivedAt is the tick at which this stay began, and swept the cells walked onto in earlier stays.
	arrivedAt int
	swept     map[world.Place]bool
	shuttling shuttling
}

// standpoint is how things stood at one frame.
type standpoint struct {
	world.Place
	tick, deaths int
	inShop       bool
}

// CrossingCount rises with each crossing. A plan that was made before it rose is about another place.
func (c *Crossings) CrossingCount() int { return c.count }

// Crossed returns this tick's crossing, or nil.
func (c *Crossings) Crossed() *Crossing { return c.latest }

// Rejoin says that the hero has connected again, so that no act of its own explains where it turns up.
func (c *Crossings) Rejoin() { c.suspected = cooldown.Timer{} }

// Sent notes which cell an act leads onto or works, in case that is an exit.
func (c *Crossings) Sent(from world.Place, act world.Act) {
	m := c.mem
	c.cause = memory.Link{From: world.Place{Area: from.Area, At: m.Book.Wrap.Neighbour(from.At, act.Dir)}, Apply: act.Do == world.DoApply}
	c.suspected.Start(m.Now, causeTicks)
	if thing := m.Sighting(act.Thing); thing != nil && thing.Lying() {
		c.cause.From.At = thing.At // Taking something may step onto it.
	} else if act.Do != world.DoMove && act.Do != world.DoApply {
		c.suspected = cooldown.Timer{}
	}
}

// watch takes in a frame, and reports whether the hero has crossed.
func (c *Crossings) watch() bool {
	m, before := c.mem, c.before
	c.latest = nil
	if !m.Book.Traits.Exits && m.You.Area == "" {
		return false
	}
	now := &standpoint{m.You.Place(), m.Now, m.Deaths, m.Shopping().BehindTill()}
	switch {
	case before == nil:
	case !m.Book.Traits.Exits:
		c.stand(before, now)
	case now.deaths > before.deaths:
		c.Rejoin()
		c.cross(before, now)
	case c.changedRooms(before, now) || c.leapt(before, now):
		c.cross(before, now)
	default:
		c.stand(before, now)
	}
	c.before = now
	if !m.Book.Traits.Exits {
		return false
	}
	area := m.Atlas().Enter(nil)
	area.Shop = area.Shop || m.You.Shop
	c.obstacles.recall()
	return c.latest != nil
}

func (c *Crossings) stand(before, now *standpoint) {
	if now.Place != before.Place && len(c.stood) < maxStood {
		c.stood[now.At] = true
	}
}

// trodden reports whether the hero has walked onto a cell in this run and stayed there, or a step in flight will try it.
func (c *Crossings) trodden(p world.Place) bool {
	return c.swept[p] || p.Area == c.mem.You.Area && (c.stood[p.At] || slices.Contains(c.mem.Ahead.Steps, p.At))
}

func (c *Crossings) changedRooms(before, now *standpoint) bool {
	return now.Area != before.Area || now.inShop != before.inShop
}

// leapt reports whether the hero has moved farther than it could have walked.
func (c *Crossings) leapt(before, now *standpoint) bool {
	ticks := now.tick - before.tick
	return ticks <= causeTicks && c.mem.Book.Wrap.Delta(before.At, now.At).Span() > min(ticks, longestStride)
}

// cross files the exit that the hero has just come through. One that has left it beside itself has only pushed it away.
func (c *Crossings) cross(before, now *standpoint) {
	m := c.mem
	c.entrance = world.Place{}
	if c.suspected.Active(m.Now) && (c.changedRooms(before, now) || m.Reach(c.cause.From.At) > 1) {
		c.cause.To, c.cause.Shop = now.Place, now.inShop
		c.entrance = c.cause.From
		m.Atlas().Link(c.cause)
		c.shuttling.crossed(m, c.entrance)
	}
	if now.Area != before.Area {
		m.Atlas().Enter(m.Atlas().Record(before.Area, nil))
	}
	c.count++
	c.latest = &Crossing{From: before.Area, Died: now.deaths > before.deaths}
	c.suspected = cooldown.Timer{}
	c.arrivedAt = m.Now
	if len(c.swept) > maxStood {
		clear(c.swept)
	}
	for at := range c.stood {
		c.swept[world.Place{Area: before.Area, At: at}] = true
	}
	clear(c.stood)
}
