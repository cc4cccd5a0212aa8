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

func (r *Realm) perform(h *Hero, act world.Act, wasBusy bool) {
	if say := world.Line(act.Say, world.MaxSay); say != "" {
		r.speak(h.thing(), say)
	}
	out := refuse(world.Busy, "You are still at work.")
	if !wasBusy && !h.Asleep || act.Do == world.DoWait {
		out = r.attempt(h, act)
	}
	out.ID, h.result = act.ID, &out.Result
	if out.OK {
		h.unequipLost()
		r.keepLimits(h)
		r.award(h, func(m *world.Milestone) bool { return m.Did == act.Do && (m.With == "" || m.With == out.with) })
	}
}

func (r *Realm) attempt(h *Hero, act world.Act) outcome {
	switch act.Do {
	case world.DoWait:
		return done("")
	case world.DoMove:
		return r.move(h, act.Dir)
	case world.DoGather:
		return r.gather(h, act.Dir)
	case world.DoDrop:
		return r.drop(h, act.Item, act.Count)
	case world.DoUse:
		return r.use(h, act.Item)
	case world.DoMake:
		return r.make(h, act.Recipe, act.Dir)
	case world.DoTake, world.DoAttack, world.DoTalk, world.DoTrade:
		return r.address(h, act)
	case world.DoSleep:
		if r.book.Sleep != nil {
			return r.sleep(h)
		}
	case world.DoApply:
		if len(r.state.Portals) > 0 {
			return r.apply(h)
		}
	}
	if !r.book.Allows(act.Do) {
		return noSuchAct
	}
	switch act.Do {
	case world.DoGive:
		return r.give(h, act)
	case world.DoPut:
		return r.put(h, act)
	case world.DoEquip:
		return r.equip(h, act.Item)
	}
	return noSuchAct
}

// parcel is the items that an act names. It is valid if they are a known item and at least one of it.
func (r *Realm) parcel(item string, count int) (items world.Bag, valid bool) {
	_, known := r.book.Items[item]
	return world.Bag{item: count}, known && count >= 1
}

