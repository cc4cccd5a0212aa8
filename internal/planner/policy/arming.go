package policy

import (
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// Better gear scores armTop, less armPerTick for each tick that it takes to get.
const armTop, armPerTick = 140, 0.5

// arming has a careful hero get a better weapon or armour as soon as that is quick, and not only when a fight calls for it.
type arming struct{}

func (arming) Propose(env *skill.Env, menu *Menu) {
	m := env.Mem
	if !m.Careful() || m.Book.SoftestBlow == 0 || m.Standing.Forbids(world.Fight) {
		return
	}
	offered := 0
	for _, name := range m.Book.ItemNames {
		item := m.Book.Items[name]
		better := item.Damage > env.Foes.Blow() || item.Armour > m.Book.Armour(m.You.Worn) && m.Book.Allows(world.DoEquip)
		if !better || m.You.Bag[name] > 0 || offered == fewWares {
			continue
		}
		offered++
		if o := menu.Rescore(world.Get, name, 1); o != nil && o.Facts.Unfound == "" {
			o.Facts.Needed, o.Score = 1, max(o.Score, armTop-armPerTick*float64(o.Facts.Ticks))
		}
	}
}
