package packet

import (
	"bufio"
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

// A packet is its length, in headerSize bytes, and then fewer than sizeLimit more.
const (
	headerSize = 2
	sizeLimit  = 1 << 16
)

// NewReader returns a reader whose buffer holds any packet.
func NewReader(r io.Reader) *bufio.Reader { return bufio.NewReaderSize(r, sizeLimit) }

// Foreign reports whether what comes next is something other than Crossfire's greeting. It consumes nothing.
func Foreign(r *bufio.Reader) bool {
	const greeting = "version"
	head, _ := r.Peek(headerSize + len(greeting))
	return len(head) > headerSize && !bytes.HasPrefix([]byte(greeting), head[headerSize:])
}

// Read returns the bytes of one packet.
func Read(r io.Reader) ([]byte, error) {
	var size [headerSize]byte
	if _, err := io.ReadFull(r, size[:]); err != nil {
		return nil, err
	}
	data := make([]byte, binary.BigEndian.Uint16(size[:]))
	_, err := io.ReadFull(r, data)
	return data, err
}

// Parse returns one of this package's packets, or nil for one that a hero has
// no use for. Its error wraps worldparse.ErrBadLine.
func Parse(data []byte) (any, error) {
	command, payload, _ := bytes.Cut(data, []byte(" "))
	c := &cursor{data: payload}
	p, err := parsePayload(string(command), c)
	if err == nil && c.short {
		err = errors.New("it is cut short")
	}
	if err != nil {
		return nil, fmt.Errorf("%w: a %.20q packet: %w", worldparse.ErrBadLine, command, err)
	}
	return p, nil
}

func parsePayload(command string, c *cursor) (any, error) {
	switch command {
	case "version":
		return Version{}, nil
	case "setup":
		return parseSetup(c), nil
	case "failure":
		about, words, _ := strings.Cut(c.rest(), " ")
		return Failure{Command: about, Text: words}, nil
	case "accountplayers":
		return parseCharacters(c), nil
	case "addme_success":
		return Joined{}, nil
	case "goodbye":
		return Goodbye{}, nil
	case "tick":
		return Tick{}, nil
	case "newmap":
		return NewMap{}, nil
	case "map2":
		return parseMapUpdate(c), nil
	case "comc":
		return Completed{Number: c.u16()}, nil
	case "player":
		return Player{Tag: c.u32()}, nil
	case "stats":
		return parseStats(c), nil
	case "face2":
		face := c.u16()
		c.bytes(5) // its set and its checksum
		return FaceName{Face: face, Name: c.rest()}, nil
	case "image2":
		face := c.u32()
		c.u8() // its set
		size := min(c.u32(), sizeLimit)
		return FaceImage{Face: uint16(face), PNG: c.bytes(int(size))}, nil
	case "anim":
		id := c.u16()
		c.u16() // its flags
		return Animation{ID: id, First: c.u16()}, nil
	case "drawextinfo":
		return parseText(c)
	case "item2":
		return parseItemsPlaced(c), nil
	case "upditem":
		return parseItemChanged(c), nil
	case "delitem":
		return parseItemsGone(c), nil
	case "delinv":
		location, err := strconv.ParseUint(c.rest(), 10, 32)
		return Emptied{Location: uint32(location)}, errors.Unwrap(err)
	}
	return nil, nil
}

func parseSetup(c *cursor) Setup {
	answers := Setup{}
	words := strings.Fields(c.rest())
	for i := 1; i < len(words); i += 2 {
		answers[words[i-1]] = words[i]
	}
	return answers
}

func parseCharacters(c *cursor) Characters {
	const nameField = 1
	var names Characters
	c.u8() // how many there are
	for c.more() {
		if field := c.counted(); len(field) > 0 && field[0] == nameField {
			names = append(names, string(field[1:]))
		}
	}
	return names
}

// parseText reads a colour, a type, a subtype and the words.
func parseText(c *cursor) (Text, error) {
	fields := strings.SplitN(c.rest(), " ", 4)
	if len(fields) < 3 {
		return Text{}, errors.New("it has no type")
	}
	typ, errType := strconv.Atoi(fields[1])
	subtype, errSubtype := strconv.Atoi(fields[2])
	text := Text{Type: typ, Subtype: subtype, Words: strings.Join(fields[3:], "")}
	return text, errors.Join(errors.Unwrap(errType), errors.Unwrap(errSubtype))
}

// The stats that a hero does not read, and that are not two bytes long.
const (
	statShortExp    Stat = 11
	statRange       Stat = 20
	statTitle       Stat = 21
	statWeightLimit Stat = 26
	statAttuned     Stat = 29
	statRepelled    Stat = 30
	statDenied      Stat = 31
	statFirstSkill  Stat = 140
)

func parseStats(c *cursor) Stats {
	all := Stats{}
	for c.more() {
		id := Stat(c.u8())
		if id >= statFirstSkill {
			c.bytes(9) // its level and its experience
			continue
		}
		switch id {
		case statRange, statTitle:
			c.counted()
		case StatExp:
			all[id] = int64(c.number(8))
		case statShortExp, StatSpeed, StatBlows, statWeightLimit, statAttuned, statRepelled, statDenied:
			all[id] = int64(int32(c.u32()))
		default:
			all[id] = int64(int16(c.u16()))
		}
	}
	return all
}

// parseMapUpdate reads entries that begin with six bits of x, six of y, and
// four that tell a scroll from a cell.
func parseMapUpdate(c *cursor) MapUpdate {
	const bias, scroll = 15, 1
	var all MapUpdate
	for c.more() {
		v := c.u16()
		at := world.Pos{X: int(v>>10) - bias, Y: int(v>>4&63) - bias}
		if v&15 == scroll {
			all = append(all, MapChange{Op: Scroll, By: at})
		} else {
			all = appendCell(all, c, at)
		}
	}
	return all
}

// appendCell reads the changes to one cell. Each begins with three bits of size and five of kind.
func appendCell(all MapUpdate, c *cursor, at world.Pos) MapUpdate {
	const (
		end, longer, fullLight                  = 255, 7, 255
		kindClear, kindDarkness, kindFirstLayer = 0, 1, 16
	)
	for {
		head := c.u8()
		if head == end || c.short {
			return all
		}
		size, kind := int(head>>5), int(head&31)
		if size == longer {
			size += int(c.u8())
		}
		body := cursor{data: c.bytes(size)}
		switch {
		case kind == kindClear:
			all = append(all, MapChange{Op: Clear, At: at})
		case kind == kindDarkness:
			all = append(all, MapChange{Op: Shade, At: at, Dark: body.u8() < fullLight})
		case kind >= kindFirstLayer && kind < kindFirstLayer+Layers:
			all = append(all, MapChange{Op: Draw, At: at, Layer: kind - kindFirstLayer, Face: body.u16()})
		}
	}
}
