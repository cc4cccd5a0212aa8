package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// crossfireParty is a hero on a real server, and its owner, Ada.
type crossfireParty struct {
	t         *testing.T
	dir, page string
	hero      *command
	ada       *crossfirePlayer
}

// partyState is the part of /api/state that a party reads.
type partyState struct {
	Tick   int
	You    world.You
	Things []world.Thing
	Orders string
}

func (p *crossfireParty) state() partyState { return fetch[partyState](p.t, p.page+"api/state") }

// ada is where she stands, if the hero sees her.
func (s partyState) ada() (at world.Pos, seen bool) {
	i := slices.IndexFunc(s.Things, func(t world.Thing) bool { return t.Name == "Ada" })
	if i < 0 {
		return at, false
	}
	return s.Things[i].At, true
}

func (s partyState) withAdaOn(area string) bool {
	at, seen := s.ada()
	return seen && s.You.Area == area && at.Sub(s.You.At).Span() <= 2
}

func (p *crossfireParty) until(what string, holds func(partyState) bool) {
	p.t.Helper()
	if !comesTrue(func() bool { return holds(p.state()) }) {
		s := p.state()
		p.t.Fatalf("it never came about that %s; the hero is at %v with %v, and sees %+v\nIt said:\n%s\nAda saw:\n%s",
			what, s.You.Place(), s.You.Bag, s.Things, &p.hero.err, &p.ada.screen)
	}
}

// settle lets the hero see what has just happened, however far behind the server it is.
func (p *crossfireParty) settle() partyState {
	p.t.Helper()
	for range 8 {
		from := p.state().Tick
		p.until("a tick passed", func(s partyState) bool { return s.Tick > from })
	}
	return p.state()
}

// order speaks to the hero, and waits to hear what it has understood.
func (p *crossfireParty) order(words, understood string) {
	p.t.Helper()
	before := len(p.ada.screen.String())
	p.ada.types("say Brin, " + words)
	p.until("Ada heard "+understood, func(partyState) bool {
		return strings.Contains(p.ada.screen.String()[before:], "Brin says: Understood: "+understood+"\n")
	})
}

// gather takes both to a map. The server puts the hero on any cell near Ada, which may be an exit.
func (p *crossfireParty) gather(area string) {
	p.t.Helper()
	p.ada.types("tell Brin Brin, follow me") // Under any other order it would set out for where it had been.
	p.until("it followed", func(s partyState) bool { return s.Orders == "follow:Ada" })
	p.until("both were on "+area, func(partyState) bool {
		p.ada.administers(p.dir, "goto "+area, "summon Brin")
		s := p.settle()
		_, seen := s.ada()
		return seen && s.You.Area == area && !s.You.Shop
	})
}

