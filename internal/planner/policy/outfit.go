package policy

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// outfit has the hero wear and wield the best that it has, but for a slot that the owner has chosen for. It proposes nothing otherwise.
type outfit struct{}

func (outfit) Propose(*skill.Env, *Menu) {}

func (outfit) Interrupt(env *skill.Env) (world.Option, bool) {
	g, found := upgrade(env.Mem)
	return interrupt(g, ""), found
}

// upgrade returns the goal of equipping the item that would gain the most over what is in its slot.
func upgrade(m *memory.Memory) (best world.Goal, found bool) {
	if !m.Book.Allows(world.DoEquip) {
		return best, false
	}
	worth := func(item string) int { return m.Book.Items[item].Rating() }
	most := 0
	for item := range m.You.Bag {
		slot, g := m.Book.Items[item].Slot, world.Goal{Verb: world.Equip, Target: item, Count: 1}
		if slot == "" || slices.Contains(m.You.Worn, item) || m.OnCooldown(g.ID()) || m.Standing.Forbids(world.Equip, item) {
			continue
		}
		gain := worth(item)
		if i := slices.IndexFunc(m.You.Worn, func(worn string) bool { return m.Book.Items[worn].Slot == slot }); i >= 0 {
			gain -= worth(m.You.Worn[i])
			if slices.Contains(m.Standing.Wear, m.You.Worn[i]) {
				continue
			}
		}
		if gain > most || found && gain == most && item < best.Target {
			best, most, found = g, gain, true
		}
	}
	return best, found
}
