package archetype

import (
	"bufio"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/world"
)

const (
	// mostBytes is how much is read of the file, which has about a million.
	mostBytes = 32 << 20
	// mostNumber bounds a field, so that products of fields cannot overflow.
	mostNumber = 1 << 24
)

// entry is one Object of the file. A large thing is several: a head, and its further parts.
type entry struct {
	object string
	fields map[string]string
}

func (e entry) number(field string) int {
	n, _ := strconv.Atoi(e.fields[field])
	return min(max(n, -mostNumber), mostNumber)
}

func (e entry) is(flag string) bool { return e.fields[flag] == "1" }

func (e entry) face() string { return e.fields["face"] }

// offset is where a part lies from its head.
func (e entry) offset() world.Pos { return world.Pos{X: e.number("x"), Y: e.number("y")} }

// Read reads the file named archetypes that a server installs.
func Read(r io.Reader) (*Table, error) {
	var (
		things  [][]entry
		current entry
		// depth is above one inside what an entry carries.
		depth int
		// more is true if the next entry is a further part, and prose inside a message.
		more, prose bool
	)
	lines := bufio.NewScanner(io.LimitReader(r, mostBytes))
	for lines.Scan() {
		key, value, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff")), " ")
		switch {
		case prose:
			prose = key != "endmsg" && key != "endlore"
		case key == "msg", key == "lore":
			prose = true
		case key == "More":
			more = len(things) > 0
		case key == "Object" && depth == 0:
			current = entry{object: value, fields: map[string]string{}}
			if !more {
				things = append(things, nil)
			}
			last := len(things) - 1
			things[last] = append(things[last], current)
			depth = 1
			more = false
		case key == "arch" && depth > 0:
			depth++
		case key == "end":
			depth = max(depth-1, 0)
		case depth == 1 && key != "":
			current.fields[key] = value
		}
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	if len(things) == 0 {
		return nil, errors.New("it holds no archetypes")
	}
	return newTable(things), nil
}
