package orders

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// check says why some orders cannot hold together, or returns nil.
func (r Reader) check(list List) error {
	if err := checkSequence(list); err != nil {
		return err
	}
	for _, o := range list {
		if err := r.checkAlone(o); err != nil {
			return fmt.Errorf("%s: %w", o, err)
		}
		for _, rule := range list {
			if rule.When == nil && rule.IsRule() && r.clashes(rule, o) {
				return fmt.Errorf("%s and %s cannot both hold", rule, o)
			}
		}
	}
	return r.checkLoad(list)
}

func checkSequence(list List) error {
	steps := list.filter(func(o Order) bool { return !o.IsRule() })
	for i, o := range steps {
		switch last := i == len(steps)-1; {
		case o.Verb == Repeat && i == 0:
			return errors.New("there is no step to repeat")
		case o.Verb == Repeat && !last:
			return fmt.Errorf("repeat must be the last step, and %s comes after it", steps[i+1])
		case o.endless() && !last && steps[i+1].Verb != Repeat:
			return fmt.Errorf(`%s never ends, so %s would never begin; give it a count of ticks or an "until", or put it last`, o, steps[i+1])
		}
	}
	return nil
}

func (r Reader) checkAlone(o Order) error {
	switch {
	case o.Verb == world.Equip:
		return skill.CanEquip(r.Env.Mem.Book, o.Target)
	case o.Verb == world.Hunt && !grows(r.Env.Mem.Book.Traits):
		return skill.CanHunt(r.Env, o.Target)
	case r.Quiet && (o.Verb == world.Say || o.Verb == world.Ask):
		return errors.New("the hero was started with --quiet, and never speaks")
	}
	return nil
}

// clashes reports whether a standing rule rules out another order.
func (r Reader) clashes(rule, o Order) bool {
	switch rule.Verb {
	case Never:
		verb, names := o.Verb, []string{o.Target}
		if verb == world.Give && !r.Env.Mem.Book.Allows(world.DoGive) && memory.Covers(rule.forbids(), world.Drop, names...) {
			return true // Here things are given by dropping them.
		}
		if book := r.Env.Mem.Book; verb == world.Shelter && !slices.ContainsFunc(book.Walls, func(wall string) bool {
			return !memory.Covers(rule.forbids(), world.Dig, book.Recipes[wall].Builds)
		}) {
			return true // It could not dig its way out.
		}
		if verb == world.Make {
			verb, names = r.Env.Mem.Abilities().RecipeDeed(o.Target)
		}
		return memory.Covers(rule.forbids(), verb, names...) || o.Verb == world.Make && memory.Covers(rule.forbids(), world.Make, names...)
	case Keep:
		return rule.Count == 0 && rule.Target == o.Target && (skill.Of(o.Verb).Has(skill.Spends) || o.Verb == world.Stock)
	case Avoid:
		return o.Verb != Avoid && (placeOf(o) == rule.Target && (o.Verb != Stay || o.Count <= max(rule.Count, 1)) || o.Verb == world.Hunt && o.Target == rule.Target)
	case Stay:
		return o.Verb != Avoid && r.beyond(rule, o)
	}
	return false
}

// placeOf names the place or the being that an order goes to, if it has one.
func placeOf(o Order) string {
	form := FormOf(o.Verb)
	switch {
	case form.Target == skill.Place || form.Target == skill.Somebody:
		return o.Target
	case form.Second == skill.Place || form.Second == skill.Player:
		return o.With
	}
	return ""
}

// beyond reports whether an order is for a cell that is known to lie outside a "stay".
func (r Reader) beyond(stay, o Order) bool {
	if placeOf(o) == "" {
		return false
	}
	centre, to := skill.Locate(r.Env, stay.Target), skill.Locate(r.Env, placeOf(o))
	if centre.Sort != skill.ACell || to.Sort != skill.ACell {
		return false
	}
	slack := 0
	if o.Verb == Stay {
		slack = o.Count
	} else if !isPosition(to.Name) {
		slack = 1 // A building is reached from beside it.
	}
	return centre.Area != to.Area || r.Env.Nav.Apart(centre.At, to.At) > stay.Count+slack
}

// checkLoad refuses steps that ask the bag to hold more than it can. What a step uses up or hands on is not known
// exactly, so the sum starts again after any that might.
func (r Reader) checkLoad(list List) error {
	m, capacity := r.Env.Mem, r.Env.Inventory.CapacityOr(math.MaxInt32)
	kept := world.Bag{}
	for _, rule := range list.with(Keep) {
		if most := r.Env.Inventory.Holds(rule.Target, capacity); rule.Count > most {
			return fmt.Errorf("%s: the bag holds only %d", rule, most)
		}
		kept[rule.Target] = min(max(rule.Count, kept[rule.Target]), m.You.Bag[rule.Target])
	}
	load := kept.Clone()
	for _, o := range list.filter(Order.isStep) {
		holds := skill.Of(o.Verb).Holds
		gains := holds != nil && holds(r.Env, o.Target)
		if !gains && !slices.Contains([]world.Verb{world.Go, world.Wait, world.Say}, o.Verb) || gains && len(m.Book.Yields[o.Target]) == 0 {
			load = kept.Clone()
		}
		if !gains {
			continue
		}
		if most := r.Env.Inventory.Holds(o.Target, capacity); o.Count > most {
			return fmt.Errorf("%s: the bag holds only %d", o, most)
		}
		load[o.Target] = max(load[o.Target], o.Count, 1)
		if total := load.Total(); total > capacity {
			return fmt.Errorf("%s make %d items, and the bag holds only %d; put some at a place on the way", load, total, capacity)
		}
	}
	return nil
}
