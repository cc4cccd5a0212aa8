package planner

import (
	"errors"
	"fmt"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// maxSends is how often an act may be sent without its effect being seen.
const maxSends = 5

var (
	// errChanged is no failure: the world has moved on, and the job plans again.
	errChanged  = errors.New("things have changed")
	errNoEffect = errors.New("it had no effect")
	errBagFull  = errors.New("the bag is full of things that are needed")
)

// task is one step being carried out.
type task struct {
	*Step        // what is being done, which for a search is one leg of it
	origin *Step // the plan's step
	began  int
	trip   trip
	// spoken is what the plan needs of the bag.
	spoken world.Bag
	// hold is how many of the item a gather ends with.
	hold int

	// sent counts the acts sent to do the work itself, and before is the hero's state at the last.
	sent    int
	pending bool
	atGate  bool
	before  world.You
	built   *world.Pos
	slain   int
	leg     leg
}

func (j *Job) newTask(step, plan *Step, tight bool) *task {
	m := j.p.mem
	t := &task{Step: step, origin: step, began: m.Now, spoken: plan.tally(workHave), slain: j.p.slain[step.What]}
	for item := range j.hold {
		t.spoken[item] = j.hold[item]
	}
	if step.Do == workGather {
		n := step.Count
		if !tight {
			n = max(n, plan.tally(workGather)[step.What])
		}
		t.hold = m.You.Bag[step.What] + n
		t.spoken[step.What] = t.hold
	}
	return t
}

// work returns the task's next act, or ErrDone once its effect is seen.
func (j *Job) work() (world.Act, error) {
	p, t := j.p, j.task
	if r := p.refusal; t.pending && r != nil {
		if r.Reason == world.Missing && r.Missing.Total() > 0 || r.Reason == world.NoStation {
			return world.Act{}, errChanged
		}
		return world.Act{}, fmt.Errorf("the server refused it (%s)", world.Line(string(r.Reason), 40))
	}
	t.pending = false
	switch t.Do {
	case workGather, workDrink:
		return p.gather(t)
	case workMake:
		if act, away := j.toSite(); away {
			return act, nil
		}
		return p.make(t)
	case workLoot:
		return p.loot(t)
	case workTrade:
		return p.barter(t)
	case workTalk:
		return p.talk(t)
	case workHunt:
		return p.hunt(t)
	case workEat:
		return p.spend(t, world.Act{Do: world.DoUse, Item: t.What})
	case workDrop:
		return p.spend(t, world.Act{Do: world.DoDrop, Item: t.What, Count: 1})
	case workGo:
		return p.goTo(t)
	case workSweep:
		return p.sweep(t)
	case workSeek:
		return j.seek()
	case workExplore:
		return j.explore()
	case workApply:
		return p.apply(t)
	case workTread:
		return p.tread(t)
	case workProbe:
		return p.probe(t)
	case workArrive:
		return world.Act{}, ErrDone
	case workSell:
		return p.sell(t)
	case workBuy:
		return p.buy(t)
	case workPay:
		return p.pay(t)
	}
	return p.rest(t)
}

// send returns the act that does a task's work, unless it has been tried enough.
func (p *Planner) send(t *task, act world.Act) (world.Act, error) {
	t.sent++
	if t.sent > maxSends {
		if act.Thing != "" {
			p.ban(act.Thing, banTicks/5)
		} else {
			p.ban(p.Send(act).Option, banTicks/5)
		}
		return world.Act{}, errNoEffect
	}
	t.pending, t.before = true, p.mem.You
	return act, nil
}

// gained reports whether the bag holds more of any of items than when the task's act was sent.
func (p *Planner) gained(t *task, items world.Bag) bool {
	return t.sent > 0 && slices.ContainsFunc(items.Names(), func(item string) bool { return p.mem.You.Bag[item] > t.before.Bag[item] })
}

// withRoom returns a drop while the bag lacks n free slots, and then act.
func (p *Planner) withRoom(t *task, n, wish int, act world.Act) (world.Act, error) {
	if p.room() >= n {
		return p.send(t, act)
	}
	if drop, ok := p.makeRoom(max(n, wish)-p.room(), t.spoken); ok {
		return drop, nil
	}
	return world.Act{}, errBagFull
}

// toTile walks toward the nearest sites of a tile. When the one that it was
// making for is gone, as when another hero takes a vein, the job plans again.
func (p *Planner) toTile(t *task, tile string, beside bool) (world.Act, error) {
	if len(t.trip.targets) == 0 {
		sites := p.survey().nearest(tile)
		if len(sites) == 0 {
			return world.Act{}, errChanged
		}
		var targets []world.Pos
		for _, s := range sites {
			if s.cost-s.steps <= sites[0].cost-sites[0].steps {
				targets = append(targets, s.at)
			}
		}
		t.trip.aim(beside, targets...)
	} else if p.mem.TileAt(t.trip.goal).Name != tile {
		return world.Act{}, errChanged
	}
	return p.walk(&t.trip)
}

// toThing returns a thing once it is in reach, and until then the way there.
func (p *Planner) toThing(t *task) (*memory.Sighting, world.Act, error) {
	m := p.mem
	s := m.Sighting(t.via)
	if !m.Present(s) || m.Reach(s.At) <= 1 && s.Seen != m.Now {
		return nil, world.Act{}, errChanged
	}
	if m.Reach(s.At) <= 1 {
		return s, world.Act{}, nil
	}
	t.trip.aim(true, s.At)
	act, err := p.walk(&t.trip)
	return nil, act, err
}

func (p *Planner) gather(t *task) (world.Act, error) {
	m := p.mem
	tile, sated := m.Book.Tiles[t.via], t.before.Stats != nil
	helped := p.gained(t, world.Bag{tile.Gives: 1})
	for name, points := range tile.Restores {
		stat := m.You.Stats[name]
		sated = sated && stat.Most-stat.Now < max(points/2, 2)
		helped = helped || t.sent > 0 && stat.Now > t.before.Stats[name].Now
	}
	if t.Do == workDrink && sated || t.Do == workGather && m.You.Bag[t.What] >= t.hold && tile.Gives != "" {
		return world.Act{}, ErrDone
	}
	if helped {
		t.sent, t.before = 1, m.You
	}
	if m.You.Bag.Lacks(p.gatherNeeds(t.via)) != nil {
		return world.Act{}, errChanged
	}
	d, near := p.inReach(t.via)
	if !near {
		if t.sent > 0 {
			return world.Act{}, errChanged
		}
		return p.toTile(t, t.via, true)
	}
	t.trip = trip{targets: []world.Pos{{}}, goal: m.Book.Wrap.Neighbour(m.You.At, d)}
	act := world.Act{Do: world.DoGather, Dir: d}
	if tile.Gives == "" {
		return p.send(t, act)
	}
	return p.withRoom(t, 1, t.hold-m.You.Bag[t.What], act)
}

func (p *Planner) loot(t *task) (world.Act, error) {
	m := p.mem
	if t.sent > 0 && (t.before.Bag.Lacks(m.You.Bag) != nil || m.You.Money > t.before.Money || p.isBanned(t.via)) {
		return world.Act{}, ErrDone
	}
	s, act, err := p.toThing(t)
	if s == nil {
		return act, err
	}
	// The server picks what fits, so room is made for all of it where something in particular is wanted.
	if want := s.Items.Total(); (t.Count > 0 || s.Own) && p.room() < want {
		for item := range s.Items {
			if s.Own || item == t.What {
				t.spoken[item] = m.You.Bag[item]
			}
		}
		if drop, ok := p.makeRoom(want-p.room(), t.spoken); ok {
			return drop, nil
		}
	}
	return p.withRoom(t, 1, 1, world.Act{Do: world.DoTake, Thing: s.ID})
}

func (p *Planner) barter(t *task) (world.Act, error) {
	m := p.mem
	if p.gained(t, t.offer.Get) {
		p.bartered = append(p.bartered, barter{*t.offer, m.Now})
		return world.Act{}, ErrDone
	}
	s, act, err := p.toThing(t)
	if s == nil {
		return act, err
	}
	// The offer is checked again at the counter: the same id may have come to mean another.
	stands := slices.ContainsFunc(s.Offers, func(o world.Offer) bool {
		return o.ID == t.offer.ID && o.Get.Lacks(t.offer.Get) == nil && t.offer.Pay.Lacks(o.Pay) == nil
	})
	if !stands || m.You.Bag.Lacks(t.offer.Pay) != nil {
		return world.Act{}, errChanged
	}
	return p.withRoom(t, t.offer.Get.Total()-t.offer.Pay.Total(), 0, world.Act{Do: world.DoTrade, Thing: s.ID, Offer: t.offer.ID})
}

func (p *Planner) talk(t *task) (world.Act, error) {
	if s := p.mem.Sighting(t.via); s != nil && t.sent > 0 && s.Talked > t.began {
		return world.Act{}, ErrDone
	}
	s, act, err := p.toThing(t)
	if s == nil {
		return act, err
	}
	return p.send(t, world.Act{Do: world.DoTalk, Thing: s.ID})
}

func (p *Planner) hunt(t *task) (world.Act, error) {
	m := p.mem
	s := m.Sighting(t.via)
	if p.slain[t.What] > t.slain || t.sent > 0 && s == nil {
		return world.Act{}, ErrDone
	}
	if s != nil && m.Reach(s.At) > 1 && !p.beatable(s.Thing) {
		return world.Act{}, errChanged
	}
	s, act, err := p.toThing(t)
	if s == nil {
		return act, err
	}
	if s.HP != t.hold || s.HP == 0 && m.Now-t.began < 200 {
		t.hold, t.sent = s.HP, min(t.sent, 1) // The last blow told.
	}
	return p.send(t, world.Act{Do: world.DoAttack, Thing: s.ID})
}

// spend sends an act that takes an item out of the bag.
func (p *Planner) spend(t *task, act world.Act) (world.Act, error) {
	if t.sent > 0 && p.mem.You.Bag[t.What] < t.before.Bag[t.What] {
		return world.Act{}, ErrDone
	}
	if p.mem.You.Bag[t.What] == 0 {
		return world.Act{}, errChanged
	}
	return p.send(t, act)
}

// restPatience is how long a rest may go without healing.
const restPatience = 20

func (p *Planner) rest(t *task) (world.Act, error) {
	hp := p.hp()
	if hp.Now > t.hold {
		t.hold, t.began = hp.Now, p.mem.Now
	}
	switch {
	case t.sent > 0 && (hp.Now >= hp.Most || t.What == ""):
		return world.Act{}, ErrDone
	case p.mem.Now-t.began > max(restPatience, 5*p.mem.Book.Heals):
		p.ban(noHealing, 4*banTicks)
		return world.Act{}, errors.New("resting does not heal")
	}
	t.sent = 1
	return world.Act{Do: world.DoWait}, nil
}
