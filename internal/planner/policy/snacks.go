package policy

import (
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

const (
	// famished is the percentage of a need at which the hero eats anything.
	famished = 25

	// The scores of eating as a reflex: in a fight, if that heals more than snackBlows take; when wounded
	// or famished; and when peckish, if none of it is wasted.
	snackInFight, snackInNeed, snackInPeace = 90, 28, 25
	snackBlows                              = 2

	// reserveTicks is how long food stays set aside before that is worked out again, which takes a plan.
	reserveTicks = 10
)

// snacks has the hero eat what it carries.
type snacks struct {
	// reserved holds the foods of which the mission or a milestone needs all that the bag holds.
	reserved cooldown.Table[string]
}

// fits reports whether the hero is peckish, and would waste none of some points of a need.
func fits(name string, stat world.Stat, points int) bool {
	return name != world.HP && stat.Percent() <= peckish && stat.Most-stat.Now >= points
}

func anyStatLow(you world.You) bool {
	for _, stat := range you.Stats {
		if stat.Percent() <= peckish {
			return true
		}
	}
	return false
}

func (p *snacks) Observe(env *skill.Env) {
	m := env.Mem
	if !anyStatLow(m.You) {
		return
	}
	for _, item := range m.You.Bag.Names() {
		tempting := false
		for name, points := range m.Book.Items[item].Restores {
			tempting = tempting || points > 0 && fits(name, m.You.Stats[name], points)
		}
		if tempting && env.Inventory.Wholesome(item) && !p.reserved.Active(item, m.Now) && env.Inventory.Demand().Keep[item] >= m.You.Bag[item] {
			p.reserved.Start(item, m.Now, reserveTicks)
		}
	}
}

// Propose offers, as a goal with no score, any food that would not be wasted. The rules leave eating to the reflex.
func (p *snacks) Propose(env *skill.Env, menu *Menu) {
	m := env.Mem
	for _, item := range m.You.Bag.Names() {
		for name, points := range m.Book.Items[item].Restores {
			if stat := m.You.Stats[name]; points > 0 && stat.Most-stat.Now >= points && env.Inventory.Wholesome(item) {
				menu.Offer(world.Eat, item, 1)
			}
		}
	}
}

// options lists what in the bag is worth eating on this tick. Of two that are as good, the cheaper scores more.
func (p *snacks) options(env *skill.Env, threatened bool) (options []world.Option) {
	m := env.Mem
	if !anyStatLow(m.You) {
		return nil
	}
	for _, item := range m.You.Bag.Names() {
		if score, it := p.score(env, item, threatened), m.Book.Items[item]; score > 0 && env.Inventory.Wholesome(item) {
			options = append(options, world.Option{
				Goal: world.Goal{Verb: world.Eat, Target: item}, Facts: world.Facts{Gain: it.Restores}, Score: score - it.Value/(max(it.Value, 0)+1),
			})
		}
	}
	return options
}

func (p *snacks) score(env *skill.Env, item string, threatened bool) (score float64) {
	m := env.Mem
	for name, points := range m.Book.Items[item].Restores {
		stat := m.You.Stats[name]
		if m.Spare(item) == 0 && !savesLife(env, name, threatened) {
			continue
		}
		switch wounded := name == world.HP && stat.Percent() <= threat.Wounded; {
		case points <= 0:
		case wounded && threatened && points > snackBlows*env.Foes.Bite(env.Foes.Nearest().Kind):
			score = max(score, snackInFight)
		case wounded, name != world.HP && stat.Percent() <= famished:
			score = max(score, snackInNeed)
		case !threatened && fits(name, stat, points) && !p.reserved.Active(item, m.Now):
			score = max(score, snackInPeace)
		}
	}
	return score
}

// savesLife reports whether restoring a stat is worth an item that the owner has said to keep.
func savesLife(env *skill.Env, stat string, threatened bool) bool {
	if env.Mem.Standing.Peril == "" || env.Foes.HP().Percent() > threat.Wounded {
		return false
	}
	return env.Mem.You.Stats[stat].Now == 0 || stat == world.HP && threatened
}
