package recall

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/world"
)

// mostListed keeps a list short enough to say.
const mostListed = 10

// list gives "a, b and c", and counts what is past the most.
func list(parts []string, most int) string {
	if len(parts) > most {
		parts = append(slices.Clone(parts[:most]), strconv.Itoa(len(parts)-most)+" more")
	}
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return strings.Join(parts, "")
}

// items lists a bag, with what it has most of first.
func items(b world.Bag) string {
	names := b.Names()
	if len(names) == 0 {
		return "nothing"
	}
	slices.SortStableFunc(names, func(x, y string) int { return b[y] - b[x] })
	for i, name := range names {
		names[i] = amount(b[name], name)
	}
	return list(names, mostListed)
}

func amount(n int, item string) string { return strconv.Itoa(n) + " " + world.Spaced(item) }

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return amount(n, noun)
}

// sentence formats words that may already end in a full stop.
func sentence(format string, args ...any) string {
	text := fmt.Sprintf(format, args...)
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "!") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}

// join puts together the sentences that are not empty.
func join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " ")
}

func (q *query) ago(tick int) string {
	if tick >= q.Now {
		return "just now"
	}
	return plural(q.Now-tick, "tick") + " ago"
}

// at gives a place as "at 4,2, 6 steps north-east", or with its map if the hero is on another.
func (q *query) at(p world.Place) string {
	switch {
	case q.Book.Rooms && p.Area == q.You.Area:
		return "here, in " + q.mapName(p.Area)
	case q.Book.Rooms:
		return "in " + q.mapName(p.Area)
	case p.Area != q.You.Area:
		return fmt.Sprintf("at %v in %s", p.At, q.mapName(p.Area))
	case p.At == q.You.At:
		return fmt.Sprintf("at %v, where I stand", p.At)
	}
	return fmt.Sprintf("at %v, %s %s", p.At, plural(q.Dist(p.At), "step"), q.Book.Wrap.Delta(q.You.At, p.At).Way())
}

func (q *query) mapName(id string) string {
	if r := q.Rooms.Get(id); r != nil && r.Title != "" {
		return r.Title
	}
	return cmp.Or(world.Spaced(q.Atlas().AreaName(id)), id)
}
