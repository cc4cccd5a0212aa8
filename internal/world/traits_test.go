package world

import "testing"

func TestEachTraitHoldsWithoutTheOthers(t *testing.T) {
	with := func(tile Tile) Rulebook {
		tile.Glyph = "x"
		return Rulebook{Tiles: map[string]Tile{"x": tile}}
	}
	for name, c := range map[string]struct {
		rules Rulebook
		want  Traits
	}{
		"nothing":    {Rulebook{}, Traits{}},
		"an exit":    {with(Tile{Fixture: Exit}), Traits{Exits: true}},
		"a till":     {with(Tile{Fixture: Till}), Traits{Exits: true, Shops: true, Tills: true}},
		"a door":     {with(Tile{Fixture: Door}), Traits{Indoors: true}},
		"its word":   {Rulebook{Indoors: true}, Traits{Indoors: true}},
		"a vein":     {with(Tile{Gives: "ore"}), Traits{Crafting: true}},
		"a purchase": {Rulebook{Milestones: []Milestone{{ID: "m", Did: DoBuy}}}, Traits{Shops: true}},
		"a killer":   {Rulebook{Creatures: map[string]Creature{"ghost": {Deadly: true}}}, Traits{Deadly: true}},
	} {
		if got := NewBook(c.rules, nil).Traits; got != c.want {
			t.Errorf("%s gives %+v", name, got)
		}
	}
}
