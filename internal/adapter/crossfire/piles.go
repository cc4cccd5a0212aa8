package crossfire

import (
	"fmt"
	"maps"
	"slices"

	"github.com/errant/errant/internal/adapter/crossfire/atlas"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

const (
	// markup is about how many times its value a beginner pays for an item.
	markup                = 8
	mostJunk, mostStashes = 1 << 14, 1024
)

// junk is a picture at a place, where it has turned out not to be something to take.
type junk struct {
	place  world.Place
	sprite string
}

// junkSet outlives a connection.
type junkSet map[junk]bool

// stashSet has the piles that the hero or a player in its sight has added to, with what each was last known to hold. It outlives a connection.
type stashSet map[world.Place]world.Bag

// piles presents what lies in view and is worth having. On a shop's floor that
// is the food, which is for sale. Nothing on a map with a till is loot.
//
// From afar a pile shows at most three pictures, and no counts. A pile that the hero has left, or has seen a player leave,
// is shown in full whatever it is worth, since dropping is the only way to give.
type piles struct {
	scene     *sight.Scene
	locator   *locator
	inventory *inventory
	shop      *shop
	book      *rulebook
	sprites   *spriteLoader
	character *character
	junk      junkSet
	stashes   stashSet

	// shown has the cell of each pile of the latest frame, by its id.
	shown map[string]world.Pos
	// underPlayers has what lay under each player in view, at the latest frame.
	underPlayers map[world.Place]sight.Stack
}

// watchPlayers notes what has been dropped where a player stood a frame ago. It takes the cells where they stand now.
func (p *piles) watchPlayers(cells []world.Pos) {
	here := p.locator.here()
	for place, before := range p.underPlayers {
		if place.Area != here.Area || p.shop.inside() || p.locator.chart().HasTill() {
			continue
		}
		for f := range p.scene.At(place.At.Sub(here.At)).Items.All {
			if !slices.ContainsFunc(before[:], func(old *sight.Face) bool { return old != nil && old.Kind() == f.Kind() }) {
				p.addToStash(place, p.book.item(f.Kind(), f, f.Gear))
			}
		}
	}
	p.underPlayers = map[world.Place]sight.Stack{}
	for _, at := range cells {
		p.underPlayers[world.Place{Area: here.Area, At: at}] = p.scene.At(at.Sub(here.At)).Items
	}
}

// addToStash notes that at least one of an item lies at a place.
func (p *piles) addToStash(place world.Place, item string) {
	items := world.Bag{item: 1}
	maps.Copy(items, p.stashes[place]) // Earlier frames still hold the old bag.
	p.setStash(place, items)
}

// things lists the piles in view.
func (p *piles) things() []world.Thing {
	var things []world.Thing
	p.shown = map[string]world.Pos{}
	for offset, s := range p.scene.All {
		if s.Items.Empty() && len(p.stashes) == 0 || s.Blocked {
			continue
		}
		place := p.locator.place(offset)
		t := p.appraise(place, s.Items)
		switch {
		case p.stashes[place] != nil:
			t = p.reviewStash(place, s)
		case offset == world.Pos{} && t.Kind == world.KindPile:
			p.countUnderfoot(t.Items)
		}
		if len(t.Items) > 0 {
			t.ID = pileID(place)
			p.shown[t.ID] = place.At
			things = append(things, t)
		}
	}
	return things
}

// appraise makes a pile of what is worth having at a place. Goods hide whatever lies under them.
func (p *piles) appraise(place world.Place, items sight.Stack) world.Thing {
	t := world.Thing{Kind: world.KindPile, At: place.At, Items: world.Bag{}}
	for f := range items.All {
		switch {
		case p.junk[junk{place, f.Sprite}]:
			continue
		case p.shop.inside() && f.Food > 0:
			t.Kind = world.KindGoods
			t.Price = max(markup*f.Value, 1)
			clear(t.Items)
		case p.locator.chart().HasTill() || !p.inventory.worthTaking(f.Nature, f.Grams):
			continue
		}
		t.Items[p.book.item(f.Kind(), f, f.Gear)] = 1
		t.Look = f.Sprite
		p.sprites.request(f)
	}
	return t
}

// underfoot is all that the hero could pick up where it stands.
func (p *piles) underfoot() world.Bag {
	all := world.Bag{}
	for it := range p.inventory.loose {
		all[p.character.enter(it)] += it.Count
	}
	return all
}

// countUnderfoot puts the true counts in the pile that the hero stands on.
func (p *piles) countUnderfoot(items world.Bag) {
	if len(items) == 0 {
		return
	}
	all := p.underfoot()
	for name := range items {
		items[name] = max(all[name], 1)
	}
}

// stash notes that the hero has left something where it stands.
func (p *piles) stash() { p.setStash(p.locator.here(), p.underfoot()) }

func (p *piles) setStash(place world.Place, items world.Bag) {
	if len(p.stashes) >= mostStashes {
		clear(p.stashes)
	}
	p.stashes[place] = items
}

// onStash reports whether the hero stands on a pile that is shown in full.
func (p *piles) onStash() bool { return p.stashes[p.locator.here()] != nil }

// reviewStash brings a stash up to date with what is seen of it, and returns it. It is empty if it is out of sight.
func (p *piles) reviewStash(place world.Place, s *sight.Spot) world.Thing {
	t := world.Thing{Kind: world.KindPile, At: place.At}
	switch {
	case place == p.locator.here():
		t.Items = p.underfoot()
	case !s.Seen():
		return t
	case s.Items.Full():
		t.Items = p.stashes[place]
	default:
		t.Items = p.stillSeen(p.stashes[place], s.Items)
	}
	for f := range s.Items.All {
		t.Look = f.Sprite
		p.sprites.request(f)
	}
	p.stashes[place] = t.Items
	if len(t.Items) == 0 {
		delete(p.stashes, place)
	}
	return t
}

// stillSeen is the part of a pile that its pictures bear out, and one of anything that has been added.
func (p *piles) stillSeen(before world.Bag, items sight.Stack) world.Bag {
	now := world.Bag{}
	for f := range items.All {
		known := false
		for _, name := range []string{f.Kind(), cursedPrefix + f.Kind(), unusablePrefix + f.Kind()} {
			if before[name] > 0 {
				now[name], known = before[name], true
			}
		}
		if !known {
			now[p.book.item(f.Kind(), f, f.Gear)] = 1
		}
	}
	return now
}

// pileID is the same for a place on every connection.
func pileID(place world.Place) string {
	return fmt.Sprintf("p%06x", uint32(atlas.LookOf([]string{place.Area}, place.At))>>8)
}

// find returns the cell of a pile of the latest frame.
func (p *piles) find(id string) (at world.Pos, ok bool) {
	at, ok = p.shown[id]
	return at, ok
}

// discard stops showing what now lies at a place as something to take.
func (p *piles) discard(place world.Place) {
	delete(p.stashes, place)
	if len(p.junk) > mostJunk {
		clear(p.junk)
	}
	for f := range p.scene.At(place.At.Sub(p.locator.here().At)).Items.All {
		p.junk[junk{place, f.Sprite}] = true
	}
}
