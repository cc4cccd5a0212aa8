package realm

import "github.com/errant/errant/internal/world"

func (t turn) give(act world.Act) outcome {
	r, h := t.r, t.h
	to := r.hero(act.Thing)
	items, valid := r.parcel(act.Item, act.Count)
	missing := h.Bag.Lacks(items)
	switch {
	case !valid:
		return badParcel
	case act.Thing == "", to == h, r.being(act.Thing) != nil:
		return refuse(world.Invalid, "Name another hero.")
	case to == nil || !to.here:
		return gone
	case r.dist(h.At, to.At) > 1:
		return outOfReach
	case missing != nil:
		return lacking(missing)
	case act.Count > r.avatar(to).room():
		return refuse(world.BagFull, "Their bag has no room for all that.")
	}
	h.Bag.AddAll(items, -1)
	to.Bag.AddAll(items, 1)
	to.tell(world.Event{Kind: world.EventGiven, From: h.ID, Name: h.Name, Items: items, Text: h.Name + " gives you " + world.Spaced(items.String()) + "."})
	return done(world.KindHero)
}
