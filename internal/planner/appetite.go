package planner

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// Levels of a need, in percent of its most.
const (
	peckish  = 60 // eat, if none of it is wasted
	famished = 25 // eat anything
	starving = 10 // no brain is left to decide about it
	wounded  = 40 // the same, for hit points
	// With less than lowSupply in body and bag together, the hero drops what it is doing.
	lowSupply = 35
	// fullSupply is what it then stocks up to.
	fullSupply = 130
)

// appetite measures how fast one need falls, since no rulebook says.
type appetite struct{ was, at, ticks, lost int }

func (p *Planner) trackAppetite() {
	m := p.mem
	for name, stat := range m.You.Stats {
		a := p.appetite[name]
		if a == nil {
			if len(p.appetite) >= 64 {
				clear(p.appetite)
			}
			a = &appetite{was: stat.Now, at: m.Now, ticks: 10, lost: 1}
			p.appetite[name] = a
		}
		if m.Now-a.at < 10 && stat.Now <= a.was && a.was > 0 {
			a.ticks, a.lost = a.ticks+m.Now-a.at, a.lost+a.was-stat.Now
		}
		a.was, a.at = stat.Now, m.Now
	}
}

// needs lists the stats that must be kept up, in order.
func (p *Planner) needs() (needs []string) {
	for _, name := range world.Sorted(p.mem.You.Stats) {
		if name != world.HP && p.mem.You.Stats[name].Most > 0 {
			needs = append(needs, name)
		}
	}
	return needs
}

// supply is a need's level if all that restores it in the bag were used.
func (p *Planner) supply(need string) world.Stat {
	stat := p.mem.You.Stats[need]
	for item, n := range p.mem.You.Bag {
		if p.wholesome(item) {
			stat.Now += n * max(p.mem.Book.Items[item].Restores[need], 0)
		}
	}
	return stat
}

// wholesome reports whether an item can be used, and does no harm.
func (p *Planner) wholesome(item string) bool {
	restores := p.mem.Book.Items[item].Restores
	return len(restores) > 0 && restores[world.HP] >= 0 && !p.isBanned(key(world.DoUse, item)) &&
		p.mem.You.Bag.Lacks(p.mem.Lessons[key(world.DoUse, item)]) == nil
}

// snacks lists what in the bag is worth eating now.
func (p *Planner) snacks(threatened bool) (options []world.Option) {
	m := p.mem
	hungry := false
	for _, stat := range m.You.Stats {
		hungry = hungry || stat.Percent() <= peckish
	}
	if !hungry {
		return nil
	}
	for _, item := range m.You.Bag.Names() {
		if !p.wholesome(item) {
			continue
		}
		score, restores := 0.0, m.Book.Items[item].Restores
		for name, points := range restores {
			switch stat := m.You.Stats[name]; {
			case points <= 0:
			case name == world.HP && stat.Percent() <= wounded && threatened && points > p.bite(p.danger.foes[0].Kind)*2:
				score = max(score, 90)
			case name == world.HP && stat.Percent() <= wounded, name != world.HP && stat.Percent() <= famished:
				score = max(score, 28)
			case name != world.HP && !threatened && stat.Percent() <= peckish && stat.Most-stat.Now >= points && !p.hoarded(item):
				score = max(score, 25)
			}
		}
		if value := m.Book.Items[item].Value; score > 0 {
			options = append(options, world.Option{
				Goal: world.Goal{Verb: world.Eat, Target: item}, Facts: world.Facts{Gain: restores}, Score: score - value/(max(value, 0)+1),
			})
		}
	}
	return options
}

func (p *Planner) hoarded(item string) bool { return p.isBanned("hoard " + item) }

// reserveFood sets aside the food that the mission needs all of.
func (p *Planner) reserveFood() {
	m := p.mem
	for _, item := range m.You.Bag.Names() {
		tempting := false
		for name, points := range m.Book.Items[item].Restores {
			stat := m.You.Stats[name]
			tempting = tempting || points > 0 && name != world.HP && stat.Percent() <= peckish && stat.Most-stat.Now >= points
		}
		if tempting && p.wholesome(item) && !p.hoarded(item) && p.wants().keep[item] >= m.You.Bag[item] {
			p.ban("hoard "+item, 10) // Working it out takes a survey, which is too much for every tick.
		}
	}
}

// remedy returns the cheapest goal that would top up a need.
func (p *Planner) remedy(need string) (best world.Option, found bool) {
	m, supply, least := p.mem, p.supply(need), hopeless
	consider := func(g world.Goal, points int) {
		if points <= 0 || m.OnCooldown(g.ID()) {
			return
		}
		if g.Verb == world.Get {
			g.Count = max(1, min((supply.Most*fullSupply/100-supply.Now)/points, p.capacityOr(64)/8))
		}
		o, plan, err := p.weigh(g)
		if err != nil || (m.Book.Traits.Exits || m.Book.Traits.Shops) && p.isItem(o.Facts.Unfound) && m.Book.ID(o.Facts.Unfound) == world.Unknown {
			return // Among many maps, food is bought or come upon, and a search of one is wasted.
		}
		if last := plan.Needs; plan.Do == workGather && plan.ready() || plan.Do == workAll && last[len(last)-1].Do == workGather && last[len(last)-1].ready() {
			o.Verb = world.Gather
		}
		if plan.cost < least && !m.OnCooldown(o.ID()) {
			best, least, found = o, plan.cost, true
		}
	}
	for _, k := range m.Book.Kinds {
		consider(world.Goal{Verb: world.Drink, Target: k.Name}, k.Restores[need])
	}
	for _, item := range m.Book.ItemNames {
		if p.wholesome(item) {
			consider(world.Goal{Verb: world.Get, Target: item}, m.Book.Items[item].Restores[need])
		}
	}
	return best, found
}

// Starving reports whether a need has all but run out, or an errand is otherwise past deciding about.
func (p *Planner) Starving() bool {
	return p.crossing.fleeing || p.mem.You.Unpaid.Total() > 0 ||
		slices.ContainsFunc(p.needs(), func(need string) bool { return p.supply(need).Percent() < starving })
}

// farOff is the ticks beyond which a need that is low is still no reason to drop everything.
const farOff = 800

// Errand returns a goal that cannot wait, because a need would otherwise run
// out. It holds whatever a brain has chosen, so that no brain can starve the
// hero. Running is the errand under way, if any, which gives way only to a better one.
func (p *Planner) Errand(running *Job, runningFor string) (best world.Option, urgent bool) {
	var (
		bestNeed string
		least    int
	)
	for _, need := range p.needs() {
		supply, a := p.supply(need), p.appetite[need]
		if supply.Percent() > peckish || a == nil {
			continue
		}
		o, found := p.remedy(need)
		lasts := supply.Now * a.ticks / a.lost
		slack := lasts - o.Facts.Ticks*5/4 - 16
		switch mine := running != nil && need == runningFor; {
		case mine && !running.Searching() && slack < 0:
			return best, false
		case !found, mine && !running.Searching(), running != nil && o.Facts.Unfound != "":
			continue
		case slack >= 0 && (running != nil && !mine || supply.Percent() >= lowSupply || lasts > farOff):
			continue
		}
		// What can be met now comes before a search, and then what runs out first.
		if o.Facts.Unfound != "" {
			lasts += doubt
		}
		if !urgent || lasts < least {
			best, bestNeed, least, urgent = o, need, lasts, true
		}
	}
	if urgent {
		best.Facts.Urgent, best.Score = bestNeed, scoreErrand
	}
	return best, urgent
}
