package mud

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/adapter/mud/prose"
	"github.com/errant/errant/internal/world"
)

const (
	// mostKinds bounds the kinds of item, and of creature, that are remembered.
	mostKinds = 2000
	// portion is how much of a need one meal or draught restores.
	portion    = 60
	weaponSlot = "weapon"
)

// catalog knows the game's items. An item is named by its noun, so that an order can speak of one that has yet to be seen.
type catalog struct {
	profile *profile.Profile
	items   map[string]world.Item
	// keywords are the words that a command may know each by.
	keywords map[string][]string
	// fresh holds the entries that the rulebook has yet to be told of.
	fresh map[string]world.Item
}

func newCatalog(p *profile.Profile) *catalog {
	return &catalog{profile: p, items: map[string]world.Item{}, keywords: map[string][]string{}}
}

// meet returns the name of the item that a phrase is about. It is empty if there is none.
func (c *catalog) meet(p prose.Phrase) string {
	name, keywords := world.Line(p.Noun, 40), p.Keywords()
	if _, known := c.items[name]; len(keywords) == 0 || !known && len(c.items) >= mostKinds {
		return ""
	} else if !known {
		c.set(name, c.guess(name))
	}
	c.keywords[name] = keywords
	return name
}

// guess says what an item is for, by its noun. Nothing tells which of two is the better, so all that are worn rate alike.
func (c *catalog) guess(name string) (item world.Item) {
	switch {
	case c.profile.Has(profile.Foods, name):
		item.Restores = world.Bag{world.Food: portion}
	case c.profile.Has(profile.Drinks, name):
		item.Restores = world.Bag{world.Water: portion}
	case name != world.Key:
		item.Slot, item.Deflects = cmp.Or(c.profile.Slot(name), world.TrialSlot(name)), 1
	}
	return item
}

func (c *catalog) set(name string, item world.Item) {
	if c.fresh == nil {
		c.fresh = map[string]world.Item{}
	}
	c.items[name], c.fresh[name] = item, item
}

// wornAt files where the game says that an item is worn.
func (c *catalog) wornAt(name, place string) {
	slot := world.Slug(place, 24)
	for _, word := range world.Words(place) {
		slot = cmp.Or(c.profile.Slot(word), slot)
	}
	if item := c.items[name]; item.Slot != slot && !slices.Contains([]string{"worn", "equipped", "in_use"}, slot) {
		item.Slot, item.Deflects = slot, 1
		c.set(name, item)
	}
}

// notWorn files that an item cannot be worn after all.
func (c *catalog) notWorn(name string) {
	item := c.items[name]
	item.Slot, item.Deflects = "", 0
	c.set(name, item)
}

// retell has the next frame carry every entry again.
func (c *catalog) retell() { c.fresh = maps.Clone(c.items) }

// belongings is what the hero carries and wears.
type belongings struct {
	catalog *catalog
	// loose is what it carries, and worn what it wears. They are replaced and never changed.
	loose world.Bag
	worn  []string
	// marked is what the list of the bag shows as worn, in a game with no list for that.
	marked []string
	// assumed is what the hero has put on, in a game that shows that nowhere.
	assumed []string
}

// readInventory reports whether some lines are a list of what is carried, and takes it in if so.
func (b *belongings) readInventory(lines []string) bool {
	p := b.catalog.profile
	entries, found := listed(p, profile.Carrying, lines)
	if !found {
		return false
	}
	b.loose, b.marked = world.Bag{}, nil
	for _, entry := range entries {
		phrase := prose.ReadPhrase(entry)
		groups, _ := p.Match(profile.Worn, entry)
		switch name := b.catalog.meet(phrase); {
		case name == "":
		case groups["slot"] != "" && strings.Contains(entry, "("+groups["slot"]):
			b.marked = append(b.marked, name)
			b.catalog.wornAt(name, groups["slot"])
		default:
			b.loose.Add(name, phrase.Count)
		}
	}
	return true
}

// readEquipment is readInventory for what is worn.
func (b *belongings) readEquipment(lines []string) bool {
	p := b.catalog.profile
	_, found := listed(p, profile.Wearing, lines)
	var worn []string
	for _, line := range lines {
		groups, ok := p.Match(profile.Worn, line)
		found = found || ok
		if !ok || p.Is(profile.Nothing, groups["item"]) {
			continue
		}
		if name := b.catalog.meet(prose.ReadPhrase(groups["item"])); name != "" {
			worn = append(worn, name)
			b.catalog.wornAt(name, cmp.Or(groups["slot"], "worn"))
		}
	}
	if found {
		b.worn = worn
	}
	return found
}

// listed returns the entries after a heading, whether on its line or below it.
func listed(p *profile.Profile, heading profile.Message, lines []string) (entries []string, found bool) {
	for _, line := range lines {
		line = strings.TrimSpace(line)
		groups, isHeading := p.Match(heading, line)
		switch {
		case p.Is(profile.Nothing, line) || p.Is(profile.Nothing, groups["list"]):
			found = true
		case isHeading:
			entries, found = prose.SplitList(groups["list"]), true
		case found && !strings.HasPrefix(line, "You "):
			entries = append(entries, strings.Trim(line, "-*| "))
		}
	}
	return entries, found
}

// all is the bag as the hero knows it, which has what is worn in it too.
func (b *belongings) all() (bag world.Bag, worn []string) {
	bag, worn = world.Bag{}, slices.Clone(b.worn)
	maps.Copy(bag, b.loose)
	for _, name := range b.marked {
		if !slices.Contains(b.worn, name) {
			worn = append(worn, name)
		}
	}
	for _, name := range worn {
		bag.Add(name, 1)
	}
	for _, name := range b.assumed {
		bag[name] = max(bag[name], 1)
	}
	return bag, append(worn, b.assumed...)
}
