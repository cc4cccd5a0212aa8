package crossfire

import (
	"cmp"
	"maps"
	"slices"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

const (
	foodStat = "food"
	mostFood = 999
	// mostStat keeps any stat within an int.
	mostStat = 1 << 30
	// The server counts blows and steps a tick in rateUnits. No more than mostBlowRate blows are counted.
	rateUnits, mostBlowRate = 1e5, 4
)

// character keeps the hero's stats, and describes what the hero is and has.
type character struct {
	scene     *sight.Scene
	inventory *inventory
	book      *rulebook
	sprites   *spriteLoader

	stats packet.Stats
}

func newCharacter(scene *sight.Scene, inventory *inventory, book *rulebook, sprites *spriteLoader) *character {
	return &character{scene: scene, inventory: inventory, book: book, sprites: sprites, stats: packet.Stats{}}
}

func (c *character) update(p packet.Stats) {
	maps.Copy(c.stats, p)
	c.inventory.setLevel(c.level())
}

// stat is one that cannot be negative.
func (c *character) stat(id packet.Stat) int { return int(min(max(c.stats[id], 0), mostStat)) }

func (c *character) level() int { return c.stat(packet.StatLevel) }

// armour is the hero's armour class, where lower is better. It can be negative.
func (c *character) armour() int { return int(c.stats[packet.StatArmour]) }

// speed is the steps that the hero can take in a tick, on easy ground. It is taken for one until the server has said.
func (c *character) speed() float64 { return cmp.Or(float64(c.stat(packet.StatSpeed))/rateUnits, 1) }

// blow is the mean damage of a tick. One blow does from one to the whole of the damage stat.
func (c *character) blow() int {
	mean := float64(c.stat(packet.StatDamage)+1) / 2
	rate := min(float64(c.stat(packet.StatBlows))/rateUnits, mostBlowRate)
	return max(int(mean*rate), 1)
}

// describe gives the hero's stats, looks and belongings. It enters
// what the hero carries in the rulebook, and asks for the pictures.
func (c *character) describe() world.You {
	you := world.You{
		Stats: map[string]world.Stat{
			world.HP: {Now: c.stat(packet.StatHP), Most: c.stat(packet.StatMostHP)},
			foodStat: {Now: c.stat(packet.StatFood), Most: mostFood},
		},
		Score: c.stat(packet.StatExp),
		Blow:  c.blow(),
		Money: c.inventory.money(),
		Bag:   world.Bag{},
	}
	if f := c.scene.Here().Creature; f != nil {
		you.Look = f.Sprite
		c.sprites.request(f)
	}
	for it := range c.inventory.outfit {
		name := c.enter(it)
		you.Bag[name] += it.Count
		if it.Has(packet.FlagApplied) {
			you.Worn = append(you.Worn, name)
		}
	}
	slices.Sort(you.Worn)
	for it := range c.inventory.spare() {
		name := c.enter(it)
		if !it.Has(packet.FlagUnpaid) {
			you.Bag[name] += it.Count
			continue
		}
		if you.Unpaid == nil {
			you.Unpaid = world.Bag{}
		}
		you.Unpaid[name] += it.Count
	}
	return you
}

// enter puts an item in the rulebook, asks for its picture, and returns its name.
func (c *character) enter(it packet.Item) string {
	c.sprites.requestNumber(it.Face)
	return c.book.item(c.inventory.kind(it), c.inventory.face(it), c.inventory.gear(it))
}
