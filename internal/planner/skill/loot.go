package skill

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

func init() {
	register(Skill{
		Verb: world.Loot, Target: Thing, Help: "takes what a pile or a corpse holds; loot:lost_bag is the hero's own",
		Traits:  AtHand | OneTarget | Once | Local,
		Plan:    func(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) { return planLoot(env, b, g.Target) },
		Workers: map[plan.Work]Worker{plan.Loot: {Start: startLoot, Describe: describeLoot}},
	})
}

func planLoot(env *Env, b *plan.Builder, target string) (*plan.Node, error) {
	return visit(env, b, plan.Loot, world.DoTake, target, func(kind string) bool {
		return world.Thing{Kind: kind}.Lootable() && !env.Mem.Standing.Forbids(world.Loot, kind)
	})
}

func describeLoot(env *Env, node *plan.Node, f *world.Facts) {
	if s := describeThing(env, node, f); s != nil {
		f.Gain = s.Items
	}
}

type lootTask struct {
	*Progress
	id string
	// wanted is the item that the plan has come for, if there is one.
	wanted string
}

func startLoot(_ *Env, p *Progress) Task {
	t := lootTask{Progress: p, id: p.node.Via}
	if p.node.Count > 0 {
		t.wanted = p.node.What
	}
	return t
}

func (t lootTask) Next(env *Env) (world.Act, error) {
	m := env.Mem
	// A corpse that held nothing is put on cooldown once it has been searched.
	if t.sent() && (t.before.Bag.Lacks(m.You.Bag) != nil || m.You.Money > t.before.Money || env.Cooldowns.Things.Active(t.id, m.Now)) {
		return world.Act{}, ErrDone
	}
	return t.reach(env, t.id, func(s *memory.Sighting) (world.Act, error) {
		if drop, ok := t.makeRoomForAll(env, s); ok {
			return drop, nil
		}
		return t.sendWithRoom(env, 1, 1, world.Act{Do: world.DoTake, Thing: s.ID})
	})
}

// makeRoomForAll returns a drop if something in particular is wanted and not all would fit, since the server picks what to take.
func (t lootTask) makeRoomForAll(env *Env, s *memory.Sighting) (world.Act, bool) {
	short := s.Items.Total() - env.Inventory.Room()
	if short <= 0 || t.wanted == "" && !s.Own {
		return world.Act{}, false
	}
	for item := range s.Items {
		if s.Own || item == t.wanted {
			t.reserved[item] = env.Mem.You.Bag[item]
		}
	}
	return env.Inventory.MakeRoom(short, t.reserved)
}
