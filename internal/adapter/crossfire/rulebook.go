package crossfire

import (
	"cmp"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/errant/errant/internal/adapter/crossfire/archetype"
	"github.com/errant/errant/internal/adapter/crossfire/atlas"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

const (
	about = "Crossfire, a multiplayer dungeon game. The town's buildings hold shops, people and monsters. " +
		"Slay monsters for experience, sell their loot, and buy food."
	// A tile's glyph is a code point of a private plane. Past mostTiles, new ones are plain wall or ground.
	firstGlyph, mostTiles             = 0xf0000, 8000
	voidGlyph, openGlyph, unseenGlyph = '#', '.', ' '
	// tileNameLength is the most characters of a label that go into a tile's name.
	tileNameLength = 30
	// mostKinds bounds the items and the creatures, and mostSprites the pictures.
	mostKinds, mostSprites = 2000, 8000
	// healTicks is about how long a new character takes to regain a hit point.
	healTicks = 12
	// beginnersAim is a new character's weapon class, and meanRoll the share of its damage that a creature's blow does.
	beginnersAim, meanRoll = 19, 0.6
)

// baseRulebook is the rulebook of the welcome. The rest comes with the frames.
func baseRulebook() world.Rulebook {
	return world.Rulebook{
		About: about, Diagonal: true, Indoors: true, Queues: true, Heals: healTicks, Milestones: milestoneList,
		Acts: []world.Do{world.DoEquip},
		Tiles: map[string]world.Tile{
			"nothing": {Glyph: string(voidGlyph), Color: "#14111e"},
			"ground":  {Glyph: string(openGlyph), Walk: true},
			"way_out": {Glyph: ">", Walk: true, Fixture: world.Exit},
		},
	}
}

// rulebook makes entries for what is met, and collects those that the hero has yet to be sent. It outlives a connection.
type rulebook struct {
	glyphs    map[string]rune
	nextGlyph rune
	creatures map[string]bool
	items     map[string]bool
	sprites   map[string]bool
	fresh     *world.Rulebook
}

func newRulebook() *rulebook {
	return &rulebook{
		glyphs:    map[string]rune{},
		nextGlyph: firstGlyph,
		creatures: map[string]bool{},
		items:     map[string]bool{},
		sprites:   map[string]bool{},
	}
}

// recall takes up the glyphs and pictures of an earlier run.
func (r *rulebook) recall(stored world.Rulebook) {
	for name, t := range stored.Tiles {
		glyph, _ := utf8.DecodeRuneInString(t.Glyph)
		r.glyphs[name] = glyph
		r.nextGlyph = max(r.nextGlyph, glyph+1)
	}
	for name := range stored.Sprites {
		r.sprites[name] = true
	}
}

// unsent is where a new entry goes.
func (r *rulebook) unsent() *world.Rulebook {
	if r.fresh == nil {
		r.fresh = &world.Rulebook{
			Tiles: map[string]world.Tile{}, Items: map[string]world.Item{}, Creatures: map[string]world.Creature{}, Sprites: map[string][]byte{},
		}
	}
	return r.fresh
}

// drain returns what is new, or nil.
func (r *rulebook) drain() *world.Rulebook {
	fresh := r.fresh
	r.fresh = nil
	return fresh
}

// tile returns the glyph of a tile, which needs no glyph of its own yet.
func (r *rulebook) tile(t world.Tile) rune {
	name := tileName(t)
	if glyph, known := r.glyphs[name]; known {
		return glyph
	}
	if len(r.glyphs) >= mostTiles {
		if t.Walk {
			return openGlyph
		}
		return voidGlyph
	}
	glyph := r.nextGlyph
	r.nextGlyph++
	r.glyphs[name] = glyph
	t.Glyph = string(glyph)
	r.unsent().Tiles[name] = t
	return glyph
}

// tileName is the label and a hash of all the rest, so that a tile has the same name in every run.
func tileName(t world.Tile) string {
	traits := append([]string{t.Label, string(t.Fixture), fmt.Sprint(t.Walk)}, t.Look...)
	return fmt.Sprintf("%s_%08x", cmp.Or(world.Slug(t.Label, tileNameLength), "tile"), uint32(atlas.LookOf(traits, t.Part)))
}

// item enters what has a face under a name, and returns the name.
func (r *rulebook) item(name string, f *sight.Face, gear archetype.Gear) string {
	if !r.items[name] && len(r.items) < mostKinds {
		entry := world.Item{Value: float64(f.Value), Look: f.Sprite, Slot: gear.Slot, Damage: gear.Damage, Deflects: gear.Armour}
		if f.Food > 0 {
			entry.Restores = world.Bag{foodStat: f.Food}
		}
		r.items[name] = true
		r.unsent().Items[name] = entry
	}
	return name
}

// creature returns the kind of a creature, for a hero with some armour class.
func (r *rulebook) creature(n *archetype.Nature, hostile bool, armour int) string {
	name := n.Kind()
	switch name {
	case world.KindHero, world.KindPile, world.KindCorpse, world.KindGoods:
		name += "_creature"
	}
	// One picture can be a monster in one place and a neighbour in another.
	switch {
	case hostile && !n.Monstrous():
		name = "angry_" + name
	case !hostile && n.Monstrous():
		name = "tame_" + name
	}
	if !r.creatures[name] && len(r.creatures) < mostKinds {
		entry := world.Creature{Talks: n.Folk}
		if hostile {
			entry = foeEntry(n, armour)
		}
		r.creatures[name] = true
		r.unsent().Creatures[name] = entry
	}
	return name
}

// foeEntry describes a foe as if every blow landed. The hero's misses
// become more hit points, and the foe's misses a slower pace, in thousandths.
func foeEntry(n *archetype.Nature, armour int) world.Creature {
	return world.Creature{
		Hostile: true,
		Score:   n.Exp,
		Damage:  max(n.Damage, 1),
		HP:      int(float64(n.HP) / hitChance(beginnersAim, n.Armour)),
		Pace:    max(math.Round(1000*n.Menace*meanRoll*hitChance(n.Aim, armour))/1000, 0.001),
	}
}

// hitChance is how likely a blow is to land, by the game's roll of a d20. A 20 always does.
func hitChance(aim, armour int) float64 {
	const sides = 20
	return min(max(float64(sides+1-aim+armour)/sides, 1.0/sides), 1)
}

func (r *rulebook) hasSprite(name string) bool { return r.sprites[name] }

func (r *rulebook) addSprite(name string, png []byte) {
	if !r.sprites[name] && len(r.sprites) < mostSprites {
		r.sprites[name] = true
		r.unsent().Sprites[name] = png
	}
}
