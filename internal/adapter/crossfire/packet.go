package crossfire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

// The packets that a server sends, as far as a hero needs them.
type (
	version     struct{}
	setup       struct{ options []string }
	failure     struct{ command, text string }
	characters  struct{ names []string }
	joined      struct{}
	goodbye     struct{}
	ticked      struct{}
	newMap      struct{}
	completed   struct{ number uint16 }
	self        struct{ tag uint32 }
	stats       map[byte]int64
	itemsGone   struct{ tags []uint32 }
	placeEmpty  struct{ location uint32 }
	itemsPlaced []item

	faceName struct {
		face uint16
		name string
	}
	faceImage struct {
		face uint16
		png  []byte
	}
	animation struct{ id, first uint16 }
	// text is a line for the player, with its type and subtype.
	text struct {
		kind, sub int
		words     string
	}
	// itemChanged has the fields of item that its mask names.
	itemChanged struct {
		mask byte
		item
	}
	// mapUpdate is scrolls and changes, in order.
	mapUpdate []cellUpdate
)

type item struct {
	tag, location, flags uint32
	grams, count         int
	face, sort           uint16
	name                 string
}

// cellUpdate is a scroll by at, the clearing of a cell, its darkness, or a face for one of its layers.
type cellUpdate struct {
	at   world.Pos
	what int
	face uint16
}

// What a cellUpdate is, if it is not for a layer, which count from zero.
const (
	scrolled = -1 - iota
	cleared
	darkened
)

const (
	layers = 10
	// animated marks a face that is an animation's id.
	animated, animationID = 0x8000, 0x1fff
)

// The bits of an itemChanged's mask, in the order of their fields.
const (
	newLocation = 1 << iota
	newFlags
	newWeight
	newFace
	newName
	newAnimation
	newSpeed
	newCount
)

// readPacket returns one packet's bytes. Its length has 16 bits, so that bounds it.
func readPacket(r io.Reader) ([]byte, error) {
	var size [2]byte
	if _, err := io.ReadFull(r, size[:]); err != nil {
		return nil, err
	}
	data := make([]byte, binary.BigEndian.Uint16(size[:]))
	_, err := io.ReadFull(r, data)
	return data, err
}

func framed(packet string) []byte {
	return append(binary.BigEndian.AppendUint16(nil, uint16(len(packet))), packet...)
}

// counted puts a length before a text of at most 255 bytes.
func counted(s string) string { return string([]byte{byte(len(s))}) + s }

// cursor reads fields. Past the end it gives zeros, and remembers that it was short.
type cursor struct {
	data  []byte
	short bool
}