// The maps are lit and have no foes, since the server names nobody in the dark. What is left to chance, such as
// the hero's money, the shop's stock and where its people walk, is read from the hero's page.
func TestOrdersOnARealCrossfireServer(t *testing.T) {
	t.Parallel()
	const house, shop = "/scorn/misc/beginners_entry", "/scorn/shops/foodshop"
	url, dir := crossfireServer(t, "25")
	hero := newUser(t).start("play --web 127.0.0.1:0 --owner Ada --mission wait --server " + url)
	p := &crossfireParty{t: t, dir: dir, page: hero.await(pageURL), hero: hero}
	hero.await("Understood: wait")
	ada := joinCrossfire(t, url, "Ada")
	p.ada = ada
	p.gather(house)

	t.Log("Neither a stranger nor its own echo gives it orders.")
	const parrot = `say:"Brin, explore", wait`
	p.order(parrot, parrot)
	ada.reads("Brin says: Brin, explore")
	joinCrossfire(t, url, "Bob").types("tell Brin Brin, go to start")
	p.until("it heard Bob", func(partyState) bool {
		return slices.ContainsFunc(fetch[[]memory.Event](t, p.page+"api/memory/events"), func(e memory.Event) bool { return e.Name == "Bob" })
	})
	if got := p.settle().Orders; got != parrot {
		t.Fatalf("the orders are %q", got)
	}

	t.Log("It reports a townsperson's answer.")
	p.order("ask the sage about skills, wait", "ask:sage about skills, wait")
	ada.reads(`Brin says: Sage of Training says: "`)

	t.Log("It takes what Ada drops, though bread is too heavy to be loot, and puts the helmet on unasked.")
	p.order("follow me", "follow:Ada")
	p.until("it was near her", func(s partyState) bool { return s.withAdaOn(house) })
	p.order("stop", "wait")
	ada.administers(dir, "create 6 loaf", "create helmet", "create 90 platinacoin")
	for _, item := range []string{"platinum", "helmet", "bread"} {
		ada.types("drop " + item)
		p.settle()
	}
	from, _ := p.state().ada()
	p.until("Ada was off the pile", func(partyState) bool {
		ada.types("north")
		at, seen := p.settle().ada()
		return seen && at != from
	})
	p.order("get 6 bread, wait", "get:bread 6, wait")
	p.until("it had the gifts", func(s partyState) bool { return s.You.Bag["bread"] == 6 && slices.Contains(s.You.Worn, "helmet_arm10") })

	t.Log("It stores, takes and gives, even what it wears.")
	p.order("put 3 bread at me, take 1 bread from me, equip helmet, give 2 bread to me, give helmet to me, wait",
		"put:bread 3 at Ada, take:bread 1 from Ada, equip:helmet_arm10, give:bread 2 to Ada, give:helmet_arm10 to Ada, wait")
	ada.reads("Ada, I have dropped 2 bread beside you")
	ada.reads("Ada, I have dropped 1 helmet")
	if bag := p.settle().You.Bag; bag["bread"] != 2 || bag["helmet_arm10"] != 0 {
		t.Fatalf("it still has %v", bag)
	}

	t.Log("It follows through an exit that cannot be seen.")
	p.order("follow me", "follow:Ada")
	p.until("Ada was outdoors", func(partyState) bool {
		p.until("it kept up", func(s partyState) bool { return s.withAdaOn(house) })
		from, _ := p.state().ada()
		ada.types("south")
		if at, seen := p.settle().ada(); seen && at == from {
			ada.administers(dir, "goto "+house) // That lines her up with the door again.
		}
		ada.types("mapinfo")
		return strings.Contains(ada.screen.String(), "(/world/")
	})
	p.until("it was outdoors", func(s partyState) bool { return strings.HasPrefix(s.You.Area, "/world") })

	t.Log("It follows over a shop's mat, and sells and buys.")
	p.partAtMat(shop)
	p.order("follow me", "follow:Ada")
	p.until("it was in the shop", func(s partyState) bool { return s.You.Shop && s.withAdaOn(shop) })
	before := p.state()
	p.order("sell 2 bread, wait", "sell:bread 2, wait")
	p.until("it had sold them", func(s partyState) bool { return s.You.Bag["bread"] == 0 && s.You.Money > before.You.Money })
	item := before.commonestGoods()
	p.order("buy:"+item+" 1, wait", "buy:"+item+" 1, wait")
	p.until("it had paid for "+item, func(s partyState) bool { return s.You.Bag[item] > 0 && s.You.Unpaid.Total() == 0 })
}

// commonestGoods names what is most often for sale, of the things in sight that the hero can easily afford.
func (s partyState) commonestGoods() string {
	stock := world.Bag{}
	for _, t := range s.Things {
		if t.Kind == world.KindGoods && 4*t.Price < s.You.Money {
			stock.AddAll(t.Items, 1)
		}
	}
	return slices.MaxFunc(stock.Names(), func(a, b string) int { return stock[a] - stock[b] })
}

// partAtMat leaves the hero in the food shop's porch, and Ada north of its mats. It starts again if anybody has been in her way.
func (p *crossfireParty) partAtMat(shop string) {
	p.t.Helper()
	type cell struct {
		Area string
		Y    int
	}
	p.until("Ada was in the shop", func(partyState) bool {
		p.gather(shop)
		p.order("stop", "wait")
		p.ada.administers(p.dir, "goto "+shop)
		p.ada.types("northwest", "north", "north")
		s := p.settle()
		at, seen := s.ada()
		mats := fetch[[]cell](p.t, p.page+"api/memory/cells?q=doormat")
		return seen && s.You.Area == shop && !s.You.Shop && !slices.ContainsFunc(mats, func(c cell) bool { return c.Area == shop && c.Y <= at.Y })
	})
}
