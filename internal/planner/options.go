package planner

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// MaxOptions is the most options in one question.
const MaxOptions = 40

// How many of each sort of option are weighed.
const (
	fewMilestones = 20
	fewThings     = 3
	fewOthers     = 10
)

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
	for s := range plan.all() {
		if s.Do == workSeek && o.Facts.Unfound == "" {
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
	if p.mem.Resting(g.ID()) {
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

// menu gathers the options of one question.
type menu struct {
	p       *Planner
	options []world.Option
}

// offer adds a goal if it is possible, and returns its option to be scored, or nil.
func (u *menu) offer(verb world.Verb, target string, count int) (*world.Option, *Step) {
	g := world.Goal{Verb: verb, Target: target, Count: count}
	if u.p.mem.Resting(g.ID()) || slices.ContainsFunc(u.options, func(o world.Option) bool { return o.Verb == verb && o.Target == target }) {
		return nil, nil
	}
	o, plan, err := u.p.weigh(g)
	if err != nil || atHand(verb) && !plan.ready() {
		return nil, nil
	}
	u.options = append(u.options, o)
	return &u.options[len(u.options)-1], plan
}

// Options lists the goals that are possible now, each with the rule policy's
// score. Their order does not follow the score. There is always at least one.
func (p *Planner) Options() []world.Option {
	u := &menu{p: p}
	if o, ok := p.missionStep(); ok {
		o.Facts.Mission, o.Score = true, scoreMission
		u.options = append(u.options, o)
	}
	u.milestones()
	u.supplies()
	u.gathering()
	u.making()
	u.company()
	u.getting()
	u.roaming()
	if hp := p.hp(); hp.Now < hp.Most || len(u.options) == 0 {
		u.options = append(u.options, world.Option{Goal: world.Goal{Verb: world.Rest, Target: "here", Count: 1}, Score: p.scoreRest()})
	}
	return Narrow(u.options, MaxOptions)
}

// Temptations are the few options that can outscore a milestone: what is close
// at hand and needed. They cost far less to work out than all the Options.
func (p *Planner) Temptations() []world.Option {
	u := &menu{p: p}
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

// Best is the rule policy: the first option with the top score.
func Best(options []world.Option) world.Option {
	return slices.MaxFunc(options, func(a, b world.Option) int { return cmp.Compare(a.Score, b.Score) })
}

func (u *menu) milestones() {
	left := u.p.Unreached()
	for rank, m := range left[:min(len(left), fewMilestones)] {
		g := u.p.goalFor(m)
		if o, plan := u.offer(g.Verb, g.Target, g.Count); o != nil {
			o.Facts.Milestone, o.Score = m.ID, u.p.scoreMilestone(rank, plan)
		}
	}
}

// supplies offers what would top up each need, and the food in the bag.
func (u *menu) supplies() {
	p, m := u.p, u.p.mem
	for _, need := range p.needs() {
		if p.supply(need).Percent() >= 90 {
			continue
		}
		if remedy, ok := p.remedy(need); ok && remedy.Facts.Unfound == "" {
			if o, _ := u.offer(remedy.Verb, remedy.Target, remedy.Count); o != nil {
				o.Score = scoreSupply(p.supply(need), o.Facts.Ticks)
			}
		}
	}
	for _, item := range m.You.Bag.Names() {
		for name, points := range m.Book.Items[item].Restores {
			if stat := m.You.Stats[name]; p.wholesome(item) && points > 0 && stat.Most-stat.Now >= points {
				u.offer(world.Eat, item, 1)
			}
		}
	}
}

func (u *menu) gathering() {
	p, book := u.p, u.p.mem.Book
	for _, item := range book.ItemNames {
		if !slices.ContainsFunc(book.Yields[item], func(tile string) bool { return len(p.survey().nearest(tile)) > 0 }) {
			continue
		}
		needed := p.wants().lack[item]
		if o, _ := u.offer(world.Gather, item, cmp.Or(min(needed, p.capacityOr(needed)/2), 3)); o != nil {
			o.Facts.Needed = needed
			o.Score = p.scoreGather(o)
		}
	}
	for _, k := range book.Kinds {
		if len(k.Restores) > 0 && k.Gives == "" && len(p.survey().nearest(k.Name)) > 0 {
			u.offer(world.Drink, k.Name, 1)
		}
	}
}

func (u *menu) making() {
	p := u.p
	for _, name := range p.mem.Book.RecipeNames {
		if p.mem.You.Bag.Lacks(p.recipe(name).Requires()) != nil {
			continue
		}
		if o, _ := u.offer(world.Make, name, 1); o != nil && p.wants().recipes[name] {
			o.Facts.Needed, o.Score = 1, scoreNeededMake
		}
	}
}

// company offers what can be done with creatures, piles and corpses.
func (u *menu) company() {
	p, m, s := u.p, u.p.mem, u.p.survey()
	few := func(test func(*memory.Sighting) bool) []seen {
		found := s.things(test)
		return found[:min(len(found), fewThings)]
	}
	if own := m.Sighting(memory.LostBag); m.Present(own) {
		if o, _ := u.offer(world.Loot, memory.LostBag, 1); o != nil {
			o.Score = p.scoreLostBag(own)
		}
	}
	for _, t := range few(func(t *memory.Sighting) bool { return t.Lootable() && !t.Own && t.Items.Total() > 0 }) {
		if o, _ := u.offer(world.Loot, t.ID, 1); o != nil {
			o.Score = p.scoreLoot(t)
		}
	}
	for _, t := range few(func(t *memory.Sighting) bool { return m.Sociable(t.Kind) }) {
		if o, _ := u.offer(world.Talk, t.ID, 1); o != nil {
			o.Score = p.scoreTalk(t)
		}
	}
	for _, t := range few(func(t *memory.Sighting) bool { return len(t.Offers) > 0 }) {
		for _, offer := range t.Offers {
			if o, _ := u.offer(world.Trade, t.TradeGoal(offer.ID).Target, 1); o != nil {
				o.Score = p.scoreTrade(o)
			}
		}
	}
	for _, t := range few(func(t *memory.Sighting) bool { return m.Hostile(t.Kind) || len(m.Book.Creatures[t.Kind].Drops) > 0 }) {
		if !p.beatable(t.Thing) {
			continue
		}
		if o, _ := u.offer(world.Hunt, t.Kind, 1); o != nil {
			o.Score = p.scorePastime(o, m.Book.Worth(m.Book.Creatures[t.Kind].Drops))
		}
	}
}

// getting offers what is short, what can be built, and the most precious things that can be made.
func (u *menu) getting() {
	p, m, book := u.p, u.p.mem, u.p.mem.Book
	for _, s := range slices.Backward(m.Shortages) {
		gathered := slices.ContainsFunc(u.options, func(o world.Option) bool { return o.Verb == world.Gather && o.Target == s.Item })
		if s.MadeGood != nil || s.Found == memory.ByCheck && (gathered || m.Now-s.Tick > 2000) || len(u.options) > 2*MaxOptions {
			continue
		}
		if o, _ := u.offer(world.Get, s.Item, s.Needs-m.You.Bag[s.Item]); o != nil {
			o.Facts.Needed, o.Score = o.Count, scoreShortage
		}
	}
	buildings := world.Sorted(book.Builds)
	for _, tile := range buildings[:min(len(buildings), fewOthers)] {
		if o, plan := u.offer(world.Get, tile, 1); o != nil && !p.isItem(tile) {
			o.Score = p.scoreBuilding(o, plan)
		}
	}
	items := slices.DeleteFunc(slices.Clone(book.ItemNames), func(item string) bool {
		return len(book.Makes[item]) == 0 && (len(book.Yields[item]) == 0 || !p.unfound(book.Yields[item][0]))
	})
	slices.SortStableFunc(items, func(a, b string) int { return cmp.Compare(book.Items[b].Value, book.Items[a].Value) })
	for _, item := range items[:min(len(items), fewOthers)] {
		if o, plan := u.offer(world.Get, item, 1); o != nil {
			o.Score = p.scoreTreasure(o, plan)
		}
	}
}

func (u *menu) roaming() {
	p, m := u.p, u.p.mem
	stale := sync.OnceValue(p.survey().stale)
	for _, way := range world.Dirs {
		rumour := p.rumourToward(way)
		e, ok := p.bestEdge(p.survey().frontier(), way, rumour)
		if !ok {
			e, ok = p.bestEdge(stale(), way, nil)
		}
		if !ok {
			continue
		}
		if o, _ := u.offer(world.Explore, string(way), 1); o != nil {
			o.Facts.Spot, o.Facts.Fresh, o.Score = p.spot("", e.site), e.fresh, scoreExplore(e, rumour != nil)
			if rumour != nil {
				o.Facts.Rumour = rumour.Subject
			}
		}
	}
	places := []string{Start}
	for _, mark := range m.Marks {
		places = append(places, mark.Name)
	}
	for _, k := range m.Book.Kinds {
		if k.Notable && k.Gives == "" && len(k.Restores) == 0 && k.Score == 0 && len(p.survey().nearest(k.Name)) > 0 {
			places = append(places, k.Name)
		}
	}
	for i, place := range places {
		if o, _ := u.offer(world.Go, place, 1); o != nil && o.Facts.Steps <= 1 {
			u.options = u.options[:len(u.options)-1]
		} else if o != nil && i > 0 && i <= len(m.Marks) {
			o.Score = scoreMark
		}
	}
}
