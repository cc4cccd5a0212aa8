package crossfire

import (
	"fmt"

	"github.com/errant/errant/internal/adapter/crossfire/atlas"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

const (
	// markup is about how many times its value a beginner pays for an item.
	markup   = 8
	mostJunk = 1 << 14
)

// junk is a picture at a place, where it has turned out not to be something to take.
type junk struct {
	place  world.Place
	sprite string
}

// junkSet outlives a connection.
type junkSet map[junk]bool

// piles presents what lies in view and is worth having. On a shop's floor that
// is the food, which is for sale. Nothing on a map with a till is loot.
type piles struct {
	scene     *sight.Scene
	locator   *locator
	inventory *inventory
	shop      *shop
	book      *rulebook
	sprites   *spriteLoader
	junk      junkSet

	// shown has the cell of each pile of the latest frame, by its id.
	shown map[string]world.Pos
}

// things lists the piles in view.
func (p *piles) things() []world.Thing {
	var things []world.Thing
	p.shown = map[string]world.Pos{}
	for offset, s := range p.scene.All {
		if s.Items.Empty() || s.Blocked {
			continue
		}
		place := p.locator.place(offset)
		if t := p.appraise(place, s.Items); len(t.Items) > 0 {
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
		t.Items[p.book.item(f)] = 1
		t.Look = f.Sprite
		p.sprites.request(f)
	}
	return t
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
	if len(p.junk) > mostJunk {
		clear(p.junk)
	}
	for f := range p.scene.At(place.At.Sub(p.locator.here().At)).Items.All {
		p.junk[junk{place, f.Sprite}] = true
	}
}
