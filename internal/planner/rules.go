package planner

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// This file is the rule policy: what each option is worth. Milestones score
// from 50 to 100. Above them is only what is close at hand and will be needed,
// and below them the pastimes of a hero with nothing left to prove.
const (
	topPastime      = 40
	scoreErrand     = 190
	scoreMission    = 200
	scoreNeededMake = 45
	scoreShortage   = 12
	scoreLandmark   = 5
	scoreMark       = 11
)

// scoreMilestone prefers the suggested order, and then what is quick.
// One that would crowd out of the bag what others need waits for them.
func (p *Planner) scoreMilestone(rank int, plan *Step) float64 {
	if plan.cost >= forlorn {
		return 48 - float64(rank)/10
	}
	score, load := 100-1.5*float64(rank)-float64(plan.ticks())/14, p.wants().keep.Total()
	for s := range plan.all() {
		if s.Do == workGather {
			load += s.Count
		}
	}
	if load > p.capacityOr(load)*7/8 && rank > 0 {
		score -= 20
	}
	return max(score, 50-float64(rank)/20)
}

func scoreObstacle(o *world.Option) float64 {
	if o.Facts.Unfound != "" {
		return 49
	}
	return max(115-float64(o.Facts.Ticks)/3, 49)
}

func scoreSupply(supply world.Stat, ticks int) float64 {
	return 175 - float64(supply.Percent()) - 2*float64(ticks)
}

// scoreGather favours stocking up at a source that is near now and will be far later.
func (p *Planner) scoreGather(o *world.Option) float64 {
	value := p.mem.Book.Items[o.Target].Value
	if o.Facts.Needed == 0 {
		return min(p.scorePastime(o, value*float64(o.Count)), 20)
	}
	if scarce := p.gatherNeeds(o.Facts.What).Total() > 0; scarce && p.room() >= o.Count && p.peril(p.mem.You.At) == 0 {
		return max(125-2*float64(o.Facts.Steps)-20*float64(o.Facts.Foes), 30)
	}
	return 30
}

func (p *Planner) scoreLostBag(own *memory.Sighting) float64 {
	if p.peril(own.At) > 0 {
		return 47 // once what killed the hero has had time to leave
	}
	return 150
}

func (p *Planner) scoreLoot(t seen) float64 {
	worth := 0.0
	for _, item := range t.Items.Names() {
		if p.wants().lack[item] > 0 || t.Kind == world.KindCorpse {
			worth += float64(t.Items[item]) * max(p.mem.Book.Items[item].Value, 1)
		}
	}
	if worth == 0 || p.room() < t.Items.Total()+p.capacityOr(0)/8 {
		return 1
	}
	return max(105+min(worth, 20)-4*float64(t.cost), 25-float64(t.cost)/10)
}

func (p *Planner) scoreTalk(t seen) float64 {
	if t.Talked > 0 {
		return min(float64(p.mem.Now-t.Talked)/200, 18) - float64(t.cost)/5
	}
	if slices.ContainsFunc(p.wants().unfound, func(subject string) bool { return p.rumourAbout(subject) == nil }) {
		return max(125-2.5*float64(t.cost), 35)
	}
	return 35 - float64(t.cost)/5
}

func (p *Planner) scoreTrade(o *world.Option) float64 {
	book := p.mem.Book
	for _, item := range o.Facts.Gain.Names() {
		o.Facts.Needed += min(p.wants().lack[item], o.Facts.Gain[item])
	}
	if o.Facts.Needed > 0 {
		return max(105-4*float64(o.Facts.Steps), 25)
	}
	return p.scorePastime(o, book.Worth(o.Facts.Gain)-book.Worth(o.Facts.Pay))
}

// scorePastime rates wealth won per tick, less for a goal done lately.
func (p *Planner) scorePastime(o *world.Option, gain float64) float64 {
	if gain <= 0 || p.room() < o.Count {
		return 2
	}
	return (15 + min(40*gain/float64(o.Facts.Ticks+20), 20)) * p.zest(o.Goal)
}

// zest falls to a half for a goal just done, and returns over a thousand ticks.
func (p *Planner) zest(g world.Goal) float64 {
	for _, done := range slices.Backward(p.mem.Goals) {
		if done.What == g.ID() {
			return 0.5 + min(float64(p.mem.Now-done.Last)/2000, 0.5)
		}
	}
	return 1
}

// scoreBuilding likes a building that is an end in itself. A plan builds a station when it needs one.
func (p *Planner) scoreBuilding(o *world.Option, plan *Step) float64 {
	for _, r := range p.mem.Book.Recipes {
		if r.At == o.Target {
			return 3
		}
	}
	if o.Facts.Unfound != "" || !p.affords(plan) {
		return 3
	}
	return 34 * p.zest(o.Goal)
}

// scoreTreasure likes what is worth more than it takes, while the bag has room to work in.
func (p *Planner) scoreTreasure(o *world.Option, plan *Step) float64 {
	m := p.mem
	if o.Facts.Unfound != "" || !p.affords(plan) {
		return 4
	}
	value, hoard := m.Book.Items[o.Target].Value, 0
	for item, n := range m.You.Bag {
		if m.Book.Items[item].Value >= value {
			hoard += n
		}
	}
	if hoard > p.capacityOr(1<<30)/4 {
		return 4
	}
	used := plan.tally(workHave)
	for item := range p.kit() {
		delete(used, item)
	}
	gain := value - m.Book.Worth(used) + m.Book.Items[o.Target].Value*float64(min(m.You.Bag[o.Target], used[o.Target]))
	if gain <= 0 {
		return 4
	}
	return (20 + min(40*gain/float64(o.Facts.Ticks+20), 20)) * p.zest(o.Goal)
}

// affords reports whether a plan's raw items fit in the bag without dropping anything dearer.
func (p *Planner) affords(plan *Step) bool {
	m, raw := p.mem, plan.tally(workGather)
	dearest := 0.0
	for item := range raw {
		dearest = max(dearest, m.Book.Items[item].Value)
	}
	room := p.room()
	for item, n := range m.You.Bag {
		if m.Book.Items[item].Value <= 2*dearest {
			room += n
		}
	}
	return room >= min(raw.Total(), p.capacityOr(0)*2/3)
}

func scoreExplore(e edge, rumoured bool) float64 {
	worth := float64(min(max(e.gain-e.cost, -100), 100)) / 25
	if !e.fresh {
		return 19 + worth
	}
	if rumoured {
		worth += 4
	}
	return 30 + worth
}

func (p *Planner) scoreRest() float64 {
	if p.hp().Percent() < 25 {
		return 10
	}
	return 0
}
