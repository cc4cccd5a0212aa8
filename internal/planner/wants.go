package planner

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// wantedMilestones is how many of the next milestones count as the mission.
const wantedMilestones = 24

// wants is what the user's mission and the milestones still need, all together.
type wants struct {
	keep       world.Bag       // of what is in the bag
	lack       world.Bag       // raw items still to be had
	recipes    map[string]bool // still to be made
	onlyWay    map[string]bool // trades without which an item cannot be had
	unfound    []string
	forMission world.Bag // the part of lack that a mission of ids is for
}

func (p *Planner) wants() *wants {
	if p.now.wants != nil {
		return p.now.wants
	}
	m := p.mem
	w := &wants{recipes: map[string]bool{}, onlyWay: map[string]bool{}}
	x := p.expansion()
	x.forWants = true
	all := &Step{}
	add := func(step *Step) {
		x.spent = 0
		if step == nil {
			return
		}
		all.after(step)
		for s := range step.all() {
			switch s.Do {
			case workMake:
				w.recipes[s.via] = true
			case workTrade:
				if s.offer != nil {
					w.onlyWay[key(world.DoTrade, s.via+"_"+s.offer.ID)] = true
				}
			case workSeek:
				if s.What != seekOffers && !slices.Contains(w.unfound, s.What) {
					w.unfound = append(w.unfound, s.What)
				}
			}
		}
	}
	for _, a := range p.missionAims() {
		step, _ := x.plan(a)
		add(step)
	}
	if len(all.Needs) > 0 && m.Mission.Status == memory.MissionWorking {
		w.forMission = all.tally(workGather, workLoot, workSeek)
	}
	// The last milestones come first, since on the way they pass through many of the earlier.
	left := p.Unreached()
	for _, milestone := range slices.Backward(left[:min(len(left), wantedMilestones)]) {
		if !x.passesThrough(all, milestone) {
			add(x.milestone(milestone))
		}
	}
	w.keep, w.lack = all.tally(workHave), all.tally(workGather, workLoot, workSeek)
	for item, n := range m.You.Bag {
		if w.keep[item] > n || memory.Names(m.Mission.Text, item) && !p.missionIsIDs() {
			w.keep[item] = n
		}
	}
	for _, need := range p.needs() {
		if p.supply(need).Percent() > peckish {
			continue
		}
		for s := range cmp.Or(x.relief(need), &Step{}).all() {
			if s.offer != nil {
				w.onlyWay[key(world.DoTrade, s.via+"_"+s.offer.ID)] = true
			}
		}
	}
	p.now.wants = w
	return w
}

// passesThrough reports whether a plan reaches a milestone on its way.
func (x *expansion) passesThrough(plan *Step, m world.Milestone) bool {
	if m.Built != "" {
		return x.of(x.s.entry(placeEntry, m.Built)).planned
	}
	items := m.Have.Names()
	if len(items) != 1 {
		return false
	}
	for s := range plan.all() {
		each := 0
		if s.Do == workMake {
			each = x.p.mem.Book.Recipes[s.via].Gives[items[0]]
		} else if s.What == items[0] && s.Do != workPlanned {
			each = 1
		}
		if s.Count*each >= m.Have[items[0]] {
			return true
		}
	}
	return false
}

// Lacking returns the raw items that a mission of ids still needs, or else those that the milestones do.
func (p *Planner) Lacking() (items world.Bag, forMission bool) {
	if w := p.wants(); w.forMission != nil {
		return w.forMission, true
	}
	return p.wants().lack, false
}

func (p *Planner) capacityOr(unlimited int) int {
	if p.mem.You.Capacity <= 0 && p.isBanned(guessedCapacity) {
		return p.capacity
	}
	return cmp.Or(max(p.mem.You.Capacity, 0), unlimited)
}

// room is how many more items fit in the bag.
func (p *Planner) room() int { return p.capacityOr(1<<30) - p.mem.You.Bag.Total() }

// makeRoom returns a drop that frees up to n slots without touching spoken, which the present goal needs.
// The cheapest thing that no goal needs goes first, then the cheapest that a later one does.
func (p *Planner) makeRoom(n int, spoken world.Bag) (world.Act, bool) {
	m := p.mem
	items := m.You.Bag.Names()
	slices.SortStableFunc(items, func(a, b string) int { return cmp.Compare(m.Book.Items[a].Value, m.Book.Items[b].Value) })
	kit := p.kit()
	for _, keeps := range [...][]world.Bag{{spoken, kit, p.wants().keep}, {spoken, kit}, {spoken}} {
		for _, item := range items {
			spare := m.You.Bag[item]
			for _, keep := range keeps {
				spare = min(spare, m.You.Bag[item]-keep[item])
			}
			if spare > 0 && !p.isBanned(key(world.DoDrop, item)) {
				return world.Act{Do: world.DoDrop, Item: item, Count: min(spare, n)}, true
			}
		}
	}
	return world.Act{}, false
}

// kit is what any hero keeps: its tools, its best weapon and a little food.
func (p *Planner) kit() world.Bag {
	m, kit := p.mem, world.Bag{}
	for _, t := range m.Book.Tiles {
		kit[t.Tool] = 1
	}
	for _, r := range m.Book.Recipes {
		kit[r.Tool] = 1
	}
	for _, item := range m.You.Bag.Names() {
		if it := m.Book.Items[item]; p.wholesome(item) {
			kit[item] = max(p.capacityOr(64)/10, 1)
		} else if it.Damage > 1 && it.Damage == m.Book.Blow(m.You.Bag) {
			kit[item] = 1
		}
	}
	return kit
}
