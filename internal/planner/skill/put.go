package skill

import (
	"errors"
	"fmt"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const putting plan.Work = "put"

// chestTicks is the longest that the hero spends on a chest, rather than leave things on the ground, where they may not last.
const chestTicks = 150

func init() {
	register(Skill{
		Verb: world.Put, Target: Item, Link: "at", Second: Place, Help: "leaves N more in a chest or a pile at a place, as a store that the hero's own work does not touch",
		Traits: CrossesMaps | Spends | Moves | Vague, Counts: onTarget(world.DoPut, world.DoDrop),
		Plan:    func(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) { return planPut(env, b, g, g.Count) },
		Workers: map[plan.Work]Worker{putting: {Start: stateless(put)}},
	})
}

// storeAt returns the store that the hero keeps at a place, or nil. One at a kind of tile stays at the cell where it began.
func storeAt(env *Env, w Whereabouts) *memory.Store {
	s := env.Mem.Property().StoreNamed(w.Name)
	if s == nil || w.Sort == ATile || w.Sort == AMap || s.Area == w.Area && env.Nav.Apart(s.At, w.At) <= nearPlace {
		return s
	}
	return nil
}

// locateStore is Locate, but gives the very cell of the hero's store there, if it has one that it may go to.
func locateStore(env *Env, name string) (Whereabouts, *memory.Store) {
	w := Locate(env, name)
	s := storeAt(env, w)
	if s == nil || env.Mem.Bounds().Trespass(s.Place) != nil {
		return w, nil
	}
	return Whereabouts{Name: name, Sort: ACell, Place: s.Place, Known: true}, s
}

// holderNear returns the nearest pile or chest that passes a test, within some steps of a place, or nil.
func holderNear(env *Env, w Whereabouts, steps int, test func(*memory.Sighting) bool) (best *memory.Sighting) {
	m := env.Mem
	for i := range m.Sightings {
		s := &m.Sightings[i]
		if !w.Known || s.Area != w.Area || !s.Holder() || !m.Present(s) || !test(s) {
			continue
		}
		if apart := env.Nav.Apart(s.At, w.At); apart <= steps {
			best, steps = s, apart-1
		}
	}
	return best
}

// chestAt returns a chest at a place that will take things, or nil. A store that is a pile stays one while it holds anything.
func chestAt(env *Env, w Whereabouts, store *memory.Store) *memory.Sighting {
	steps := nearPlace
	if store != nil {
		steps = 0
	}
	return holderNear(env, w, steps, func(s *memory.Sighting) bool { return s.Kind == world.KindChest && accepts(env, world.DoPut, s.ID) })
}

func planPut(env *Env, b *plan.Builder, g Goal, count int) (*plan.Node, error) {
	w, store := locateStore(env, g.With)
	chest := chestAt(env, w, store)
	first := w.provide(env, b)
	if first == nil && store == nil && chest == nil {
		first = planChest(env, b, w)
	}
	if first != nil {
		return (&plan.Node{Do: putting, What: g.Target, Count: count}).After(first), nil
	}
	if rule := env.Mem.Standing.Forbidding(world.Drop, g.Target); rule != nil && chest == nil {
		return nil, fmt.Errorf("there is no chest at %s, and %w", g.With, Forbidden(*rule))
	}
	node, err := planLoad(env, b, putting, g.Target, count)
	if err != nil {
		return nil, err
	}
	return w.deliver(env, b, node)
}

// planChest plans building one at a place, if the game has them and that is quick. It is nil otherwise.
func planChest(env *Env, b *plan.Builder, w Whereabouts) *plan.Node {
	m := env.Mem
	if !m.Book.Allows(world.DoPut) || !w.Known || w.Area != m.You.Area || w.Sort == ABeing || w.Sort == AMap || b.Mode() == plan.ForDemand ||
		env.Cooldowns.Acts.Active(noPlot(w.Name), m.Now) || holderNear(env, w, nearPlace, func(s *memory.Sighting) bool { return s.Kind == world.KindChest }) != nil {
		return nil
	}
	for _, tile := range world.Sorted(m.Book.Builds) {
		if m.Book.Tiles[tile].Fixture != world.Chest {
			continue
		}
		node := b.Within(plan.Ticks(chestTicks), func() *plan.Node { return b.Build(tile) })
		if node != nil {
			node.Near = w.Name
			return node
		}
	}
	return nil
}

// noPlot names the cooldown of a place at which there has been no room to build.
func noPlot(place string) string { return "plot at " + place }

func put(env *Env, p *Progress) (world.Act, error) {
	m, act := env.Mem, world.Act{Do: world.DoDrop, Item: p.node.What, Count: p.node.Count}
	return p.part(env, func() (world.Act, error) {
		w, store := locateStore(env, p.goal.With)
		leave := func(at world.Pos) (world.Act, error) {
			m.Property().Leave(p.goal.With, at)
			return p.sendOnce(env, act)
		}
		if chest := chestAt(env, w, store); chest != nil {
			act.Do, act.Thing = world.DoPut, chest.ID
			return p.reach(env, chest.ID, func(*memory.Sighting) (world.Act, error) { return leave(chest.At) })
		}
		if w.Sort == ABeing {
			return p.meet(env, w, 1, func() (world.Act, error) { return leave(m.You.At) })
		}
		if w.Sort == ATile {
			w.At = p.node.Site.At
		}
		if w.Sort != AMap {
			if step, err := p.arrive(env, w.At); !errors.Is(err, ErrDone) {
				return step, err
			}
		}
		return leave(m.You.At)
	})
}

// arrive is ToPlace, but is done only when the hero is truly at the place.
func (p *Progress) arrive(env *Env, at world.Pos) (world.Act, error) {
	act, err := env.Nav.ToPlace(&p.trip, at)
	if errors.Is(err, ErrDone) && env.Nav.Apart(env.Mem.You.At, at) > nearPlace {
		return act, errors.New("there is no way there")
	}
	return act, err
}
