package planner

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// A map that the hero fled with less than worthwhileGain is shunned for frightTicks, doubled each time.
	worthwhileGain = 15
	frightTicks    = 1500
	// deathFrights is how many flights a death counts as.
	deathFrights = 3
	// causeTicks is how long after an act a change of map is put down to it.
	causeTicks = 20
)

// crossing watches the hero pass between the maps of a game that has exits.
type crossing struct {
	// count rises whenever the hero is somewhere that it did not walk to.
	count int
	// was, tick, score, wealth and deaths are of the frame before.
	was                         world.Place
	tick, score, wealth, deaths int
	following, shop             bool
	// tried is the exit that the latest act would take, were there one.
	tried   memory.Link
	triedAt int

	// The rest is of this stay. Came is the exit that began it, and stood the cells walked onto since.
	came  world.Place
	stood map[world.Pos]bool
	gain  int
	// hurtAt is the tick of the last wound. Fleeing holds from an alarm until the hero is out.
	hurtAt           int
	fleeing, alarmed bool
	// avoided are the cells of this map that routes go round: exits that work at a touch, and what has barred the way.
	// Willing are its shut gates that have opened before, and so may again.
	avoided, willing []world.Pos
}

// Rejoin says that the hero has connected again, and may not be where it was.
func (p *Planner) Rejoin() { p.crossing.triedAt = -causeTicks }

// here is the record of the present map.
func (p *Planner) here() *memory.Area { return p.mem.Enter(nil) }

// noteAct remembers which cell an act leads onto or works.
func (p *Planner) noteAct(sent Sent) {
	c, m := &p.crossing, p.mem
	c.tried, c.triedAt = memory.Link{From: world.Place{Area: m.You.Area, At: sent.Cell}, Apply: sent.Do == world.DoApply}, m.Now
	if thing := m.Sighting(sent.Thing); thing != nil && thing.Lying() {
		c.tried.From.At = thing.At
	} else if sent.Do != world.DoMove && sent.Do != world.DoApply {
		c.triedAt = -causeTicks
	}
}

func (p *Planner) watchCrossing() {
	c, m := &p.crossing, p.mem
	if !m.Book.Traits.Exits {
		return
	}
	now, wealth := m.You.Place(), m.You.Money+m.You.Bag.Total()
	switch {
	case !c.following:
		c.following, c.stood, c.score, c.hurtAt = true, map[world.Pos]bool{}, m.You.Score, -causeTicks
	case m.Deaths > c.deaths:
		p.fright(m.Area(c.was.Area), deathFrights)
		p.Rejoin()
		p.cross()
	case now.Area != c.was.Area || m.Book.Wrap.Delta(c.was.At, now.At).Span() > min(m.Now-c.tick, 2) && m.Now-c.tick <= causeTicks || m.You.Shop != c.shop:
		p.cross()
	case now != c.was && len(c.stood) < wideFlood:
		c.stood[now.At] = true
	}
	a := p.here()
	a.Idle++
	if m.You.Score > c.score || wealth > c.wealth {
		gain := max(m.You.Score-c.score, 0)
		a.Gain, c.gain, a.Idle = a.Gain+gain, c.gain+gain, 0
	}
	a.Seen, a.Shop, c.shop = m.Now, a.Shop || m.You.Shop, m.You.Shop
	for _, t := range m.Things {
		if t.Kind == world.KindGoods && p.nourishment(t.Items) > 0 && (a.Fare == 0 || t.Price < a.Fare) {
			a.Fare = max(t.Price, 1)
		}
	}
	for _, e := range m.Frame.Events {
		if e.Kind == world.EventHurt {
			c.hurtAt = m.Now
		} else if e.Kind == world.EventSpeech && e.From != "" {
			p.ban(smallTalk, quietTicks)
		}
	}
	c.was, c.tick, c.score, c.wealth, c.deaths = now, m.Now, m.You.Score, wealth, m.Deaths
	p.markWays()
}

