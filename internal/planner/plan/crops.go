package plan

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/world"
)

// atSource places a node at a tile that is gathered from. If none is known, one may be grown or built. It is never built from its own item.
func (b *Builder) atSource(node *Node, tile string) {
	book := b.mem.Book
	circular := func(recipe string) bool { return book.Recipes[recipe].Needs[book.Tiles[tile].Gives] > 0 }
	if _, known := b.catalog.locator.NearestAnywhere(tile); !known && len(book.Ripens[tile]) > 0 {
		ways := []Way{{Least: SearchTicks, Plan: func() *Node { return b.findWild(tile) }}}
		for _, crop := range book.Ripens[tile] {
			ways = append(ways, Way{Plan: func() *Node { return b.provide(b.catalog.subject(crop), func() *Node { return b.Grow(crop) }) }})
		}
		node.After(b.Cheapest(ways))
	} else if slices.ContainsFunc(book.Builds[tile], circular) {
		b.AtTile(node, tile)
	} else {
		b.atStation(node, tile)
	}
}

// findWild is Find for a tile that crops ripen into. One that the hero has never come across may not grow wild at all.
func (b *Builder) findWild(tile string) *Node {
	node := b.Find(tile)
	if !slices.ContainsFunc(b.mem.Haunts, func(h memory.Haunt) bool { return h.Subject == tile }) && b.mem.Hearsay().About(tile) == nil {
		node.Cost.Doubt += Doubtful
	}
	return node
}

// Grow plans seeing a crop through until it is ripe: the one that is furthest on, or else a new one.
func (b *Builder) Grow(tile string) *Node {
	m := b.mem
	if m.Standing.Forbids(world.Grow, tile) || m.Book.Tiles[tile].Ripens == nil {
		return nil
	}
	node := &Node{Do: Tend, What: tile, Cost: Ticks(min(m.Book.Tiles[tile].Ripens.Ticks, longestHunt))}
	for _, c := range m.Crops {
		if left := m.Farm().TicksToRipen(c); c.Tile == tile && m.Farm().Growing(c) && (!node.Placed || left < node.Cost.Ticks) {
			node.Cost.Ticks, node.Placed = left, true
			node.Site = nav.Site{At: c.At, Steps: m.Dist(c.At), Cost: m.Dist(c.At)}
		}
	}
	if node.Placed {
		return node.At(node.Site)
	}
	if sown := b.Build(tile); sown != nil {
		return node.After(sown)
	}
	return nil
}

// fenceable adds to the sowing of a frail crop what it takes to wall that in, in a game that has walls.
func (b *Builder) fenceable(node *Node, c *craft) *Node {
	book := b.mem.Book
	if c.builds == nil || !book.Tiles[c.builds.name].Frail || !book.Traits.Walls {
		return node
	}
	recipe, makings := b.mem.Abilities().WallMakings(len(world.Dirs))
	if wall := b.catalog.craft(world.DoMake, recipe); !b.catalog.refused(wall.key, wall.act) && !b.mem.Standing.Forbids(world.Fence) {
		return b.Using(node, makings)
	}
	return node
}
