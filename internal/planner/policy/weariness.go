package policy

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// After wearyTicks on one map with nothing gained, the hero moves on. It gives one that has paid twice that.
	wearyTicks = 550
	// The business of such a map scores wearyScore, which is less than leaving it. A fraction of its own score keeps the order.
	wearyScore, wearyShare = 19, 100
)

// weariness puts the options of this map behind leaving it, once the hero has had enough of it or has fled it.
type weariness struct{}

func (weariness) Propose(env *skill.Env, menu *Menu) {
	if a := here(env); !weary(a) && a.ShunnedTil <= env.Mem.Now {
		return
	}
	for i, o := range menu.options {
		if local(o) && o.Score > wearyScore {
			menu.options[i].Score = wearyScore + min(o.Score, wearyShare)/wearyShare
		}
	}
}

func weary(a *memory.Area) bool { return a.Depth > 0 && a.Idle > wearyTicks*(1+min(a.Gain, 1)) }

// local reports whether an option is the rules' own business on this map.
func local(o world.Option) bool { return !o.Facts.Mission && skill.Of(o.Verb).Has(skill.Local) }
