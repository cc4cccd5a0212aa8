package realm

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/world"
)

// outcome is a Result before it has an id. With names what a successful act
// was done to, for the milestones that ask.
type outcome struct {
	world.Result
	with string
}

func done(with string) outcome { return outcome{world.Result{OK: true}, with} }

func refuse(reason world.Reason, text string) outcome {
	return outcome{Result: world.Result{Reason: reason, Text: text}}
}

func lacking(missing world.Bag) outcome {
	return outcome{Result: world.Result{Reason: world.Missing, Missing: missing, Text: "You lack " + world.Spaced(missing.String()) + "."}}
}

var (
	noSuchAct  = refuse(world.Invalid, "There is no such act, or an argument has the wrong type.")
	badParcel  = refuse(world.Invalid, "Name an item, and a count of at least 1.")
	gone       = refuse(world.Gone, "It is gone.")
	outOfReach = refuse(world.OutOfReach, "It is too far away.")
	notFacing  = refuse(world.OutOfReach, "You are not facing it.")
	bagFull    = refuse(world.BagFull, "Your bag is full.")
)

// turn carries out one hero's act.
type turn struct{ avatar }

func (r *Realm) turn(h *Hero) turn { return turn{r.avatar(h)} }

func (t turn) perform(act world.Act, wasBusy bool) {
	h := t.h
	if say := world.Line(act.Say, world.MaxSay); say != "" {
		t.r.speak(h.thing(), say)
	}
	out := refuse(world.Busy, "You are still at work.")
	if !wasBusy && !h.Asleep || act.Do == world.DoWait {
		out = t.attempt(act)
	}
	out.ID, h.result = act.ID, &out.Result
	if out.OK {
		h.unequipLost()
		t.keepLimits()
		t.award(func(m *world.Milestone) bool { return m.Did == act.Do && (m.With == "" || m.With == out.with) })
	}
}

func (t turn) attempt(act world.Act) outcome {
	switch act.Do {
	case world.DoWait:
		return done("")
	case world.DoMove:
		return t.move(act.Dir)
	case world.DoGather:
		return t.gather(act.Dir)
	case world.DoDrop:
		return t.drop(act.Item, act.Count)
	case world.DoUse:
		return t.use(act.Item)
	case world.DoMake:
		return t.make(act.Recipe, act.Dir)
	case world.DoTake, world.DoAttack, world.DoTalk, world.DoTrade:
		return t.address(act)
	case world.DoSleep:
		if t.r.book.Sleep != nil {
			return t.sleep()
		}
	case world.DoApply:
		if len(t.r.state.Portals) > 0 {
			return t.apply()
		}
	}
	if !t.r.book.Allows(act.Do) {
		return noSuchAct
	}
	switch act.Do {
	case world.DoGive:
		return t.give(act)
	case world.DoPut:
		return t.put(act)
	case world.DoEquip:
		return t.equip(act.Item)
	}
	return noSuchAct
}

// parcel is the items that an act names. It is valid if they are a known item and at least one of it.
func (r *Realm) parcel(item string, count int) (items world.Bag, valid bool) {
	_, known := r.book.Items[item]
	return world.Bag{item: count}, known && count >= 1
}

func (t turn) move(d world.Dir) outcome {
	r, h := t.r, t.h
	if !d.Valid() {
		return refuse(world.Invalid, "Go north, south, east or west.")
	}
	to := r.book.Wrap.Neighbour(h.At, d)
	if t.touch(to) {
		return done("")
	}
	if r.book.Facing && !r.free(to) {
		h.Facing = d
		return done("")
	}
	if r.groundAt(to).Refuses || !r.shift(&h.At, d) {
		return refuse(world.Blocked, "The way is blocked.")
	}
	h.Facing = d
	tile := r.tileAt(h.At)
	if tile.Score > 0 {
		h.Score += tile.Score
		r.wear(h.At)
	}
	t.scald(false)
	t.carry(false)
	return done(tile.Name)
}

