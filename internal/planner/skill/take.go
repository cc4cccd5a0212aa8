package skill

import (
	"errors"
	"fmt"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const taking plan.Work = "take"

// ErrEmpty matches the error for taking from a store that has run out.
var ErrEmpty = errors.New("there is none")

func init() {
	register(Skill{
		Verb: world.Take, Target: Item, Link: "from", Second: Place, Help: "takes items from a store, a chest or a pile at a place",
		Traits: CrossesMaps | Moves | Vague, Counts: onTarget(world.DoTake),
		Plan:    planTake,
		Workers: map[plan.Work]Worker{taking: {Start: func(_ *Env, p *Progress) Task { return &takeTask{Progress: p} }}},
	})
}

func planTake(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	m := env.Mem
	w, store := locateStore(env, g.With)
	if store != nil && store.Items[g.Target] == 0 && store.Seen == m.Now {
		w = Locate(env, g.With) // Somebody else may have left some close by.
	}
	node := &plan.Node{Do: taking, What: g.Target, Count: g.Count, Cost: plan.Ticks(1)}
	if holder := holderNear(env, w, nearPlace+1, func(s *memory.Sighting) bool { return s.Items[g.Target] > 0 }); holder != nil {
		node.Via = holder.ID
		return node.At(env.Nav.SiteAt(holder.At)), nil
	}
	if w.Known && w.Area == m.You.Area && (w.Sort == AMap || env.Nav.Apart(m.You.At, w.At) <= nearPlace) {
		return nil, fmt.Errorf("%w left at %s", ErrEmpty, g.With)
	}
	return w.reach(env, b, node)
}

// takeTask takes from one pile or chest, or else goes to look for one. A server that knows no count hands over
// all that fits, so the hero stands on a pile to take from it, and then puts back what it was not asked for.
type takeTask struct {
	*Progress
	// due is how many the bag should be left with, of each item that it has gained.
	due map[string]int
}

func (t *takeTask) Next(env *Env) (world.Act, error) {
	m, item := env.Mem, t.node.What
	if gained := t.before.Bag.Lacks(m.You.Bag); t.due == nil && t.sent() && gained != nil {
		t.due = map[string]int{}
		for name := range gained {
			t.due[name] = t.before.Bag[name]
		}
		t.due[item] = t.before.Bag[item] + t.node.Count
	}
	holder := m.Sighting(t.node.Via)
	switch {
	case t.due != nil:
		return t.putBack(env, holder)
	case t.inFlight(env):
		return idle, nil
	case t.node.Via == "":
		if act, err := t.arrive(env, t.node.Site.At); !errors.Is(err, ErrDone) {
			return act, err
		}
		return world.Act{}, ErrChanged
	case !m.Present(holder) || holder.Items[item] == 0:
		return world.Act{}, ErrChanged
	}
	if drop, ok := t.makeRoom(env, holder); ok {
		return drop, nil
	}
	if act, err := t.arrive(env, holder.At); !errors.Is(err, ErrDone) {
		return act, err
	}
	if env.Inventory.Room() == 0 {
		return world.Act{}, errors.New("the bag is full of things that are needed")
	}
	t.tidying = true
	return t.sendOnce(env, world.Act{Do: world.DoTake, Thing: holder.ID, Item: item, Count: min(t.node.Count, holder.Items[item])})
}

// makeRoom returns a drop, if the hero is nearly there and what it has come for would not fit.
// A server that knows no count may hand over everything else first.
func (t *takeTask) makeRoom(env *Env, holder *memory.Sighting) (world.Act, bool) {
	m, item := env.Mem, t.node.What
	short := min(t.node.Count, holder.Items[item]) - env.Inventory.Room()
	if !m.Book.Allows(world.DoPut) {
		short += holder.Items.Total() - holder.Items[item]
	}
	if short <= 0 || env.Nav.Apart(m.You.At, holder.At) > nearPlace {
		return world.Act{}, false
	}
	t.reserved = env.Inventory.Kit()
	t.reserved[item] = m.You.Bag[item]
	return env.Inventory.MakeRoom(short, t.reserved)
}

func (t *takeTask) putBack(env *Env, holder *memory.Sighting) (world.Act, error) {
	for _, item := range world.Sorted(t.due) {
		act := world.Act{Do: world.DoDrop, Item: item, Count: min(env.Mem.You.Bag[item]-t.due[item], env.Mem.Spare(item))}
		if act.Count <= 0 || env.Mem.Standing.Forbids(world.Drop, item) {
			continue
		}
		if holder != nil && holder.Kind == world.KindChest {
			act.Do, act.Thing = world.DoPut, holder.ID
		} else {
			env.Mem.Property().Leave(t.goal.With, env.Mem.You.At)
		}
		if item != t.last.Item {
			t.tookEffect()
		}
		return t.send(env, act)
	}
	return world.Act{}, ErrDone
}
