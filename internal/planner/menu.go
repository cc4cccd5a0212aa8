package planner

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// How many of each sort of option are weighed.
const (
	fewMilestones = 20
	fewThings     = 3
	fewOthers     = 8
)

// menu gathers the options of one question.
type menu struct {
	p       *Planner
	options []world.Option
}

// offer adds a goal if it is possible, and returns its option to be scored, or nil.
func (u *menu) offer(verb world.Verb, target string, count int) (*world.Option, *Step) {
	g := world.Goal{Verb: verb, Target: target, Count: count}
	if u.p.mem.OnCooldown(g.ID()) || u.find(verb, target) != nil {
		return nil, nil
	}
	o, plan, err := u.p.weigh(g)
	if err != nil || atHand(verb) && !plan.ready() {
		return nil, nil
	}
	u.options = append(u.options, o)
	return &u.options[len(u.options)-1], plan
}

// find returns an option that has been offered, or nil.
func (u *menu) find(verb world.Verb, target string) *world.Option {
	if i := slices.IndexFunc(u.options, func(o world.Option) bool { return o.Verb == verb && o.Target == target }); i >= 0 {
		return &u.options[i]
	}
	return nil
}

func (u *menu) milestones() {
	left := u.p.Unreached()
	for rank, m := range left[:min(len(left), fewMilestones)] {
		g := u.p.goalFor(m)
		if o, plan := u.offer(g.Verb, g.Target, g.Count); o != nil {
			o.Facts.Milestone, o.Facts.MilestoneText, o.Score = m.ID, m.Text, u.p.scoreMilestone(rank, plan)
		}
	}
}

// obstacles offers what would open a barred way: a fight, or an item that a tile takes to cross.
func (u *menu) obstacles() {
	p, m := u.p, u.p.mem
	open := func(verb world.Verb, target string, count int) {
		if o, plan := u.offer(verb, target, count); o != nil && plan.cost < doubt {
			o.Facts.Needed, o.Score = count, scoreObstacle(o)
		}
	}
	for _, kind := range world.Sorted(p.barredBy) {
		if p.barredBy[kind] > m.Now && len(p.survey().ofKind(kind)) > 0 {
			open(world.Hunt, kind, 1)
		}
	}
	for _, s := range m.Shortages {
		if s.MadeGood == nil && strings.HasPrefix(s.For, key(world.DoMove, "")) {
			open(world.Get, s.Item, s.Needs-m.You.Bag[s.Item])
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
	if m.Book.Traits.Shops {
		defer u.trading()
	}
	if m.Book.Traits.Exits && !m.Book.Traits.Crafting {
		u.atHand()
		u.bartering()
		return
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
	u.bartering()
	for _, t := range few(func(t *memory.Sighting) bool { return m.Hostile(t.Kind) || len(m.Book.Creatures[t.Kind].Drops) > 0 }) {
		if !p.beatable(t.Thing) {
			continue
		}
		if o, _ := u.offer(world.Hunt, t.Kind, 1); o != nil {
			o.Score = p.scorePastime(o, m.Book.Worth(m.Book.Creatures[t.Kind].Drops))
		}
	}
}

func (u *menu) bartering() {
	_, traders := u.p.survey().stores()
	for _, t := range traders[:min(len(traders), fewThings)] {
		for _, offer := range t.Offers {
			if o, _ := u.offer(world.Trade, t.TradeGoal(offer.ID).Target, 1); o != nil {
				o.Score = u.p.scoreTrade(o)
			}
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
	if wrap := m.Book.Wrap; len(u.options) > 0 && wrap[0] > 0 && wrap[1] > 0 && len(m.Marks) == 0 && m.Cells.Count == wrap[0]*wrap[1] && p.killers.exist {
		return // A maze that is known from edge to edge is no place for a stroll.
	}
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
	if m.Mission.Status == memory.MissionWorking && !p.missionIsIDs() {
		places = append(places, p.landmarks()...)
	}
	for i, place := range places {
		if o, _ := u.offer(world.Go, place, 1); o != nil && o.Facts.Steps <= 1 {
			u.options = u.options[:len(u.options)-1]
		} else if o != nil && i > 0 && i <= len(m.Marks) {
			o.Score = scoreMark
		} else if o != nil && m.Book.ID(place) != world.Unknown && !m.Book.Kinds[m.Book.ID(place)].Notable {
			o.Score = scoreLandmark
		}
	}
}

// landmarks are the commonest kinds of plain ground nearby, but for the very
// commonest. A mission in words may speak of them, as in "by the river".
func (p *Planner) landmarks() (tiles []string) {
	const fewChunks, fewLandmarks = 40, 6
	kinds, chunks := p.mem.Book.Kinds, p.survey().chunks
	cells := make([]int, len(kinds))
	for _, chunk := range chunks[:min(len(chunks), fewChunks)] {
		for _, id := range &chunk.Tiles {
			cells[id]++
		}
	}
	for id, k := range kinds {
		if cells[id] > 0 && k.Name != "" && !k.Notable {
			tiles = append(tiles, k.Name)
		}
	}
	slices.SortStableFunc(tiles, func(a, b string) int { return cells[p.mem.Book.ID(b)] - cells[p.mem.Book.ID(a)] })
	return tiles[min(len(tiles), 1):min(len(tiles), 1+fewLandmarks)]
}
