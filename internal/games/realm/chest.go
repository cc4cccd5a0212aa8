package realm

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

func (r *Realm) chestAt(p world.Pos) *Being {
	if i := slices.IndexFunc(r.state.Beings, func(b *Being) bool { return b.Kind == world.KindChest && b.At == p }); i >= 0 {
		return r.state.Beings[i]
	}
	return nil
}

// openChest gives the chest tile at p the thing that holds its contents, unless it has one.
func (r *Realm) openChest(p world.Pos) {
	if r.chestAt(p) == nil {
		r.state.Beings = append(r.state.Beings, &Being{Thing: world.Thing{ID: r.serial("c"), Kind: world.KindChest, At: p}})
	}
}

// openChests does so for every chest that a map was drawn with.
func (r *Realm) openChests() {
	for i, id := range r.tiles {
		if r.book.Kinds[id].Fixture == world.Chest {
			r.openChest(r.state.Origin.Add(world.Pos{X: i % r.width, Y: i / r.width}))
		}
	}
}

// spillChest leaves the contents of the chest at p in a pile.
func (r *Realm) spillChest(p world.Pos) {
	if b := r.chestAt(p); b != nil {
		r.remove(b)
		r.leaveLoot(world.KindPile, "", p, b.Items, pileLife)
	}
}

func (t turn) put(act world.Act) outcome {
	r := t.r
	b := r.being(act.Thing)
	items, valid := r.parcel(act.Item, act.Count)
	missing := t.h.Bag.Lacks(items)
	switch {
	case !valid:
		return badParcel
	case act.Thing == "", r.hero(act.Thing) != nil, b != nil && b.Kind != world.KindChest:
		return refuse(world.Invalid, "Name a chest.")
	case b == nil:
		return gone
	case r.dist(t.h.At, b.At) > 1:
		return outOfReach
	case missing != nil:
		return lacking(missing)
	}
	t.h.Bag.AddAll(items, -1)
	if b.Items == nil {
		b.Items = world.Bag{}
	}
	b.Items.AddAll(items, 1)
	return done(b.Kind)
}
