package crossfire

import (
	"cmp"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/errant/errant/internal/world"
)

const (
	about = "Crossfire, a multiplayer dungeon game. The town's buildings hold shops, people and monsters. " +
		"Slay monsters for experience, sell their loot, and buy food."
	// A tile's glyph is a code point of a private plane. Past mostTiles, new ones are plain wall or ground.
	firstGlyph, mostTiles = 0xf0000, 8000
	voidGlyph, openGlyph  = '#', '.'
	// mostKinds bounds the items and the creatures, and mostSprites the pictures.
	mostKinds, mostSprites = 2000, 8000
	// healTicks is about how long a new character takes to regain a hit point.
	healTicks = 12
)

// rulebook makes entries for what is met, and collects those that the hero has yet to be sent.
type rulebook struct {
	glyphs    map[string]rune
	nextGlyph rune
	creatures map[string]bool
	items     map[string]bool
	sprites   map[string]bool
	fresh     *world.Rulebook
}

func newRulebook() *rulebook {
	return &rulebook{map[string]rune{}, firstGlyph, map[string]bool{}, map[string]bool{}, map[string]bool{}, nil}
}

func baseRules() world.Rulebook {
	return world.Rulebook{
		About: about, Diagonal: true, Indoors: true, Heals: healTicks, Milestones: milestones,
		Tiles: map[string]world.Tile{
			"nothing": {Glyph: string(voidGlyph), Color: "#14111e"},
			"ground":  {Glyph: string(openGlyph), Walk: true},
			"way_out": {Glyph: ">", Walk: true, Fixture: world.Exit},
		},
	}
}

// recall takes up the glyphs and pictures of an earlier run.
func (r *rulebook) recall(rules world.Rulebook) {
	for name, t := range rules.Tiles {
		glyph, _ := utf8.DecodeRuneInString(t.Glyph)
		r.glyphs[name], r.nextGlyph = glyph, max(r.nextGlyph, glyph+1)
	}
	for name := range rules.Sprites {
		r.sprites[name] = true
	}
}

func (r *rulebook) more() *world.Rulebook {
	if r.fresh == nil {
		r.fresh = &world.Rulebook{
			Tiles: map[string]world.Tile{}, Items: map[string]world.Item{}, Creatures: map[string]world.Creature{}, Sprites: map[string][]byte{},
		}
	}
	return r.fresh
}

// drain returns what is new, or nil.
func (r *rulebook) drain() (fresh *world.Rulebook) {
	fresh, r.fresh = r.fresh, nil
	return fresh
}

// tile returns the glyph of a tile, which needs no glyph of its own yet.
func (r *rulebook) tile(t world.Tile) rune {
	name := fmt.Sprintf("%s_%08x", cmp.Or(world.Slug(t.Label, 30), "tile"), uint32(lookOf(append([]string{t.Label, string(t.Fixture), fmt.Sprint(t.Walk)}, t.Look...), t.Part)))
	switch _, known := r.glyphs[name]; {
	case known:
	case len(r.glyphs) < mostTiles:
		t.Glyph, r.glyphs[name] = string(r.nextGlyph), r.nextGlyph
		r.more().Tiles[name] = t
		r.nextGlyph++
	case t.Walk:
		return openGlyph
	default:
		return voidGlyph
	}
	return r.glyphs[name]
}

func kindName(f *face) string { return cmp.Or(world.Slug(f.nature.name, 28), "thing") }

// item returns the name of what has a face.
func (r *rulebook) item(f *face) string {
	name := kindName(f)
	if !r.items[name] && len(r.items) < mostKinds {
		entry := world.Item{Value: float64(f.value), Look: f.name}
		if f.food > 0 {
			entry.Restores = world.Bag{foodStat: f.food}
		}
		r.items[name], r.more().Items[name] = true, entry
	}
	return name
}

// chance is how likely a blow is to land, by the game's roll of a d20.
func chance(aim, armour int) float64 { return min(max(float64(21-aim+armour)/20, 0.05), 1) }

// creature returns the kind of what has a face, for a hero with some armour class.
func (r *rulebook) creature(f *face, hostile bool, armour int) string {
	const beginnersAim, meanRoll = 19, 0.6
	name, entry := kindName(f), world.Creature{Talks: f.folk}
	if name == world.KindHero || name == world.KindPile || name == world.KindCorpse || name == world.KindGoods {
		name += "_creature"
	}
	if hostile {
		entry = world.Creature{
			Hostile: true, Score: f.exp, Damage: max(f.damage, 1), HP: int(float64(f.hp) / chance(beginnersAim, f.armour)),
			Pace: max(math.Round(1000*f.menace*meanRoll*chance(f.aim, armour))/1000, 0.001),
		}
	}
	// One picture can be a monster in one place and a neighbour in another.
	if usual := !f.peaceable && !f.folk; hostile && !usual {
		name = "angry_" + name
	} else if usual && !hostile {
		name = "tame_" + name
	}
	if !r.creatures[name] && len(r.creatures) < mostKinds {
		r.creatures[name], r.more().Creatures[name] = true, entry
	}
	return name
}

func (r *rulebook) sprite(name string, png []byte) {
	if !r.sprites[name] && len(r.sprites) < mostSprites {
		r.sprites[name], r.more().Sprites[name] = true, png
	}
}
