// Package threat judges danger. It proposes nothing.
//
// [Combat] is the arithmetic of a fight, and [Foes] follows the hostile creatures that can be fought or fled.
// [Killers] follows those whose touch kills, and forecasts what each step past them would risk.
package threat

import (
	"cmp"
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

const (
	// Certain is harm that no hero survives.
	Certain = math.MaxInt32
	// Wounded is the percentage of its hit points at which the hero is in danger.
	Wounded = 40
	// guessedHP stands in for a foe's hit points, where neither the rulebook nor the frame gives any.
	guessedHP = 5
	// marginShare is the part of its hit points, a tenth, that the hero keeps in hand.
	marginShare = 10
	// carefulShare is that part, a quarter, for a hero with one life.
	carefulShare = 4
	// prowlRange is how far from where it was met a foe may turn up.
	prowlRange = 14
	// lostPerJitter is about how many blows the server drops for each that lands, for each tick by which the lag varies.
	lostPerJitter = 0.3
)

// Combat works out what fights cost.
type Combat struct {
	mem *memory.Memory
	// ignored holds the creatures that the server will not let the hero strike.
	ignored *cooldown.Table[string]
	// moreArmour and jitter are what [Combat.Safe] supposes.
	moreArmour, jitter int
	// singleFile is true where only one foe at a time can get at the hero.
	singleFile bool
}

// HP is the hero's hit points. In a game without any, blows cannot kill.
func (c Combat) HP() world.Stat {
	const plenty = 1000
	if hp, ok := c.mem.You.Stats[world.HP]; ok {
		return world.Stat{Now: hp.Now, Most: max(hp.Most, hp.Now)}
	}
	return world.Stat{Now: plenty, Most: plenty}
}

// Bite is the damage of one blow by a kind of creature: the rulebook's, or the worst that the hero has felt, less its armour.
func (c Combat) Bite(kind string) int {
	m := c.mem
	return max(max(m.Book.Creatures[kind].Damage, m.Bites[kind])-m.Book.Armour(m.You.Worn)-c.moreArmour, 1)
}

// Blow is the damage that the hero deals in a tick.
func (c Combat) Blow() int {
	return cmp.Or(max(c.mem.You.Blow, 0), c.mem.Book.Blow(c.mem.You.Bag))
}

// BlowsToSlay is how many blows of some damage a foe takes.
func (c Combat) BlowsToSlay(foe world.Thing, blow int) int {
	hp := cmp.Or(max(foe.HP, 0), c.mem.Book.Creatures[foe.Kind].HP, guessedHP)
	if foe.HP <= 0 && foe.ID != "" {
		if s := c.mem.Sighting(foe.ID); s != nil {
			hp = max(hp-s.Wounds, 1)
		}
	}
	return (hp + blow - 1) / blow
}

// damageIn is what a kind of creature deals in some ticks.
func (c Combat) damageIn(kind string, ticks int) int {
	if pace := c.mem.Book.Creatures[kind].Pace; pace > 0 && c.mem.Careful() {
		// An average is no comfort to a hero with one life, so a blow that may come counts in full.
		return int(min(math.Ceil(pace*float64(ticks))*float64(c.Bite(kind)), Certain/maxFoes))
	} else if pace > 0 {
		return int(math.Ceil(min(pace*float64(ticks)*float64(c.Bite(kind)), Certain/maxFoes)))
	}
	return ticks * c.Bite(kind)
}

// Harm is what a fight costs a hero whose blows do some damage, if all the foes strike on every tick, and strike first.
// They are slain in the order that costs least: first the one that does most damage for the blows that it takes.
func (c Combat) Harm(blow int, pack ...world.Thing) int {
	m := c.mem
	if m.Book.Rooms && len(pack) > 0 {
		return c.rated(pack[0])
	}
	pack = slices.Clone(pack)
	slices.SortStableFunc(pack, func(a, b world.Thing) int {
		return c.BlowsToSlay(a, blow)*c.Bite(b.Kind) - c.BlowsToSlay(b, blow)*c.Bite(a.Kind)
	})
	harm, ticks := 0, 0
	for _, foe := range pack {
		if m.Book.Creatures[foe.Kind].Deadly || c.ignored.Active(foe.ID, m.Now) || m.You.Bag.Lacks(m.Lessons[world.DoAttack.On(foe.Kind)]) != nil {
			return Certain
		}
		blows := c.BlowsToSlay(foe, blow)
		if c.singleFile {
			ticks = 0
		}
		ticks += blows + int(math.Ceil(lostPerJitter*float64(blows*c.jitter)))
		if m.Book.Facing {
			ticks++ // for the turn
		}
		approach := min(max(m.Book.Creatures[foe.Kind].Range, 0), prowlRange)
		if foe.ID != "" && m.Reach(foe.At) <= 1 {
			approach = 0
		}
		if m.Hostile(foe.Kind) {
			harm += c.damageIn(foe.Kind, ticks+approach)
		}
	}
	return harm
}

// rated is Harm in a game of rooms, where the hero fights one creature at a time and knows only the game's rating and its own experience.
func (c Combat) rated(foe world.Thing) int {
	m, risk := c.mem, foe.Risk
	switch toll := m.Ventures().Toll(foe); {
	case foe.ID == "":
		return 0 // Each of a kind has a rating of its own.
	case risk <= 0 || c.ignored.Active(foe.ID, m.Now):
		return Certain
	case toll.Fights > 0:
		risk = max(toll.Harm+toll.Harm/2, min(risk, 100)/2)
	}
	return max(risk*c.HP().Most/100, 1)
}

// Safe reports whether a hero in full health would beat one creature of a kind with some blow and some more
// armour than it wears, even though a varying lag loses some of its blows.
func (c Combat) Safe(kind string, blow, moreArmour int) bool {
	c.moreArmour, c.jitter = moreArmour, c.mem.Ahead.Jitter
	return c.SurvivesRested(c.Harm(blow, world.Thing{Kind: kind}))
}

// Survives reports whether the hero would come through some harm now, with its margin.
func (c Combat) Survives(harm int) bool { return c.survives(harm, c.HP().Now) }

// SurvivesRested is Survives for a hero in full health.
func (c Combat) SurvivesRested(harm int) bool { return c.survives(harm, c.HP().Most) }

func (c Combat) survives(harm, hp int) bool {
	share := marginShare
	if c.mem.Careful() {
		share = carefulShare
	}
	return harm == 0 || harm < hp-c.HP().Most/share
}

// Exposed reports whether a foe that haunts the ground near a cell could kill a hero who is busy there for some ticks.
func (c Combat) Exposed(at world.Pos, ticks int) bool {
	m := c.mem
	return slices.ContainsFunc(m.Haunts, func(h memory.Haunt) bool {
		return m.Hostile(h.Subject) && h.Area == m.You.Area && m.Book.Wrap.Dist(h.At, at) <= prowlRange && !c.Survives(c.damageIn(h.Subject, ticks))
	})
}
