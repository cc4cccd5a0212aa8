package feedback

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// leastLimit is the fewest of an item that are taken for its limit, so that bad luck with a tile is not.
const leastLimit = 5

// yieldWatch sees for itself what a rulebook may not say about work, and amends the rulebook: that a gathered tile leaves
// a way, that the bag holds only so many of an item, and that slaying something feeds the hero.
type yieldWatch struct {
	// gathers counts those in a row at one cell.
	cell    world.Place
	gathers int
	// wasted holds how many of an item the bag had, when a tile last ran out without adding one.
	wasted world.Bag
	// tasted holds each kind of creature and need, where the hero has slain one and had room for more of the other.
	tasted map[[2]string]bool
	// unfaced counts the gathers that were refused as out of reach.
	unfaced int
	// stats are of the frame before.
	stats map[string]world.Stat
}

// observe takes in a frame. Sent is the act whose result it reports, or nil.
func (y *yieldWatch) observe(m *memory.Memory, sent *Sent) {
	before := y.stats
	y.stats = m.You.Stats
	if sent == nil || m.Result == nil || sent.Misplaced || sent.From.Area != m.You.Area {
		return
	}
	// Where a plot must be faced, a server refuses one that is not, or spends the act on a step toward it.
	if sent.Do == world.DoMake && sent.Dir != "" && !m.Book.Facing && (m.Result.Reason == world.OutOfReach || m.Result.OK && m.You.At == sent.Cell) {
		m.BuildsAhead = true
	}
	y.watchFacing(m, sent)
	if !m.Result.OK {
		return
	}
	switch sent.Do {
	case world.DoGather:
		y.gathered(m, sent)
	case world.DoAttack:
		y.struck(m, sent, before)
	}
	if sent.Dir != "" {
		m.Heading = sent.Dir
	}
}

// watchFacing takes two refusals of a tile that is beside the hero to mean that it must face its work.
func (y *yieldWatch) watchFacing(m *memory.Memory, sent *Sent) {
	switch {
	case sent.Do == world.DoMove && m.Book.Facing:
		m.Heading = sent.Dir // Even a refused step may have turned it.
	case sent.Do == world.DoGather && sent.Dir != "" && !sent.Late && m.Result.Reason == world.OutOfReach && !m.Book.Facing:
		y.unfaced++
		if y.unfaced == 2 {
			m.Knowledge().Amend(world.Rulebook{Facing: true})
		}
	}
}

func (y *yieldWatch) gathered(m *memory.Memory, sent *Sent) {
	if cell := (world.Place{Area: m.You.Area, At: sent.Cell}); cell != y.cell {
		y.cell, y.gathers = cell, 0
	}
	y.gathers++
	tile, listed := m.Book.Tiles[sent.Subject]
	now := m.TileAt(sent.Cell)
	if !listed || now.Name == sent.Subject || now.Name == "" {
		return
	}
	// Somebody else may have built there at once, so only what is still to be gathered undoes a finding.
	undone := m.Book.Diggable(tile) && now.Gives != "" && !m.Book.IsWall(now.Name)
	if !tile.Walk && now.Name != tile.Leaves && !m.Knowledge().ToldLeaves(sent.Subject) && (now.Walk || undone) {
		tile.Leaves, tile.Yield = now.Name, y.gathers
		m.Knowledge().Amend(world.Rulebook{Tiles: map[string]world.Tile{sent.Subject: tile}})
	}
	if tile.Gives != "" && tile.Tries() == 1 && !sent.Late {
		y.weighLimit(m, tile.Gives, sent.Bag[tile.Gives])
	}
	y.gathers = 0
}

// weighLimit follows the last gather from a tile, before which the bag held so many of its item.
func (y *yieldWatch) weighLimit(m *memory.Memory, name string, had int) {
	item, held := m.Book.Items[name], m.You.Bag[name]
	switch {
	case item.Limit > 0 && held > item.Limit:
		item.Limit = 0
	case held != had || held < leastLimit || item.Limit > 0 || m.You.Room() <= 0:
		return
	case y.wasted[name] != held:
		y.wasted = y.wasted.Clone()
		y.wasted[name] = held
		return
	default:
		item.Limit = held
	}
	m.Knowledge().Amend(world.Rulebook{Items: map[string]world.Item{name: item}})
}

// struck follows a blow, before which the hero had some stats.
func (y *yieldWatch) struck(m *memory.Memory, sent *Sent, before map[string]world.Stat) {
	if foe := m.Sighting(sent.Thing); foe != nil {
		if foe.HP == 0 && m.Careful() {
			foe.Wounds += max(m.You.Blow, m.Book.Blow(m.You.Bag))
		}
		m.Heading = m.Book.Wrap.Toward(m.You.At, foe.At)
		return
	}
	kind, listed := m.Book.Creatures[sent.Subject]
	for _, need := range world.Sorted(m.You.Stats) {
		was, is := before[need], m.You.Stats[need]
		if listed && was.Most-was.Now > 2 {
			if y.tasted == nil {
				y.tasted = map[[2]string]bool{}
			}
			y.tasted[[2]string{sent.Subject, need}] = true
		}
		// Hit points and the like rise by themselves, a point at a time.
		if gain := is.Now - was.Now; listed && need != world.HP && is.Most == was.Most && gain > max(kind.Restores[need], 1) && !m.Book.Traits.Raiding() {
			kind.Restores = kind.Restores.Clone()
			kind.Restores[need] = gain
			m.Knowledge().Amend(world.Rulebook{Creatures: map[string]world.Creature{sent.Subject: kind}})
		}
	}
}
