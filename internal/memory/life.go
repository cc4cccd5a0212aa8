package memory

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/errant/errant/internal/world"
)

// lifeNames are the usual names for hit points, likeliest first, in lower case and with only their letters.
var lifeNames = []string{world.HP, "hitpoints", "health", "healthpoints", "life", "lifepoints", "hits", "hearts", "vitality"}

// noteLife works out which stat is the hit points, while that is not known: by its name, or else by what a wound takes from.
// Before is the stats of the frame before, which may be nil.
func (k Knowledge) noteLife(before map[string]world.Stat, f world.Frame) {
	m := k.m
	if _, known := f.You.Stats[m.Life]; known {
		return
	}
	name, found := lifeByName(f.You.Stats)
	if !found {
		name, found = lifeByWound(before, f)
	}
	if found && name != m.Life {
		m.Life = name
		m.Book = world.NewBook(k.restoringHP(m.Book.Rulebook), m.Book.Kinds)
	}
}

func lifeByName(stats map[string]world.Stat) (name string, found bool) {
	letters := func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}
	if _, has := stats[world.HP]; has {
		return world.HP, true
	}
	best := len(lifeNames)
	for _, stat := range world.Sorted(stats) {
		if i := slices.Index(lifeNames, strings.Map(letters, stat)); i >= 0 && i < best {
			name, best = stat, i
		}
	}
	return name, best < len(lifeNames)
}

// lifeByWound returns the one stat that has fallen by just as much as the frame's wounds.
func lifeByWound(before map[string]world.Stat, f world.Frame) (name string, found bool) {
	harm := 0
	for _, e := range f.Events {
		if e.Kind == world.EventHurt {
			harm += e.Amount
		}
	}
	fallen := slices.DeleteFunc(world.Sorted(f.You.Stats), func(stat string) bool { return before[stat].Now-f.You.Stats[stat].Now != harm })
	if harm <= 0 || len(fallen) != 1 {
		return "", false
	}
	return fallen[0], true
}

// restoringHP returns rules in which whatever restores the server's name for hit points restores world.HP.
func (k Knowledge) restoringHP(rules world.Rulebook) world.Rulebook {
	rules.Tiles, rules.Items = maps.Clone(rules.Tiles), maps.Clone(rules.Items)
	for name, tile := range rules.Tiles {
		tile.Restores = asHP(tile.Restores, k.m.Life)
		rules.Tiles[name] = tile
	}
	for name, item := range rules.Items {
		item.Restores = asHP(item.Restores, k.m.Life)
		rules.Items[name] = item
	}
	rules.Creatures = maps.Clone(rules.Creatures)
	for name, creature := range rules.Creatures {
		creature.Restores = asHP(creature.Restores, k.m.Life)
		rules.Creatures[name] = creature
	}
	return rules
}

// asHP returns stats with the one called life renamed to world.HP. It does not change stats.
func asHP[M ~map[string]V, V any](stats M, life string) M {
	value, has := stats[life]
	if !has || life == "" || life == world.HP {
		return stats
	}
	stats = maps.Clone(stats)
	delete(stats, life)
	stats[world.HP] = value
	return stats
}