func (r *Realm) move(h *Hero, d world.Dir) outcome {
	if !d.Valid() {
		return refuse(world.Invalid, "Go north, south, east or west.")
	}
	to := r.book.Wrap.Neighbour(h.At, d)
	if r.touch(h, to) {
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
	r.scald(h, false)
	r.carry(h, false)
	return done(tile.Name)
}

func (r *Realm) gather(h *Hero, d world.Dir) outcome {
	at := r.book.Wrap.Neighbour(h.At, d)
	tile := r.tileAt(at)
	switch {
	case d != "" && !d.Valid(), tile.Gives == "" && len(tile.Restores) == 0:
		return refuse(world.Invalid, "There is nothing to gather there.")
	case !r.faces(h, at):
		return notFacing
	case tile.Tool != "" && h.Bag[tile.Tool] == 0:
		return lacking(world.Bag{tile.Tool: 1})
	case tile.Gives != "" && r.room(h) < 1:
		return bagFull
	}
	if tile.Gives != "" && (tile.Tries() == 1 || r.Dice().Roll(tile.Tries()) == 0) {
		h.Bag.Add(tile.Gives, 1)
	}
	r.restore(h, tile.Restores)
	r.wear(at)
	h.Busy = max(tile.Ticks, 1) - 1
	return done(tile.Name)
}

func (r *Realm) drop(h *Hero, item string, count int) outcome {
	dropped, valid := r.parcel(item, count)
	if !valid {
		return badParcel
	}
	if missing := h.Bag.Lacks(dropped); missing != nil {
		return lacking(missing)
	}
	h.Bag.Add(item, -count)
	r.leaveLoot(world.KindPile, "", h.At, dropped, pileLife)
	return done(item)
}

func (r *Realm) use(h *Hero, item string) outcome {
	switch {
	case len(r.book.Items[item].Restores) == 0:
		return refuse(world.Invalid, "That cannot be eaten or drunk.")
	case h.Bag[item] == 0:
		return lacking(world.Bag{item: 1})
	}
	h.Bag.Add(item, -1)
	r.restore(h, r.book.Items[item].Restores)
	return done(item)
}

func (r *Realm) make(h *Hero, name string, d world.Dir) outcome {
	recipe, known := r.book.Recipes[name]
	site := r.book.Wrap.Neighbour(h.At, d)
	missing, absent := h.Bag.Lacks(recipe.Requires()), r.absentStation(h.At, recipe)
	switch {
	case !known:
		return refuse(world.Invalid, "There is no such recipe.")
	case recipe.Builds != "" && !d.Valid():
		return refuse(world.Invalid, "Say in which direction to build.")
	case recipe.Builds != "" && !r.faces(h, site):
		return notFacing
	case absent != "":
		return refuse(world.NoStation, "There is no "+world.Spaced(absent)+" in reach.")
	case missing != nil:
		return lacking(missing)
	case recipe.Builds != "" && !r.buildable(site, recipe):
		return refuse(world.Blocked, "That spot is taken, or a building there would bar the way.")
	case recipe.Gives.Total()-recipe.Needs.Total() > r.room(h):
		return bagFull
	}
	h.Bag.AddAll(recipe.Needs, -1)
	h.Bag.AddAll(recipe.Gives, 1)
	h.Busy = max(recipe.Ticks, 1) - 1
	if recipe.Builds != "" {
		r.build(h, site, recipe.Builds)
	}
	return done(name)
}

// address carries out the acts that name a thing.
func (r *Realm) address(h *Hero, act world.Act) outcome {
	b := r.being(act.Thing)
	if b == nil {
		if act.Thing == "" || r.hero(act.Thing) != nil {
			return refuse(world.Invalid, "Name a creature, a pile or a corpse.")
		}
		return gone
	}
	kind := r.book.Creatures[b.Kind]
	offer := slices.IndexFunc(h.Offers[b.ID], func(o world.Offer) bool { return o.ID == act.Offer })
	switch {
	case b.Lying() != (act.Do == world.DoTake),
		act.Do == world.DoAttack && (!kind.Hostile && len(kind.Drops)+len(kind.Restores) == 0 && !r.laws.Habits[b.Kind].Frail || kind.Deadly || kind.Missile),
		act.Do == world.DoTalk && !kind.Talks && !kind.Trades:
		return refuse(world.Invalid, "You cannot do that to the "+world.Spaced(b.Kind)+".")
	case act.Do == world.DoTrade && offer < 0:
		return refuse(world.Invalid, "No such offer stands. Talk first.")
	case act.Do == world.DoTake:
		return r.take(h, b, act)
	case r.dist(h.At, b.At) > 1:
		return outOfReach
	case act.Do == world.DoAttack && !r.faces(h, b.At):
		return notFacing
	case act.Do == world.DoAttack:
		r.strike(h, b)
	case act.Do == world.DoTalk:
		r.talk(h, b, act.Say)
	default:
		return r.trade(h, b, h.Offers[b.ID][offer])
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
func (r *Realm) take(h *Hero, b *Being, act world.Act) outcome {
	wanted, valid := r.portion(b, act)
	switch {
	case !valid:
		return badParcel
	case wanted.Total() == 0 && (b.Kind == world.KindChest || b.Items.Total() > 0):
		return refuse(world.Gone, "There is none in the "+b.Kind+".")
	case r.dist(h.At, b.At) > 1:
		return outOfReach
	case r.room(h) < 1:
		return bagFull
	}
	items := wanted.Names()
	slices.SortStableFunc(items, func(a, b string) int { return cmp.Compare(r.book.Items[b].Value, r.book.Items[a].Value) })
	for _, item := range items {
		n := min(wanted[item], r.room(h))
		h.Bag.Add(item, n)
		b.Items.Add(item, -n)
	}
	if b.Items.Total() == 0 && b.Kind != world.KindChest {
		r.remove(b)
	}
	return done(b.Kind)
}

func (r *Realm) strike(h *Hero, b *Being) {
	b.Stirred = r.state.Tick
	b.HP -= cmp.Or(r.wielded(h), r.book.Blow(h.Bag))
	if b.HP > 0 {
		return
	}
	r.remove(b)
	r.leaveLoot(world.KindCorpse, "dead "+world.Spaced(b.Kind), b.At, r.book.Creatures[b.Kind].Drops, corpseLife)
	r.restore(h, r.book.Creatures[b.Kind].Restores)
	h.tell(world.Event{Kind: world.EventSlain, Thing: b.ID, Creature: b.Kind, Text: "You slay the " + world.Spaced(b.Kind) + "."})
	r.award(h, func(m *world.Milestone) bool { return m.Slain == b.Kind })
}

func (r *Realm) talk(h *Hero, b *Being, said string) {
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

func (r *Realm) trade(h *Hero, b *Being, offer world.Offer) outcome {
	if missing := h.Bag.Lacks(offer.Pay); missing != nil {
		return lacking(missing)
	}
	if offer.Get.Total()-offer.Pay.Total() > r.room(h) {
		return bagFull
	}
	b.Stirred = r.state.Tick
	h.Bag.AddAll(offer.Pay, -1)
	h.Bag.AddAll(offer.Get, 1)
	return done(b.Kind)
}
