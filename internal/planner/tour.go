package planner

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// This file is the options and the rule policy of a game with exits. The hero does what
// is at hand, then sees the rest of the map, and then goes where the most was left to do.
const (
	// After wearyTicks on one map with nothing gained, the hero moves on. It gives one that has paid twice that.
	// Each visit counts as visitTicks, so that it does not shuttle between two.
	wearyTicks, visitTicks = 550, 80
	// A map where score was won is worth another look after regrowTicks.
	regrowTicks = 4000
	// homeRange is how far from its start the hero explores the first map, until all else is done.
	homeRange = 80
	// ladenWorth is the value of loot at which a walk to a shop pays.
	ladenWorth = 400
	// smallTalk is banned for quietTicks after anybody has answered, and until then the hero is keen to talk.
	smallTalk  = "small talk"
	quietTicks = 6000

	buyingAt, sellingAt = "buying at ", "selling at "
	topLure             = 70
)

// awaited finds an unreached milestone that is earned by a kind of act.
func (p *Planner) awaited(did world.Do) (world.Milestone, bool) {
	left := p.Unreached()
	i := slices.IndexFunc(left, func(m world.Milestone) bool { return m.Did == did })
	if i < 0 {
		return world.Milestone{}, false
	}
	return left[i], true
}

// toward marks an option as the way to a milestone of some act, if one is awaited.
func (u *menu) toward(o *world.Option, did world.Do) {
	m, _ := u.p.awaited(did)
	o.Facts.Milestone, o.Facts.MilestoneText = m.ID, m.Text
}

// atHand offers what is worth breaking off for: a rest, a fight, loot, a word, and a shop's business.
func (u *menu) atHand() {
	p, m, s := u.p, u.p.mem, u.p.survey()
	near := func(test func(*memory.Sighting) bool) []seen {
		s.flood(searchFlood)
		found := slices.DeleteFunc(s.things(test), func(t seen) bool {
			_, ok := s.walkable(t.at)
			return !ok
		})
		return found[:min(len(found), fewThings)]
	}
	if hp := p.hp(); hp.Percent() < 90 && !p.isBanned(noHealing) {
		if o, _ := u.offer(world.Rest, "here", 1); o != nil {
			o.Score = 66 + 3*float64(max(75-hp.Percent(), 0))
		}
	}
	for _, t := range near(func(t *memory.Sighting) bool { return m.Hostile(t.Kind) && p.beatable(t.Thing) }) {
		if o, _ := u.offer(world.Hunt, t.Kind, 1); o != nil {
			o.Score = 64 + min(float64(m.Book.Creatures[t.Kind].Score), 24) - float64(t.cost)/2
		}
	}
	for _, t := range near(func(t *memory.Sighting) bool { return t.Lootable() && t.Items.Total() > 0 }) {
		if o, _ := u.offer(world.Loot, t.ID, 1); o != nil {
			o.Score = 78 - float64(t.cost)
		}
	}
	for _, t := range near(func(t *memory.Sighting) bool { return m.Sociable(t.Kind) && t.Talked == 0 }) {
		if o, _ := u.offer(world.Talk, t.ID, 1); o != nil {
			o.Score = 30 - float64(t.cost)
			if !p.isBanned(smallTalk) {
				o.Score += 50
			}
		}
	}
	u.tire()
}

// hungry reports whether the hero has reason to buy food.
func (p *Planner) hungry() bool {
	_, awaited := p.awaited(world.DoBuy)
	return awaited && p.mem.You.Bag[p.bought] == 0 || slices.ContainsFunc(p.needs(), func(need string) bool { return p.supply(need).Percent() < peckish })
}

func (u *menu) trading() {
	p, m := u.p, u.p.mem
	if _, awaited := p.awaited(world.DoBuy); awaited && m.You.Bag[p.bought] > 0 {
		u.offer(world.Eat, p.bought, 1)
		if o := u.find(world.Eat, p.bought); o != nil {
			u.toward(o, world.DoBuy)
			o.Score = 100
		}
	}
	if !m.You.Shop {
		return
	}
	if o, _ := u.offer(world.Sell, wares, 1); o != nil {
		u.toward(o, world.DoSell)
		o.Facts.Pay, o.Score = p.saleable(), 140
	}
	goods := p.survey().things(func(t *memory.Sighting) bool { return t.Kind == world.KindGoods && t.Price <= m.You.Money })
	bargain := func(t seen) float64 { return float64(p.nourishment(t.Items)) / float64(t.Price+m.You.Money/10+1) }
	slices.SortStableFunc(goods, func(a, b seen) int { return cmp.Compare(bargain(b), bargain(a)) })
	for _, t := range goods[:min(len(goods), 2*fewThings)] {
		for _, item := range t.Items.Names() {
			if o, _ := u.offer(world.Buy, item, 1); o != nil {
				o.Facts.Price, o.Facts.Gain, o.Score = t.Price, m.Book.Items[item].Restores, 5
				if p.hungry() && bargain(t) > 0 {
					u.toward(o, world.DoBuy)
					o.Score = 120 + min(bargain(t), 10)
				}
			}
		}
	}
}

