package skill

import (
	"errors"
	"slices"

	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const equipping plan.Work = "equip"

func init() {
	register(Skill{
		Verb: world.Equip, Target: Item, Help: "wears or wields an item; unasked, the hero does so with the best that it has",
		Traits: Once | OneTarget | CrossesMaps | Routine,
		Plan:   planEquip, Reached: wears,
		Workers: map[plan.Work]Worker{equipping: {Start: stateless(equip)}},
	})
}

func wears(env *Env, item string) bool { return slices.Contains(env.Mem.You.Worn, item) }

// CanEquip says why an item cannot be worn or wielded, or returns nil.
func CanEquip(book *world.Book, item string) error {
	if !book.Allows(world.DoEquip) {
		return errors.New("nothing is equipped in this game; the best weapon in the bag is used")
	}
	if known, listed := book.Items[item]; listed && known.Slot == "" {
		return errors.New("it is nothing to wear or wield")
	}
	return nil
}

func planEquip(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	if !env.Inventory.IsItem(g.Target) {
		return nil, noSuch("item", g)
	}
	if err := CanEquip(env.Mem.Book, g.Target); err != nil {
		return nil, err
	}
	return b.Holding(&plan.Node{Do: equipping, What: g.Target, Cost: plan.Ticks(1)}, world.Bag{g.Target: 1}), nil
}

func equip(env *Env, p *Progress) (world.Act, error) {
	switch item := p.node.What; {
	case wears(env, item):
		return world.Act{}, ErrDone
	case p.inFlight(env):
		return idle, nil
	case env.Mem.You.Bag[item] == 0:
		return world.Act{}, ErrChanged
	default:
		return p.sendOnce(env, world.Act{Do: world.DoEquip, Item: item})
	}
}
