package planner

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// MaxOptions is the most options in one question.
const MaxOptions = 40

// weigh plans a goal, and returns it with the facts of that plan.
func (p *Planner) weigh(g world.Goal) (world.Option, *Step, error) {
	m := p.mem
	a, err := p.aimAt(g)
	if err != nil {
		return world.Option{}, nil, err
	}
	plan, err := p.expansion().plan(a)
	if err != nil {
		return world.Option{}, nil, err
	}
	o := world.Option{Goal: a.Goal, Facts: world.Facts{Ticks: plan.ticks()}}
	if plan.placed {
		o.Facts.Spot = p.spot(cmp.Or(plan.via, plan.What), plan.site)
	}
	if plan.Do == workBuy {
		o.Facts.What = world.KindGoods
	}
	for s := range plan.all() {
		if s.Do == workSeek {
			o.Facts.Unfound = s.What
		}
	}
	switch thing := m.Sighting(plan.via); {
	case !plan.ready():
		o.Facts.Spot = world.Spot{}
	case plan.Do == workMake:
		r := p.recipe(plan.via)
		o.Facts.What, o.Facts.Pay, o.Facts.Gain = r.At, r.Needs, r.Gives
	case plan.Do == workEat:
		o.Facts.Gain = m.Book.Items[plan.What].Restores
	case plan.Do == workDrink:
		o.Facts.Gain = m.Book.Tiles[plan.via].Restores
	case plan.Do != workGather && plan.Do != workGo && plan.Do != workSweep && thing != nil:
		o.Facts.What, o.Facts.Name, o.Facts.Own = thing.Kind, thing.Name, thing.Own
		switch plan.Do {
		case workTalk:
			o.Facts.Fresh = thing.Talked == 0
		case workTrade:
			o.Facts.Pay, o.Facts.Gain = plan.offer.Pay, plan.offer.Get
		case workLoot:
			o.Facts.Gain = thing.Items
		case workHunt:
			o.Facts.Harm = p.harmOf(thing.Thing)
		}
	}
	return o, plan, nil
}

// Check tests a goal against the world as it is now. Verbs that take what is
// at hand must have it at hand; what they lack is filed as a shortage.
func (p *Planner) Check(g world.Goal) (world.Option, error) {
	if p.mem.OnCooldown(g.ID()) {
		return world.Option{}, errors.New("it has just failed, or led nowhere")
	}
	o, plan, err := p.weigh(g)
	if err != nil {
		return o, err
	}
	if _, earned := p.mem.Reached[g.Target]; g.Verb == world.Earn && earned {
		return o, errors.New("it is already reached")
	}
	if atHand(g.Verb) && !plan.ready() {
		p.checkShortage(plan)
		return o, fmt.Errorf("it lacks %s", lacks(plan))
	}
	if g.Verb == world.Make && p.wants().recipes[g.Target] {
		o.Facts.Needed = 1
	}
	return o, nil
}

func atHand(v world.Verb) bool {
	return slices.Contains([]world.Verb{world.Gather, world.Make, world.Trade, world.Eat, world.Drink, world.Talk, world.Loot}, v)
}

// lacks names the first thing that a step is waiting for.
func lacks(s *Step) string {
	i := slices.IndexFunc(s.Needs, func(need *Step) bool { return !need.met() })
	return s.Needs[max(i, 0)].What
}

// Options lists the goals that are possible now, each with the rule policy's
// score. Their order does not follow the score. There is always at least one.
func (p *Planner) Options() []world.Option { return p.options(false) }

// Contenders is Options for the rules. It leaves out the pastimes when none of them could have the top score.
func (p *Planner) Contenders() []world.Option { return p.options(true) }

