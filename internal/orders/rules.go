package orders

import (
	"cmp"
	"maps"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// Rules keeps the standing rules in force. It writes them to memory.Standing, which every part of the planner
// reads, and [Rules.Permits] is a last check on each act in case one has not.
type Rules struct {
	env  *skill.Env
	list List
	// stay and avoid are the rules about ground, whose places may move or be found later.
	stay, avoid List
	// broken says why, for each rule that the hero is breaking to save its life.
	broken map[string]string
}

func (r *Rules) load(list List) {
	r.list, r.broken = list.filter(func(o Order) bool { return o.When == nil && o.IsRule() }), map[string]string{}
	r.stay, r.avoid = r.list.with(Stay), r.list.with(Avoid)
	s := memory.Standing{Keep: world.Bag{}}
	for _, o := range list {
		switch o.Verb {
		case Never:
			s.Never = append(s.Never, o.forbids())
		case Keep:
			s.Keep[o.Target] = max(s.Keep[o.Target], cmp.Or(o.Count, memory.KeepAll))
		case world.Equip:
			s.Wear = append(s.Wear, o.Target)
		}
	}
	r.env.Mem.Standing = s
}

// anchor pins the name of a place to the cell that it now means, if it means one.
func anchor(env *skill.Env, name string) {
	state := &env.Mem.Mission
	if _, pinned := state.Anchors[name]; pinned {
		return
	}
	if w := skill.Locate(env, name); w.Known && (w.Sort == skill.ACell || w.Sort == skill.ATile) {
		anchors := map[string]world.Place{name: w.Place}
		maps.Copy(anchors, state.Anchors)
		state.Anchors = anchors
	}
}

// enforce works out the ground that the rules speak of, and reports whether it has changed.
func (r *Rules) enforce() (moved bool) {
	s := &r.env.Mem.Standing
	if len(r.broken) > 0 && s.Peril == "" && r.stray() == nil {
		clear(r.broken)
	}
	var stay, avoid []memory.Zone
	var shun []string
	for _, o := range r.stay {
		if z, known := r.ground(o); known {
			stay = append(stay, z)
		}
	}
	for _, o := range r.avoid {
		if z, isGround := r.berth(o); isGround {
			avoid = append(avoid, z)
		} else {
			shun = append(shun, o.Target)
		}
	}
	moved = !slices.Equal(stay, s.Stay) || !slices.Equal(avoid, s.Avoid)
	s.Stay, s.Avoid, s.Shun = stay, avoid, shun
	return moved
}

// ground is the zone of a "stay". One about somebody who is out of sight has none.
func (r *Rules) ground(o Order) (z memory.Zone, known bool) {
	anchor(r.env, o.Target)
	w := skill.Locate(r.env, o.Target)
	z = memory.Zone{Place: w.Place, Radius: cmp.Or(o.Count, usualStay), Rule: o.String()}
	if w.Sort == skill.AMap && (o.Count == 0 || !r.env.Mem.Book.Rooms) {
		z.Radius = memory.WholeMap
	}
	return z, w.Known && (w.Sort != skill.ABeing || w.Thing != nil)
}

// berth is the zone of an "avoid", unless that is about a creature or a player.
func (r *Rules) berth(o Order) (z memory.Zone, isGround bool) {
	z = memory.Zone{Radius: o.Count, Rule: o.String()}
	if tile, isTile := r.env.Mem.Book.Tiles[o.Target]; isTile {
		z.Tile = o.Target
		if !tile.Walk {
			z.Radius = max(z.Radius, 1)
		}
		return z, true
	}
	if isPosition(o.Target) {
		anchor(r.env, o.Target)
	}
	w := skill.Locate(r.env, o.Target)
	z.Place, z.Radius = w.Place, cmp.Or(o.Count, usualBerth)
	if w.Sort == skill.AMap && (o.Count == 0 || !r.env.Mem.Book.Rooms) {
		z.Radius = memory.WholeMap
	}
	return z, w.Sort == skill.ACell || w.Sort == skill.AMap
}

// stray returns the goal that takes the hero back to the ground that it may be on, or nil if it is there or has its life to save.
func (r *Rules) stray() *world.Goal {
	m := r.env.Mem
	if m.Standing.Peril != "" {
		return nil
	}
	for _, o := range r.stay {
		if !slices.ContainsFunc(m.Standing.Stay, func(z memory.Zone) bool { return z.Rule == o.String() && m.Bounds().Holding(z) }) {
			return &world.Goal{Verb: world.Go, Target: o.Target, Count: 1}
		}
	}
	for _, z := range m.Standing.Avoid {
		if m.Bounds().Holding(z) {
			return r.wayOut(z)
		}
	}
	return nil
}

// wayOut is the goal of going to the nearest cell outside a zone, or nil if none is known.
func (r *Rules) wayOut(z memory.Zone) *world.Goal {
	const search = 8
	m := r.env.Mem
	if a := m.Atlas().Area(z.Area); z.Radius >= memory.WholeMap {
		if a == nil || m.Atlas().Area(a.Parent) == nil {
			return nil
		}
		return &world.Goal{Verb: world.Go, Target: m.Atlas().Area(a.Parent).Name, Count: 1}
	}
	var best *world.Pos
	for offset := range world.Within(z.Radius + search) {
		to := world.Place{Area: m.You.Area, At: m.Book.Wrap.Norm(m.You.At.Add(offset))}
		if (best == nil || offset.Len() < m.Dist(*best)) && m.TileAt(to.At).Walk && !m.Bounds().Inside(z, to) && m.Bounds().Trespass(to) == nil {
			best = &to.At
		}
	}
	if best == nil {
		return nil
	}
	return &world.Goal{Verb: world.Go, Target: best.String(), Count: 1}
}
