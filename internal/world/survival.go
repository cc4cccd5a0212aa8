package world

import "slices"

// sleepTicks is how long a tile must take to restore a need, for the hero to count as asleep meanwhile.
const sleepTicks = 20

// Diggable reports whether a tile is solid, and gathering it leaves a way.
func (r Rulebook) Diggable(t Tile) bool {
	return !t.Walk && t.Leaves != "" && r.Tiles[t.Leaves].Walk && (t.Gives != "" || len(t.Restores) > 0)
}

// indexEarthworks finds the recipes that open and close ways.
func (b *Book) indexEarthworks() {
	b.Bridges = map[string][]string{}
	for _, name := range b.RecipeNames {
		r := b.Recipes[name]
		built, listed := b.Tiles[r.Builds]
		if !listed || len(r.Stations()) > 0 || slices.Contains(b.Stations, r.Builds) || built.Ripens != nil {
			continue
		}
		if b.Diggable(built) {
			b.Walls = append(b.Walls, name)
		}
		for _, ground := range r.On {
			if !b.Tiles[ground].Walk && (built.Walk || b.Diggable(built)) {
				b.Bridges[ground] = append(b.Bridges[ground], name)
			}
		}
	}
	b.Traits.Walls, b.Traits.Digging = len(b.Walls) > 0, b.Traits.Digging || len(b.Bridges) > 0
}

// indexSurvival finds the crops, the ways to sleep, and how hard the foes hit.
func (b *Book) indexSurvival() {
	b.Ripens = map[string][]string{}
	if b.Sleep != nil {
		b.Tiredness = b.Sleep.Restores
	}
	for _, k := range b.Kinds {
		if k.Ripens != nil {
			b.Ripens[k.Ripens.Into] = append(b.Ripens[k.Ripens.Into], k.Name)
		}
		if b.Sleep != nil || !k.Walk || k.Ticks < sleepTicks || k.Gives != "" {
			continue
		}
		if needs := k.Restores.Names(); len(needs) == 1 && needs[0] != HP && (b.Tiredness == "" || b.Tiredness == needs[0]) {
			b.Tiredness, b.Beds = needs[0], append(b.Beds, k.Name)
		}
	}
	b.Traits.Sleep = b.Tiredness != ""
	for _, c := range b.Creatures {
		if c.Hostile && c.Damage > 0 && (b.SoftestBlow == 0 || c.Damage < b.SoftestBlow) {
			b.SoftestBlow = c.Damage
		}
	}
}