func (t turn) gather(d world.Dir) outcome {
	r, h := t.r, t.h
	at := r.book.Wrap.Neighbour(h.At, d)
	tile := r.tileAt(at)
	switch {
	case d != "" && !d.Valid(), tile.Gives == "" && len(tile.Restores) == 0:
		return refuse(world.Invalid, "There is nothing to gather there.")
	case !t.faces(at):
		return notFacing
	case tile.Tool != "" && h.Bag[tile.Tool] == 0:
		return lacking(world.Bag{tile.Tool: 1})
	case tile.Gives != "" && t.room() < 1:
		return bagFull
	}
	if tile.Gives != "" && (tile.Tries() == 1 || r.Dice().Roll(tile.Tries()) == 0) {
		h.Bag.Add(tile.Gives, 1)
	}
	t.restore(tile.Restores)
	r.wear(at)
	h.Busy = max(tile.Ticks, 1) - 1
	return done(tile.Name)
}

func (t turn) drop(item string, count int) outcome {
	dropped, valid := t.r.parcel(item, count)
	if !valid {
		return badParcel
	}
	if missing := t.h.Bag.Lacks(dropped); missing != nil {
		return lacking(missing)
	}
	t.h.Bag.Add(item, -count)
	t.r.leaveLoot(world.KindPile, "", t.h.At, dropped, pileLife)
	return done(item)
}

func (t turn) use(item string) outcome {
	switch {
	case len(t.r.book.Items[item].Restores) == 0:
		return refuse(world.Invalid, "That cannot be eaten or drunk.")
	case t.h.Bag[item] == 0:
		return lacking(world.Bag{item: 1})
	}
	t.h.Bag.Add(item, -1)
	t.restore(t.r.book.Items[item].Restores)
	return done(item)
}

func (t turn) make(name string, d world.Dir) outcome {
	r, h := t.r, t.h
	recipe, known := r.book.Recipes[name]
	site := r.book.Wrap.Neighbour(h.At, d)
	missing, absent := h.Bag.Lacks(recipe.Requires()), r.absentStation(h.At, recipe)
	switch {
	case !known:
		return refuse(world.Invalid, "There is no such recipe.")
	case recipe.Builds != "" && !d.Valid():
		return refuse(world.Invalid, "Say in which direction to build.")
	case recipe.Builds != "" && !t.faces(site):
		return notFacing
	case absent != "":
		return refuse(world.NoStation, "There is no "+world.Spaced(absent)+" in reach.")
	case missing != nil:
		return lacking(missing)
	case recipe.Builds != "" && !r.buildable(site, recipe):
		return refuse(world.Blocked, "That spot is taken, or a building there would bar the way.")
	case recipe.Gives.Total()-recipe.Needs.Total() > t.room():
		return bagFull
	}
	h.Bag.AddAll(recipe.Needs, -1)
	h.Bag.AddAll(recipe.Gives, 1)
	h.Busy = max(recipe.Ticks, 1) - 1
	if recipe.Builds != "" {
		t.build(site, recipe.Builds)
	}
	return done(name)
}

// address carries out the acts that name a thing.
func (t turn) address(act world.Act) outcome {
	r := t.r
	b := r.being(act.Thing)
	if b == nil {
		if act.Thing == "" || r.hero(act.Thing) != nil {
			return refuse(world.Invalid, "Name a creature, a pile or a corpse.")
		}
		return gone
	}
	kind := r.book.Creatures[b.Kind]
	offer := slices.IndexFunc(t.h.Offers[b.ID], func(o world.Offer) bool { return o.ID == act.Offer })
	switch {
	case b.Lying() != (act.Do == world.DoTake),
		act.Do == world.DoAttack && (!kind.Hostile && len(kind.Drops)+len(kind.Restores) == 0 && !r.laws.Habits[b.Kind].Frail || kind.Deadly || kind.Missile),
		act.Do == world.DoTalk && !kind.Talks && !kind.Trades:
		return refuse(world.Invalid, "You cannot do that to the "+world.Spaced(b.Kind)+".")
	case act.Do == world.DoTrade && offer < 0:
		return refuse(world.Invalid, "No such offer stands. Talk first.")
	case act.Do == world.DoTake:
		return t.take(b, act)
	case r.dist(t.h.At, b.At) > 1:
		return outOfReach
	case act.Do == world.DoAttack && !t.faces(b.At):
		return notFacing
	case act.Do == world.DoAttack:
		t.strike(b)
	case act.Do == world.DoTalk:
		t.talk(b, act.Say)
	default:
		return t.trade(b, t.h.Offers[b.ID][offer])
	}
	return done(b.Kind)
}