func (c *cursor) bytes(n int) []byte {
	if n > len(c.data) {
		c.data, c.short = nil, true
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

func (c *cursor) number(size int) (n uint64) {
	for _, b := range c.bytes(size) {
		n = n<<8 | uint64(b)
	}
	return n
}

func (c *cursor) u8() byte        { return byte(c.number(1)) }
func (c *cursor) u16() uint16     { return uint16(c.number(2)) }
func (c *cursor) u32() uint32     { return uint32(c.number(4)) }
func (c *cursor) counted() []byte { return c.bytes(int(c.u8())) }
func (c *cursor) more() bool      { return len(c.data) > 0 }

// parse reads a packet. It is nil for one that a hero has no use for. Its error wraps worldparse.ErrBadLine.
func parse(data []byte) (packet any, err error) {
	command, payload, _ := bytes.Cut(data, []byte(" "))
	c := &cursor{data: payload}
	packet, err = c.packet(string(command))
	if err == nil && c.short {
		err = errors.New("it is cut short")
	}
	if err != nil {
		return nil, fmt.Errorf("%w: a %.20q packet: %w", worldparse.ErrBadLine, command, err)
	}
	return packet, nil
}

func (c *cursor) packet(command string) (any, error) {
	switch command {
	case "version":
		return version{}, nil
	case "setup":
		return setup{strings.Fields(string(c.data))}, nil
	case "failure":
		about, words, _ := strings.Cut(string(c.data), " ")
		return failure{about, words}, nil
	case "accountplayers":
		return c.characters(), nil
	case "addme_success":
		return joined{}, nil
	case "goodbye":
		return goodbye{}, nil
	case "tick":
		return ticked{}, nil
	case "newmap":
		return newMap{}, nil
	case "map2":
		return c.mapUpdate(), nil
	case "comc":
		return completed{c.u16()}, nil
	case "player":
		return self{c.u32()}, nil
	case "stats":
		return c.stats(), nil
	case "face2":
		face := c.u16()
		c.bytes(5)
		return faceName{face, string(c.data)}, nil
	case "image2":
		face := c.u32()
		c.u8()
		return faceImage{uint16(face), c.bytes(int(min(c.u32(), 1<<16)))}, nil
	case "anim":
		id := c.u16()
		c.u16()
		return animation{id, c.u16()}, nil
	case "drawextinfo":
		return c.text()
	}
	return c.itemPacket(command)
}

func (c *cursor) itemPacket(command string) (any, error) {
	switch command {
	case "item2":
		var all itemsPlaced
		for location := c.u32(); c.more(); {
			it := c.item(c.u32(), ^byte(newLocation))
			it.location, it.sort = location, c.u16()
			all = append(all, it)
		}
		return all, nil
	case "upditem":
		mask := c.u8()
		return itemChanged{mask, c.item(c.u32(), mask)}, nil
	case "delitem":
		var gone itemsGone
		for c.more() {
			gone.tags = append(gone.tags, c.u32())
		}
		return gone, nil
	case "delinv":
		location, err := strconv.ParseUint(string(c.data), 10, 32)
		return placeEmpty{uint32(location)}, errors.Unwrap(err)
	}
	return nil, nil
}

func (c *cursor) item(tag uint32, mask byte) item {
	it := item{tag: tag}
	field := func(bit byte, size int) uint64 {
		if mask&bit == 0 {
			return 0
		}
		return c.number(size)
	}
	it.location, it.flags = uint32(field(newLocation, 4)), uint32(field(newFlags, 4))
	it.grams, it.face = int(int32(field(newWeight, 4))), uint16(field(newFace, 4))
	if mask&newName != 0 {
		it.name, _, _ = strings.Cut(string(c.counted()), "\x00")
	}
	field(newAnimation, 2)
	field(newSpeed, 1)
	it.count = int(min(max(field(newCount, 4), 1), 1<<24))
	return it
}

func (c *cursor) characters() (list characters) {
	const nameField = 1
	for c.u8(); c.more(); {
		if field := c.counted(); len(field) > 0 && field[0] == nameField {
			list.names = append(list.names, string(field[1:]))
		}
	}
	return list
}

func (c *cursor) text() (text, error) {
	fields := strings.SplitN(string(c.data), " ", 4)
	if len(fields) < 3 {
		return text{}, errors.New("it has no type")
	}
	kind, errKind := strconv.Atoi(fields[1])
	sub, errSub := strconv.Atoi(fields[2])
	return text{kind, sub, strings.Join(fields[3:], "")}, errors.Join(errors.Unwrap(errKind), errors.Unwrap(errSub))
}

// The stats that a hero reads.
const (
	statHP, statMostHP                = 1, 2
	statLevel, statArmour, statDamage = 12, 14, 15
	statFood, statBlows, statExp      = 18, 19, 28
)

func (c *cursor) stats() stats {
	all := stats{}
	for c.more() {
		switch id := c.u8(); {
		case id == 20 || id == 21:
			c.counted()
		case id >= 140:
			c.bytes(9) // a skill's level and experience
		case id == statExp:
			all[id] = int64(c.number(8))
		case id == 11 || id == 17 || id == statBlows || id == 26 || id >= 29 && id <= 31:
			all[id] = int64(int32(c.u32()))
		default:
			all[id] = int64(int16(c.u16()))
		}
	}
	return all
}

func (c *cursor) mapUpdate() (all mapUpdate) {
	const offset, end, longer, firstLayer = 15, 255, 7, 16
	for c.more() {
		v := c.u16()
		at := world.Pos{X: int(v>>10) - offset, Y: int(v>>4&63) - offset}
		if v&15 == 1 {
			all = append(all, cellUpdate{at: at, what: scrolled})
			continue
		}
		for head := c.u8(); head != end && !c.short; head = c.u8() {
			size, kind := int(head>>5), int(head&31)
			if size == longer {
				size += int(c.u8())
			}
			switch body := (cursor{data: c.bytes(size)}); {
			case kind == 0:
				all = append(all, cellUpdate{at: at, what: cleared})
			case kind == 1:
				all = append(all, cellUpdate{at, darkened, uint16(255 - body.u8())})
			case kind >= firstLayer && kind < firstLayer+layers:
				all = append(all, cellUpdate{at, kind - firstLayer, body.u16()})
			}
		}
	}
	return all
}