// markWays works out which cells of this map are not as they look.
func (p *Planner) markWays() {
	c, m := &p.crossing, p.mem
	c.avoided, c.willing = c.avoided[:0], c.willing[:0]
	for _, l := range m.Links {
		if l.From.Area == m.You.Area && !l.Apply {
			c.avoided = append(c.avoided, l.From.At)
		}
	}
	var opened []world.Pos
	for _, t := range m.Trials {
		if t.Area != m.You.Area {
			continue
		}
		switch tile := m.TileAt(t.At); {
		case t.Barred && m.Now-t.Tick < cutTicks && tile.Fixture != world.Gate:
			c.avoided = append(c.avoided, t.At)
		case !t.Barred && shut(tile):
			c.willing = append(c.willing, t.At)
		case !t.Barred:
			opened = append(opened, t.At)
		}
	}
	for _, step := range world.Ring {
		for at, i := m.You.At, 0; i < doorstep; i++ {
			at = at.Add(step)
			if m.TileAt(at).Fixture == world.Gate && m.TileAt(at).Walk && !slices.Contains(opened, at) {
				m.Try(at, false)
			}
		}
	}
}

// bar keeps routes off a gate that has stayed shut, or a cell that only looks open.
func (p *Planner) bar(at world.Pos) {
	p.mem.Try(at, true)
	p.markWays()
	p.now = outlook{}
}

// cross files the exit that the hero has just come through.
func (p *Planner) cross() {
	c, m := &p.crossing, p.mem
	if c.fleeing && c.gain < worthwhileGain && m.Deaths == c.deaths && m.You.Area != c.was.Area {
		p.fright(m.Area(c.was.Area), 1)
	}
	c.came = world.Place{}
	// A till that is busy only pushes the hero aside.
	if m.Now-c.triedAt < causeTicks && (m.You.Area != c.was.Area || m.You.Shop != c.shop || m.Reach(c.tried.From.At) > 1) {
		c.tried.To, c.tried.Shop, c.came = m.You.Place(), m.You.Shop, c.tried.From
		m.Link(c.tried)
	}
	if m.You.Area != c.was.Area {
		a := m.Enter(m.Area(c.was.Area))
		a.Idle += visitTicks
		if m.Now-a.Seen > regrowTicks {
			a.Idle = min(a.Idle, wearyTicks/2)
		}
		c.gain, c.fleeing = 0, false
	}
	c.count, c.triedAt, c.hurtAt = c.count+1, -causeTicks, -causeTicks
	clear(c.stood)
	p.loops.escape, p.loops.moves = nil, nil
}

func (p *Planner) fright(a *memory.Area, times int) {
	if a != nil && a.Depth > 0 {
		a.Frights += times
		a.ShunnedTil = p.mem.Now + frightTicks<<min(a.Frights, 5)
	}
}

// alarm reports whether the hero should leave this map to save its life.
func (p *Planner) alarm() bool {
	c, m := &p.crossing, p.mem
	if !m.Book.Traits.Exits {
		return false
	}
	if back := m.Area(p.here().Parent); back == nil || m.OnCooldown(world.Goal{Verb: world.Go, Target: back.Name}.ID()) {
		return false
	}
	beset := m.Now-c.hurtAt < causeTicks
	for _, foe := range p.danger.foes {
		if m.Reach(foe.At) > alarmRadius || !m.InView(foe.At) {
			continue
		}
		_, closing := p.danger.closing[foe.ID]
		if near := closing || m.Reach(foe.At) <= 1; near && !p.beatable(foe) {
			c.fleeing = true
		} else if near {
			beset = true
		}
	}
	c.fleeing = c.fleeing || beset && p.hp().Percent() <= wounded
	return c.fleeing
}

// Emergency is the errand of a game with exits: to pay for what the hero holds, or to get out alive.
func (p *Planner) Emergency() (world.Option, bool) {
	g, need := world.Goal{Verb: world.Pay, Target: world.KindGoods}, "credit"
	if p.mem.You.Unpaid.Total() == 0 {
		if !p.crossing.alarmed || p.mem.OnCooldown("go:"+p.mem.Area(p.here().Parent).Name) {
			return world.Option{}, false
		}
		g, need = world.Goal{Verb: world.Go, Target: p.mem.Area(p.here().Parent).Name}, world.HP
	}
	g.Count = 1
	return world.Option{Goal: g, Facts: world.Facts{Urgent: need, Ticks: hopTicks}, Score: scoreErrand}, true
}