// portion is what an act asks to take from b. An item and a count narrow it only in a game that has put.
// It is not valid if they make no sense.
func (r *Realm) portion(b *Being, act world.Act) (items world.Bag, valid bool) {
	if act.Item == "" || !r.book.Allows(world.DoPut) {
		return b.Items.Clone(), true
	}
	_, known := r.book.Items[act.Item]
	held := b.Items[act.Item]
	return world.Bag{act.Item: min(held, cmp.Or(act.Count, held))}, known && act.Count >= 0
}

// take moves the most valuable things first.
func (t turn) take(b *Being, act world.Act) outcome {
	r := t.r
	wanted, valid := r.portion(b, act)
	switch {
	case !valid:
		return badParcel
	case wanted.Total() == 0 && (b.Kind == world.KindChest || b.Items.Total() > 0):
		return refuse(world.Gone, "There is none in the "+b.Kind+".")
	case r.dist(t.h.At, b.At) > 1:
		return outOfReach
	case t.room() < 1:
		return bagFull
	}
	items := wanted.Names()
	slices.SortStableFunc(items, func(a, b string) int { return cmp.Compare(r.book.Items[b].Value, r.book.Items[a].Value) })
	for _, item := range items {
		n := min(wanted[item], t.room())
		t.h.Bag.Add(item, n)
		b.Items.Add(item, -n)
	}
	if b.Items.Total() == 0 && b.Kind != world.KindChest {
		r.remove(b)
	}
	return done(b.Kind)
}

func (t turn) strike(b *Being) {
	r := t.r
	b.Stirred = r.state.Tick
	b.HP -= cmp.Or(t.wielded(), r.book.Blow(t.h.Bag))
	if b.HP > 0 {
		return
	}
	r.remove(b)
	r.leaveLoot(world.KindCorpse, "dead "+world.Spaced(b.Kind), b.At, r.book.Creatures[b.Kind].Drops, corpseLife)
	t.restore(r.book.Creatures[b.Kind].Restores)
	t.h.tell(world.Event{Kind: world.EventSlain, Thing: b.ID, Creature: b.Kind, Text: "You slay the " + world.Spaced(b.Kind) + "."})
	t.award(func(m *world.Milestone) bool { return m.Slain == b.Kind })
}

func (t turn) talk(b *Being, said string) {
	r, h := t.r, t.h
	b.Stirred = r.state.Tick
	if r.laws.Chat == nil {
		return
	}
	speech, offers := r.laws.Chat(r, b, h, said)
	if speech != "" {
		r.speak(b.Thing, speech)
	}
	if r.book.Creatures[b.Kind].Trades {
		if h.Offers == nil {
			h.Offers = map[string][]world.Offer{}
		}
		h.Offers[b.ID] = offers
		h.tell(world.Event{Kind: world.EventOffers, From: b.ID, Offers: offers, Text: cmp.Or(b.Name, b.Kind) + " lays out some wares."})
	}
}

func (t turn) trade(b *Being, offer world.Offer) outcome {
	if missing := t.h.Bag.Lacks(offer.Pay); missing != nil {
		return lacking(missing)
	}
	if offer.Get.Total()-offer.Pay.Total() > t.room() {
		return bagFull
	}
	b.Stirred = t.r.state.Tick
	t.h.Bag.AddAll(offer.Pay, -1)
	t.h.Bag.AddAll(offer.Get, 1)
	return done(b.Kind)
}
