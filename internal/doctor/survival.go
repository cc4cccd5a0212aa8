package doctor

import (
	"fmt"

	"github.com/errant/errant/internal/world"
)

// checkSurvival checks the parts of a rulebook that are for digging, crops, stations and missiles.
func (a *audit) checkSurvival(r world.Rulebook) {
	for _, name := range world.Sorted(r.Tiles) {
		t, field := r.Tiles[name], "rules.tiles."+name+"."
		a.checkTile(field+"leaves", t.Leaves)
		a.checkTile(field+"in", t.In)
		if t.Ripens != nil {
			a.checkTile(field+"ripens.into", t.Ripens.Into)
		}
		if t.Chance < 0 || t.Chance > 1 {
			a.breach(field+"chance", "it is from 0 to 1, and not a percentage")
		}
		if t.Deadly && t.Walk {
			a.breach(field+"walk", "a deadly tile has no walk, or routes would cross it")
		}
		if t.Leaves != "" && t.Gives == "" && len(t.Restores) == 0 {
			a.note(field+"leaves", "it has neither gives nor restores, so the hero never gathers it")
		}
	}
	for _, name := range world.Sorted(r.Recipes) {
		for _, tile := range r.Recipes[name].Near {
			a.checkTile("rules.recipes."+name+".near", tile)
		}
		for _, tile := range r.Recipes[name].On {
			a.checkTile("rules.recipes."+name+".on", tile)
		}
	}
	for _, name := range world.Sorted(r.Creatures) {
		a.checkTile("rules.creatures."+name+".in", r.Creatures[name].In)
		if c := r.Creatures[name]; c.Range > 0 && c.Pace == 0 {
			a.note("rules.creatures."+name+".pace", "without it the hero expects a hit on every tick as it closes in; for a shot in 5 ticks, give 0.2")
		}
	}
}

// survival checks that a frame has what those parts of the rulebook call for.
func (a *audit) survival(f world.Frame) {
	book := a.mem.Book
	if f.Dark < 0 || f.Dark > 100 {
		a.breach("dark", "it is from 0 to 100")
	}
	if book.Facing && !f.You.Facing.Valid() {
		a.breach("you.facing", "the rulebook has facing, so it is north, south, east or west")
	}
	if book.Sleep != nil && f.You.Stats[book.Sleep.Restores].Most == 0 {
		a.breach("rules.sleep.restores", "the hero has no stat called %q", book.Sleep.Restores)
	}
	for i, t := range f.Things {
		if book.Creatures[t.Kind].Missile && !t.Facing.Valid() {
			a.breach(fmt.Sprintf("things[%d].facing", i), "a missile faces the way that it flies, or the hero cannot step out of it")
		}
	}
	for _, item := range f.You.Bag.Names() {
		if limit := book.Items[item].Limit; limit > 0 && f.You.Bag[item] > limit {
			a.breach("you.bag."+item, "it is past the item's limit of %d", limit)
		}
	}
}
