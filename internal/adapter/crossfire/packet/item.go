package packet

import "strings"

// The packets about items. The server knows each item by a tag.
type (
	// Player gives the hero's own tag, which is the location of what it carries.
	Player struct{ Tag uint32 }
	// ItemsPlaced is items that are new, or are sent anew.
	ItemsPlaced []Item
	// ItemsGone is the tags of items that have left the bag or the ground.
	ItemsGone []uint32
	// Emptied says that a location holds nothing.
	Emptied struct{ Location uint32 }
	// ItemChanged has new values for some fields of the item with a tag.
	ItemChanged struct {
		Tag    uint32
		fields byte
		values Item
	}
)

// Item is a stack of like things. Grams is the weight of one of them.
type Item struct {
	Tag, Location, Flags uint32
	Grams, Count         int
	Face, Sort           uint16
	Name                 string
}

// Ground is the location of what lies under the hero.
const Ground = 0

// An item's flags.
const (
	FlagApplied = 0xf
	FlagUnpaid  = 0x200
	FlagCursed  = 0x1800
	FlagFixed   = 0x4000
	FlagLocked  = 0x8000
)

// An item's sort, which the server gives for clients to list things by.
const (
	SortMoney = 2001
	SortExit  = 25012
)

// Has reports whether the item has any of the flags.
func (it Item) Has(flags uint32) bool { return it.Flags&flags != 0 }

// The bits that say which fields of an item are sent, in the order of those fields.
const (
	fieldLocation = 1 << iota
	fieldFlags
	fieldWeight
	fieldFace
	fieldName
	fieldAnimation
	fieldSpeed
	fieldCount
)

// mostCount bounds a stack, so that its weight and its value cannot overflow.
const mostCount = 1 << 24

// Apply gives an item the new values.
func (p ItemChanged) Apply(it *Item) {
	if p.fields&fieldLocation != 0 {
		it.Location = p.values.Location
	}
	if p.fields&fieldFlags != 0 {
		it.Flags = p.values.Flags
	}
	if p.fields&fieldWeight != 0 {
		it.Grams = p.values.Grams
	}
	if p.fields&fieldFace != 0 {
		it.Face = p.values.Face
	}
	if p.fields&fieldName != 0 {
		it.Name = p.values.Name
	}
	if p.fields&fieldCount != 0 {
		it.Count = p.values.Count
	}
}

func parseItemsPlaced(c *cursor) ItemsPlaced {
	var all ItemsPlaced
	location := c.u32()
	for c.more() {
		it := parseItem(c, ^byte(fieldLocation))
		it.Location = location
		it.Sort = c.u16()
		all = append(all, it)
	}
	return all
}

func parseItemChanged(c *cursor) ItemChanged {
	fields := c.u8()
	values := parseItem(c, fields)
	return ItemChanged{Tag: values.Tag, fields: fields, values: values}
}

func parseItemsGone(c *cursor) ItemsGone {
	var tags ItemsGone
	for c.more() {
		tags = append(tags, c.u32())
	}
	return tags
}

// parseItem reads a tag, and then the given fields.
func parseItem(c *cursor, fields byte) Item {
	field := func(bit byte, size int) uint64 {
		if fields&bit == 0 {
			return 0
		}
		return c.number(size)
	}
	it := Item{Tag: c.u32()}
	it.Location = uint32(field(fieldLocation, 4))
	it.Flags = uint32(field(fieldFlags, 4))
	it.Grams = int(int32(field(fieldWeight, 4)))
	it.Face = uint16(field(fieldFace, 4))
	if fields&fieldName != 0 {
		it.Name, _, _ = strings.Cut(string(c.counted()), "\x00") // The plural follows.
	}
	field(fieldAnimation, 2)
	field(fieldSpeed, 1)
	it.Count = int(min(max(field(fieldCount, 4), 1), mostCount))
	return it
}
