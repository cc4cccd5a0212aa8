package policy

import (
	"slices"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// The levels of a need, in percent of its most. They count the food in the bag.
const (
	fullSupply     = 130 // what the hero stocks up to
	ampleSupply    = 90  // below this, topping up is an option
	peckish        = 60  // below this, the hero checks that it can get more in time
	lowSupply      = 35  // below this, it drops what it is doing
	failingSupply  = 20  // below this, the owner is warned
	starvingSupply = 10  // below this, no brain is left to decide
)

const (
	// Topping up scores supplyTop, less the level, less supplyPerTick for each tick that it takes.
	supplyTop, supplyPerTick = 175, 2
	// A careful hero scores it carefulSupply more, and allows carefulTicks more for a trip. At dusk it stocks up to duskSupply.
	carefulSupply, carefulTicks, duskSupply = 25, 30, 70
	// It thinks of the night from eveningTicks before, once it knows how long a day is.
	eveningTicks = 150
	// Looking for a place to drink scores sourceUnknown, for a careful hero who knows of none.
	sourceUnknown = 108
	// stockShare is the part of the bag, an eighth, that one trip for food may fill.
	stockShare = 8
	// A trip is allowed a spareShare, a quarter, more than its estimate, and spareTicks.
	spareShare, spareTicks = 4, 16
	// farOffTicks is how long a need that is low may still last, and be no reason to drop everything.
	farOffTicks = 800

	// A need is taken to fall by one in guessedDrain ticks until it has been watched. A gap of drainGap ticks is not counted.
	guessedDrain, drainGap = 10, 10
	// Nor is a fall of more than a suddenShare, a tenth, at once. It is a blow or a poison, and says nothing of the rate.
	suddenShare = 10
	maxNeeds    = 64
)

// Running is the interrupt that is under way.
type Running struct {
	// Need is what it is for, and Searching is true while it is looking for a source.
	Need      string
	Searching bool
	// Left is about how many ticks it has to go. Sheltering is true if it is for shelter, and for no need.
	Left       int
	Sheltering bool
}

// needs keeps up the stats that run down, such as food and water.
type needs struct {
	goals  *skill.Goals
	grid   *nav.Grid
	shops  *shopping
	drains map[string]*drainRate
}

// drainRate measures how fast one need falls, since no rulebook says.
type drainRate struct {
	level, tick int // as last seen
	ticks, lost int
}

// needsOf lists the stats that must be kept up, in order.
func needsOf(you world.You) []string {
	return slices.DeleteFunc(world.Sorted(you.Stats), func(name string) bool { return name == world.HP || you.Stats[name].Most <= 0 })
}

func anyNeedBelow(env *skill.Env, percent int) bool {
	return slices.ContainsFunc(needsOf(env.Mem.You), func(need string) bool { return env.Inventory.Supply(need).Percent() < percent })
}

func starving(env *skill.Env) bool { return anyNeedBelow(env, starvingSupply) }

func (p *needs) Observe(env *skill.Env) {
	m := env.Mem
	if p.drains == nil || len(p.drains) > maxNeeds {
		p.drains = map[string]*drainRate{}
	}
	for name, stat := range m.You.Stats {
		d := p.drains[name]
		if d == nil {
			d = &drainRate{level: stat.Now, tick: m.Now, ticks: guessedDrain, lost: 1}
			p.drains[name] = d
		}
		if fall := d.level - stat.Now; m.Now-d.tick < drainGap && fall >= 0 && fall <= max(stat.Most/suddenShare, drainGap) && d.level > 0 {
			d.ticks += m.Now - d.tick
			d.lost += fall
		}
		d.level, d.tick = stat.Now, m.Now
	}
}

func (p *needs) Propose(env *skill.Env, menu *Menu) {
	for _, need := range needsOf(env.Mem.You) {
		level := env.Inventory.Supply(need).Percent()
		if level >= ampleSupply || need == env.Mem.Book.Tiredness && level > peckish {
			continue
		}
		remedy, found := p.remedy(env, need)
		if found && remedy.Verb == world.Drink && remedy.Facts.Unfound != "" && env.Mem.Careful() {
			if o := menu.Rescore(world.Go, remedy.Target, 1); o != nil {
				o.Facts.Needed, o.Score = 1, sourceUnknown
			}
		}
		if !found || remedy.Facts.Unfound != "" {
			continue
		}
		if o, _ := menu.Offer(remedy.Verb, remedy.Target, remedy.Count); o != nil {
			o.Facts.Need, o.Facts.Supply = need, level
			o.Score = supplyTop - float64(level) - supplyPerTick*float64(o.Facts.Ticks)
			if env.Mem.Careful() && o.Verb != world.Sleep && !wasteful(env, need, *o) {
				o.Score += carefulSupply
			}
		}
	}
}

// wasteful reports whether most of what a remedy restores at one go would be lost.
func wasteful(env *skill.Env, need string, remedy world.Option) bool {
	stat := env.Mem.You.Stats[need]
	return 2*(stat.Most-stat.Now) < remedy.Facts.Gain[need]
}

// remedy returns the cheapest goal that would top up a need.
func (p *needs) remedy(env *skill.Env, need string) (best world.Option, found bool) {
	m, supply := env.Mem, env.Inventory.Supply(need)
	var least plan.Cost
	consider := func(g world.Goal) {
		if m.OnCooldown(g.ID()) {
			return
		}
		o, root, err := p.goals.Weigh(g)
		if err != nil || comesByChance(env, o.Facts.Unfound) || awaitsHarvest(root) {
			return
		}
		if onlyGathers(root) {
			o.Verb = world.Gather
		}
		if (!found || root.Cost.Less(least)) && !m.OnCooldown(o.ID()) {
			best, least, found = o, root.Cost, true
		}
	}
	if need == m.Book.Tiredness {
		consider(skill.GoToSleep)
		return best, found
	}
	// Where no tile is known that helps, prey that leaves no corpse is worth a try.
	guessing := m.Careful() && len(m.Book.Drops) == 0 && !slices.ContainsFunc(m.Book.Kinds, func(k world.Kind) bool { return k.Restores[need] > 0 && p.grid.Knows(k.Name) })
	for _, kind := range m.Book.CreatureNames {
		if m.Book.Creatures[kind].Restores[need] > 0 || guessing && !m.Hostile(kind) && env.Feedback.Untasted(kind, need) {
			consider(world.Goal{Verb: world.Hunt, Target: kind, Count: 1})
		}
	}
	for _, k := range m.Book.Kinds {
		if k.Restores[need] > 0 {
			consider(world.Goal{Verb: world.Drink, Target: k.Name})
		}
	}
	for _, item := range p.goals.Builder(plan.AllAtOnce).Foods(need) {
		enough := (supply.Most*fullSupply/100 - supply.Now) / m.Book.Items[item].Restores[need]
		consider(world.Goal{Verb: world.Get, Target: item, Count: max(1, min(enough, env.Inventory.CapacityOr(plan.UsualCapacity)/stockShare))})
	}
	return best, found
}

// supplier is remedy, or a purchase if that has no known source.
func (p *needs) supplier(env *skill.Env, need string) (world.Option, bool) {
	o, found := p.remedy(env, need)
	if !found || o.Facts.Unfound != "" {
		if purchase, ok := p.purchase(env, need); ok {
			return purchase, true
		}
	}
	return o, found
}

// purchase returns a goal that buys something for a need, or else the shortest journey to a shop that sells food.
func (p *needs) purchase(env *skill.Env, need string) (best world.Option, found bool) {
	m := env.Mem
	weigh := func(verb world.Verb, target string) (world.Option, bool) {
		g := world.Goal{Verb: verb, Target: target, Count: 1}
		o, _, err := p.goals.Weigh(g)
		return o, err == nil && !m.OnCooldown(g.ID())
	}
	for _, t := range p.shops.bargains(env, wishList{env: env}) {
		for _, item := range t.Items.Names() {
			if !restores(env, item, need) {
				continue
			}
			if o, ok := weigh(world.Buy, item); ok {
				return o, true
			}
		}
	}
	for i := range m.Areas {
		if a := &m.Areas[i]; p.shops.sellsFood(m, a) && !p.grid.Arrived(a) && a.ShunnedTil <= m.Now {
			if o, ok := weigh(world.Go, a.Name); ok && (!found || o.Facts.Ticks < best.Facts.Ticks) {
				best, found = o, true
			}
		}
	}
	return best, found
}

// comesByChance reports whether something unfound is an item with no source in the rulebook, in a game where such things
// are bought or looted and nobody trades. A search of this map would be wasted.
func comesByChance(env *skill.Env, unfound string) bool {
	book := env.Mem.Book
	if !env.Inventory.IsItem(unfound) || book.ID(unfound) != world.Unknown {
		return false
	}
	return !book.HasTraders() && (env.Mem.Shopping().KnowsShops() || raiding(book.Traits))
}

// awaitsHarvest reports whether a plan waits on a crop that is not nearly ripe.
func awaitsHarvest(root *plan.Node) bool {
	for node := range root.Nodes() {
		if node.Do == plan.Tend && (!node.Placed || node.Cost.Ticks-node.Site.Cost > spareTicks) {
			return true
		}
	}
	return false
}

// onlyGathers reports whether all that a plan has to do is gather, and that can begin now.
func onlyGathers(root *plan.Node) bool {
	if root.Do == plan.All && len(root.Needs) > 0 {
		root = root.Needs[len(root.Needs)-1]
	}
	return root.Do == plan.Gather && root.Ready()
}

// shortfall picks the need that cannot wait: one that is low, or whose remedy would only just come in time.
// Of several, one that can be met now comes before one that takes a search, and then the one that runs out first.
//
// An interrupt that is heading for a known source is left alone, unless another need with a known source would run out on the way.
// One that is only searching gives way as soon as any such remedy is due.
func (p *needs) shortfall(env *skill.Env, running *Running) (best world.Option, urgent bool) {
	var soonest plan.Cost
	evening := env.Mem.Sky.Dusk() || !env.Mem.Sky.Night() && env.Mem.Sky.TicksToNight() <= eveningTicks
	for _, need := range needsOf(env.Mem.You) {
		supply, drain := env.Inventory.Supply(need), p.drains[need]
		stocking := env.Mem.Careful() && evening && need != env.Mem.Book.Tiredness && supply.Percent() <= duskSupply
		if supply.Percent() > peckish && !stocking || drain == nil || need == env.Mem.Book.Tiredness && supply.Percent() >= lowSupply {
			continue
		}
		o, found := p.supplier(env, need)
		lasts := supply.Now * drain.ticks / drain.lost
		late := lasts < o.Facts.Ticks+o.Facts.Ticks/spareShare+spareTicks
		low := supply.Percent() < lowSupply && lasts <= farOffTicks
		if need == env.Mem.Book.Tiredness {
			// It is no further off than the nearest nook, and is best left for the night.
			late, low = false, supply.Percent() < failingSupply || low && !env.Mem.Book.Traits.Nights
		} else if env.Mem.Careful() {
			late = late || lasts < o.Facts.Ticks+o.Facts.Ticks/spareShare+spareTicks+carefulTicks
			// What would not last the night is worth setting out for early.
			toNight := env.Mem.Sky.TicksToNight()
			due := env.Mem.Sky.Dusk() || toNight <= 2*o.Facts.Ticks+carefulTicks && lasts < toNight+env.Mem.Sky.NightTicks()
			low = low || stocking && due && o.Facts.Ticks <= toNight || o.Facts.Unfound != "" && supply.Percent() <= peckish
		}
		own := running != nil && running.Need == need
		switch {
		case own && !running.Searching && late:
			return world.Option{}, false
		case !found, own && !running.Searching, running != nil && !running.Sheltering && o.Facts.Unfound != "":
			continue
		case !late && (!low || running != nil && !running.Sheltering && !own):
			continue
		}
		rank := plan.Ticks(lasts)
		if o.Facts.Unfound != "" {
			rank.Doubt = plan.Doubtful
		}
		if !urgent || rank.Less(soonest) {
			o.Facts.Urgent, o.Score = need, interruptScore
			best, soonest, urgent = o, rank, true
		}
	}
	return best, urgent
}
