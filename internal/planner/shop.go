package planner

import (
	"errors"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// wares is the target of the goal that sells.
const wares = "loot"

// nourishment is how much some items would restore of the hero's needs.
func (p *Planner) nourishment(items world.Bag) (points int) {
	for item, n := range items {
		for name, each := range p.mem.Book.Items[item].Restores {
			if name != world.HP && p.wholesome(item) {
				points += n * max(each, 0)
			}
		}
	}
	return points
}

// saleable is what the bag holds that is not food, a tool, a weapon, or needed.
func (p *Planner) saleable() world.Bag {
	spare, kit := world.Bag{}, p.kit()
	for item, n := range p.mem.You.Bag {
		n -= max(kit[item], p.wants().keep[item])
		if n > 0 && !p.wholesome(item) && !p.isBanned(key(world.DoSell, item)) {
			spare[item] = n
		}
	}
	return spare
}

// shopping plans selling, buying or paying.
func (x *expansion) shopping(g world.Goal) (*Step, error) {
	p, m := x.p, x.p.mem
	switch {
	case g.Verb == world.Pay && m.You.Unpaid.Total() == 0:
		return &Step{Do: workArrive, What: g.Target}, nil
	case g.Verb == world.Pay:
		tills := x.s.fixtures()
		if i := slices.IndexFunc(tills, func(f fixture) bool { return f.Fixture == world.Till }); i >= 0 {
			return (&Step{Do: workPay, What: g.Target, cost: hopTicks}).at(tills[i].site), nil
		}
		return &Step{Do: workPay, What: g.Target}, nil
	case !m.You.Shop:
		return nil, errors.New("the hero is not in a shop")
	case g.Verb == world.Sell && len(p.saleable()) == 0:
		return nil, errors.New("there is nothing to sell")
	case g.Verb == world.Sell:
		return &Step{Do: workSell, What: wares, cost: hopTicks + 3*len(p.saleable())}, nil
	}
	for _, t := range x.s.things(func(t *memory.Sighting) bool { return t.Kind == world.KindGoods && t.Items[g.Target] > 0 }) {
		if t.Price <= m.You.Money && !p.isBanned(key(world.DoBuy, g.Target)) {
			return (&Step{Do: workBuy, What: g.Target, Count: 1, via: t.ID, cost: hopTicks}).at(t.site), nil
		}
	}
	return nil, errors.New("it is not for sale here, or costs too much")
}

func (p *Planner) sell(t *task) (world.Act, error) {
	spare := p.saleable()
	if len(spare) == 0 {
		return world.Act{}, ErrDone
	}
	if t.sent > 0 && p.mem.You.Bag.Total() < t.before.Bag.Total() {
		t.sent = 1
	}
	item := spare.Names()[0]
	return p.send(t, world.Act{Do: world.DoSell, Item: item, Count: spare[item]})
}

func (p *Planner) buy(t *task) (world.Act, error) {
	if you := p.mem.You; t.sent > 0 && you.Unpaid[t.What]+you.Bag[t.What] > t.before.Unpaid[t.What]+t.before.Bag[t.What] {
		return world.Act{}, ErrDone
	}
	s, act, err := p.toThing(t)
	if s == nil {
		return act, err
	}
	p.bought = t.What
	return p.send(t, world.Act{Do: world.DoBuy, Thing: s.ID, Item: t.What, Count: 1})
}

// pay crosses the till, or puts back what that does not settle.
func (p *Planner) pay(t *task) (world.Act, error) {
	unpaid := p.mem.You.Unpaid
	if unpaid.Total() == 0 {
		return world.Act{}, ErrDone
	}
	item := unpaid.Names()[0]
	if t.placed && t.sent == 0 && !p.isBanned(key(world.DoBuy, item)) {
		if act, err := p.tread(t); err == nil {
			t.pending = false // A refusal at the till is an answer, and no failure.
			return act, nil
		}
	}
	p.ban(key(world.DoBuy, item), 4*banTicks)
	return p.send(t, world.Act{Do: world.DoDrop, Item: item, Count: unpaid[item]})
}
