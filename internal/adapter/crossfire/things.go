package crossfire

import (
	"fmt"
	"slices"

	"github.com/errant/errant/internal/world"
)

const (
	// A creature that is out of sight is looked for within trackRange cells, for trackTicks.
	trackRange, trackTicks = 3, 600
	mostTracks, mostBlows  = 512, 150
	// markup is about how many times its value a beginner pays for an item.
	markup = 8
	// An item is worth carrying if it is worth leastValue, and valuePerKilo for each kilogram.
	leastValue, valuePerKilo = 8, 3
	// mostLoad is the grams of loot beyond which only coins are picked up, since weight slows a walker.
	mostLoad = 70_000
)

// track follows one creature. The server names nobody in view, so it is the nearest of the same looks.
type track struct {
	id   string
	face *face
	at   world.Pos
	seen int
	// calm means that the server would not let it be struck, or that mostBlows have not killed it.
	calm  bool
	blows int
	// provoked means that it has struck the hero. Name is what it is called, if that has been asked and told.
	provoked, asked bool
	name            string
}

func (c *Conn) creatures() (things []world.Thing) {
	c.tracks = slices.DeleteFunc(c.tracks, func(t *track) bool { return c.ticks-t.seen > trackTicks })
	var unmatched []*track
	for offset, s := range c.scene.each {
		if s.being != nil && offset != (world.Pos{}) {
			unmatched = append(unmatched, &track{face: s.being, at: c.place(offset).At, seen: c.ticks})
		}
	}
	// Those who have not moved are matched first, and then the nearest.
	for reach := 0; reach <= trackRange; reach++ {
		unmatched = slices.DeleteFunc(unmatched, func(now *track) bool {
			i := slices.IndexFunc(c.tracks, func(t *track) bool {
				return t.seen < c.ticks && t.at.Sub(now.at).Span() <= reach && t.face.nature.name == now.face.nature.name
			})
			if i >= 0 {
				c.tracks[i].face, c.tracks[i].at, c.tracks[i].seen = now.face, now.at, c.ticks
			}
			return i >= 0
		})
	}
	for _, t := range unmatched {
		c.serial++
		t.id, c.tracks = fmt.Sprint("c", c.serial), append(c.tracks[max(len(c.tracks)-mostTracks, 0):], t)
	}
	for _, t := range c.tracks {
		if t.seen < c.ticks {
			continue
		}
		thing := world.Thing{ID: t.id, Kind: world.KindHero, At: t.at, Look: t.face.name}
		c.want(t.face)
		if !t.face.player {
			thing.Kind = c.book.creature(t.face, c.hostile(t), int(c.stats[statArmour]))
		}
		things = append(things, thing)
	}
	return things
}

func (c *Conn) tracked(id string) *track {
	if i := slices.IndexFunc(c.tracks, func(t *track) bool { return t.id == id && t.seen == c.drawnAt }); i >= 0 {
		return c.tracks[i]
	}
	return nil
}

// worthwhile reports whether something of a face and a weight is worth picking up now.
func (c *Conn) worthwhile(f *face, grams int) bool {
	return f.coin || f.role == loose && c.load()+grams <= mostLoad && (f.food > 0 && grams <= 2000 || f.value >= leastValue && f.value*1000 >= valuePerKilo*grams)
}

// piles are what lies in view and is worth having. In a shop, it is for sale.
func (c *Conn) piles() (things []world.Thing) {
	clear(c.pileAt)
	for offset, s := range c.scene.each {
		if s.items[0] == nil || s.blocked {
			continue
		}
		place := c.place(offset)
		t := world.Thing{Kind: world.KindPile, At: place.At, Items: world.Bag{}}
		for _, f := range s.items {
			switch {
			case f == nil || c.junk[junk{place, f.name}]:
			case c.shop && f.food > 0:
				t.Kind, t.Items, t.Price, t.Look = world.KindGoods, world.Bag{c.book.item(f): 1}, max(markup*f.value, 1), f.name
				c.want(f)
			case !c.chart.shop && c.worthwhile(f, f.grams):
				t.Items[c.book.item(f)], t.Look = 1, f.name
				c.want(f)
			}
		}
		if len(t.Items) > 0 {
			t.ID = fmt.Sprintf("p%06x", uint32(lookOf([]string{place.Area}, place.At))>>8)
			things, c.pileAt[t.ID] = append(things, t), place.At
		}
	}
	return things
}

// junk is a picture at a place, where it has turned out not to be something to take.
type junk struct {
	place world.Place
	face  string
}
