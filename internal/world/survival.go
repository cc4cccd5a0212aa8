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
		if need := k.bedFor(); b.Sleep == nil && need != "" && (b.Tiredness == need || b.Tiredness == "" && b.onlyBedsRestore(need)) {
			b.Tiredness, b.Beds = need, append(b.Beds, k.Name)
		}
	}
	b.Traits.Sleep = b.Tiredness != ""
	for _, c := range b.Creatures {
		if c.Hostile && c.Damage > 0 && (b.SoftestBlow == 0 || c.Damage < b.SoftestBlow) {
			b.SoftestBlow = c.Damage
		}
	}
}

// bedFor returns the one need that a tile restores, if it does that underfoot and as slowly as sleep.
func (t Tile) bedFor() string {
	if needs := t.Restores.Names(); t.Walk && t.Ticks >= sleepTicks && t.Gives == "" && len(needs) == 1 && needs[0] != HP {
		return needs[0]
	}
	return ""
}

func (b *Book) onlyBedsRestore(need string) bool {
	return !slices.ContainsFunc(b.Kinds, func(k Kind) bool { return k.Restores[need] > 0 && k.bedFor() == "" }) &&
		!slices.ContainsFunc(b.ItemNames, func(name string) bool { return b.Items[name].Restores[need] > 0 }) &&
		!slices.ContainsFunc(b.CreatureNames, func(name string) bool { return b.Creatures[name].Restores[need] > 0 })
}

// Bridging reports whether a tile is what some recipe lays over ground that cannot be walked on.
func (b *Book) Bridging(tile string) bool {
	return slices.ContainsFunc(b.Builds[tile], func(recipe string) bool {
		return slices.ContainsFunc(b.Recipes[recipe].On, func(ground string) bool { return slices.Contains(b.Bridges[ground], recipe) })
	})
}

// IsWall reports whether one of the Walls builds a tile.
func (b *Book) IsWall(tile string) bool {
	return slices.ContainsFunc(b.Walls, func(recipe string) bool { return b.Recipes[recipe].Builds == tile })
}

// Fitting is how many lots of some items their limits let a bag hold, from 1 up to some most.
func (b *Book) Fitting(lot Bag, most int) int {
	for item, n := range lot {
		if limit := b.Items[item].Limit; limit > 0 && n > 0 {
			most = min(most, limit/n)
		}
	}
	return max(most, 1)
}