// TakeStock files what a look at all the options has shown.
func (p *Planner) TakeStock(options []world.Option) {
	m := p.mem
	if _, _, err := p.missionStep(); err != nil {
		m.Mission.Status, m.Mission.Why = memory.MissionImpossible, err.Error()
	}
	if !m.Book.Traits.Exits {
		return
	}
	here, lure := p.here(), 0.0
	for _, o := range options {
		if local(o) && o.Verb != world.Read && o.Verb != world.Talk && (o.Verb != world.Explore || o.Facts.Fresh) {
			lure = max(lure, o.Score)
		}
	}
	// From inside a shop, the rest of its map cannot be judged. Nor can the fights, by a hero who is hurt.
	if !m.You.Shop && (p.hp().Percent() >= 90 || lure > here.Lure) {
		here.Lure = min(lure, topLure)
	}
	// A visit that does not settle the business that it was for is not repeated at once.
	if m.You.Shop && p.hungry() && m.You.Money >= max(here.Fare, 1) {
		p.ban(buyingAt+here.ID, banTicks)
	}
	if slices.ContainsFunc(options, func(o world.Option) bool { return o.Verb == world.Sell }) {
		p.ban(sellingAt+here.ID, banTicks)
	}
	if here.Depth > 0 && p.expansion().searchExit() == nil {
		clear(p.crossing.stood)
	}
}

func (p *Planner) options(prune bool) []world.Option {
	u := &menu{p: p, options: make([]world.Option, 0, MaxOptions)}
	if o, ok, _ := p.missionStep(); ok {
		o.Facts.Mission, o.Score = true, scoreMission
		u.options = append(u.options, o)
	}
	u.milestones()
	u.obstacles()
	u.supplies()
	u.gathering()
	u.making()
	u.company()
	if p.mem.Book.Traits.Exits {
		u.touring()
	}
	if prune && len(u.options) > 0 && Best(u.options).Score > topPastime {
		return Narrow(u.options, MaxOptions)
	}
	u.getting()
	if !p.mem.Book.Traits.Exits {
		u.roaming()
	}
	if hp := p.hp(); hp.Now < hp.Most && u.find(world.Rest, "here") == nil || len(u.options) == 0 {
		u.options = append(u.options, world.Option{Goal: world.Goal{Verb: world.Rest, Target: "here", Count: 1}, Score: p.scoreRest()})
	}
	return Narrow(u.options, MaxOptions)
}

// Temptations are the few options that can outscore a milestone: what is close
// at hand and needed. They cost far less to work out than all the Options.
func (p *Planner) Temptations() []world.Option {
	u := &menu{p: p}
	u.obstacles()
	u.supplies()
	u.gathering()
	u.company()
	return u.options
}

// Narrow keeps n options, in their order. Gathering, exploring and the
// mission stay as long as they can, and then the best scores.
func Narrow(options []world.Option, n int) []world.Option {
	if len(options) <= n {
		return options
	}
	best := Best(options).ID()
	rank := func(o world.Option) float64 {
		if o.Verb == world.Gather || o.Verb == world.Explore || o.Verb == world.Continue || o.ID() == best {
			return o.Score + 1000
		}
		return o.Score
	}
	ranked := slices.Clone(options)
	slices.SortStableFunc(ranked, func(a, b world.Option) int { return cmp.Compare(rank(b), rank(a)) })
	return slices.DeleteFunc(slices.Clone(options), func(o world.Option) bool {
		return slices.ContainsFunc(ranked[n:], func(cut world.Option) bool { return cut.Goal == o.Goal })
	})
}

// Shortlist keeps n options, in their order, for a brain that weighs few at a
// time. They are the best scores, but a verb's fourth option yields to any other's.
func Shortlist(options []world.Option, n int) []world.Option {
	if len(options) <= n || n <= 0 {
		return options
	}
	const fewAlike = 3
	order, surplus, alike := make([]int, len(options)), make([]int, len(options)), map[world.Verb]int{}
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(options[b].Score, options[a].Score) })
	for _, i := range order {
		surplus[i] = alike[options[i].Verb] / fewAlike
		alike[options[i].Verb]++
	}
	slices.SortStableFunc(order, func(a, b int) int { return surplus[a] - surplus[b] })
	kept := make([]world.Option, n)
	for i, from := range slices.Sorted(slices.Values(order[:n])) {
		kept[i] = options[from]
	}
	return kept
}

// Best is the rule policy: the first option with the top score.
func Best(options []world.Option) world.Option {
	return slices.MaxFunc(options, func(a, b world.Option) int { return cmp.Compare(a.Score, b.Score) })
}