func weary(a *memory.Area) bool { return a.Depth > 0 && a.Idle > wearyTicks*(1+min(a.Gain, 1)) }

// local reports whether an option is the rules' own business on this map.
func local(o world.Option) bool {
	return !o.Facts.Mission && slices.Contains([]world.Verb{world.Hunt, world.Loot, world.Talk, world.Enter, world.Pull, world.Read, world.Explore}, o.Verb)
}

// tire puts this map's options behind leaving it, when that is due. They keep their order.
func (u *menu) tire() {
	if here := u.p.here(); weary(here) || here.ShunnedTil > u.p.mem.Now {
		for i, o := range u.options {
			if local(o) && o.Score > 19 {
				u.options[i].Score = 19 + min(o.Score, 100)/100
			}
		}
	}
}

// touring offers the rest of this map, and then the others.
func (u *menu) touring() {
	u.untried()
	u.unseen()
	u.tire()
	u.elsewhere()
}

// untried offers the nearest exits, levers and signs that the hero has not tried.
func (u *menu) untried() {
	p, m, here := u.p, u.p.mem, u.p.here()
	arrivals, offered := p.survey().arrivals(), map[world.Verb]int{}
	for _, f := range p.survey().fixtures() {
		verb := f.verb()
		if f.tried > 0 || offered[verb] >= fewThings || m.Cooldowns[world.Goal{Verb: verb, Target: f.target()}.ID()].Fails >= 2 {
			continue
		}
		o, _ := u.offer(verb, f.target(), 1)
		if o == nil {
			continue
		}
		offered[verb]++
		switch cost := float64(f.cost); {
		case verb == world.Pull:
			u.toward(o, world.DoApply)
			o.Score = 68 - cost/3
		case verb == world.Read:
			o.Score = 64 - 2*cost
		case f.Fixture == world.Till && !here.Shop:
			o.Score = 66 - cost/8
		case here.Depth == 0:
			o.Score = 56 - cost/10
		case f.Fixture == world.Till || apart(m, f.at, arrivals) <= doorstep:
			o.Score, offered[verb] = 10, offered[verb]-1 // It is the way back.
		default:
			o.Score = max(50-5*float64(here.Depth)+min(float64(here.Gain)/8, 20)-cost/8, 24)
		}
	}
}

func (u *menu) unseen() {
	p, m, here := u.p, u.p.mem, u.p.here()
	for _, way := range world.Dirs {
		e, ok := p.bestEdge(p.survey().frontier(), way, nil)
		if !ok {
			continue
		}
		o, _ := u.offer(world.Explore, string(way), 1)
		if o == nil {
			continue
		}
		o.Facts.Spot, o.Facts.Fresh, o.Score = p.spot("", e.site), true, 59-float64(e.cost-e.gain)/8
		if m.Start.Area == here.ID && m.Book.Wrap.Dist(m.Start.At, e.at) > homeRange {
			o.Score = 21
		}
	}
}

// elsewhere offers the other maps that have most to draw the hero.
func (u *menu) elsewhere() {
	p, m, here := u.p, u.p.mem, u.p.here()
	_, toSell := p.awaited(world.DoSell)
	worth, hungry := m.Book.Worth(p.saleable()), p.hungry()
	type draw struct {
		*memory.Area
		score float64
	}
	var draws []draw
	for i := range m.Areas {
		a := &m.Areas[i]
		score := a.Lure - 3
		if weary(a) {
			score = 0
		}
		switch {
		case a == here && (m.You.Shop || !a.Shop):
			continue
		case a.ShunnedTil > m.Now:
			continue
		case hungry && a.Fare > 0 && a.Fare <= m.You.Money && !p.isBanned(buyingAt+a.ID):
			score = 75
		case a.Shop && !p.isBanned(sellingAt+a.ID) && (worth >= ladenWorth || toSell && worth > 0):
			score = 62
		case a.Depth == 0:
			score = max(score, 26)
		case a.Gain > 0 && m.Now-a.Seen > regrowTicks:
			score = max(score, 25+min(float64(a.Gain)/25, 25))
		case a == here:
			continue
		}
		switch h := p.survey().routeTo(a); {
		case h.first != nil:
			score -= float64(h.cost) / 30
		case a.Depth > 0:
			continue
		}
		draws = append(draws, draw{a, max(score, 22*float64(1-min(a.Depth, 1)))})
	}
	slices.SortStableFunc(draws, func(a, b draw) int { return cmp.Compare(b.score, a.score) })
	for i, d := range draws {
		if i >= fewThings && d.Depth > 0 && d.Fare == 0 {
			continue
		}
		if o, _ := u.offer(world.Go, d.Name, 1); o != nil {
			o.Facts.Map, o.Score = &world.Map{Shop: d.Shop, Food: d.Fare > 0, Gain: d.Gain, Frights: d.Frights, More: d.Lure >= 30}, d.score
		}
	}
	for _, mark := range m.Marks {
		if o, _ := u.offer(world.Go, mark.Name, 1); o != nil {
			o.Score = scoreMark
		}
	}
	if len(u.options) == 0 || Best(u.options).Score < 19 {
		u.roaming()
	}
}
