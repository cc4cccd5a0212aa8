package orders

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

var (
	// placeOrder is an order that takes a place, up to the next mark that parts orders.
	placeOrder = regexp.MustCompile(`(?i)"[^"]*"|\b(go|goto|walk|return|stay|avoid|guard)(\s*:\s*|\s+(?:(?:back\s+)?to\s+|in\s+|at\s+)?)([^,;"“\n]+)`)
	// afterTitle is what may follow a title in the same order, or begin the next.
	afterTitle = regexp.MustCompile(`(?i)\s+(?:then|and|until|when|whenever|if|for|\d+)\b|[.!]?\s*$`)
)

// ParseForRooms is Parse for a game of rooms that has yet to be entered.
func ParseForRooms(text string) (List, error) { return Parse(Reader{}.quoteTitles(text)) }

// quoteTitles puts quotes around each place of several words, since a room's title may have any of the words that end a name.
// The title is the longest that is known, or else all up to the first word that could begin something else.
func (r Reader) quoteTitles(text string) string {
	m := placeOrder.FindStringSubmatchIndex(text)
	if m == nil {
		return text
	}
	if m[2] < 0 {
		return text[:m[1]] + r.quoteTitles(text[m[1]:])
	}
	start, rest := m[6], text[m[6]:m[7]]
	ends := afterTitle.FindAllStringIndex(rest, -1)
	end, known := ends[0][0], false
	for _, at := range ends {
		if r.Env == nil {
			break
		}
		if _, ok := r.Env.Nav.MapNamed(rest[:at[0]]); ok {
			end, known = at[0], true
		}
	}
	title := rest[:end]
	if words := world.Words(title); len(words) < 2 || !known && (r.Wary || slices.Contains([]string{"within", "near", "away", "north", "south", "east", "west"}, words[0]) && !strings.Contains(text[m[4]:m[5]], ":")) {
		return text[:start] + r.quoteTitles(text[start:])
	}
	return text[:m[3]] + ":" + strconv.Quote(memory.RoomName(title)) + r.quoteTitles(text[start+end:])
}

// nameAmongRooms settles a name that is not known as it stands, in a game of rooms. There a room goes by its title, and an item or a creature by its noun.
func (r Reader) nameAmongRooms(verb world.Verb, kind skill.Target, typed string, names []string) (string, bool) {
	m, words := r.Env.Mem, world.Words(typed)
	switch {
	case !m.Book.Rooms || len(words) == 0:
		return "", false
	case kind == skill.Place && lower(typed) == here && m.Here() != nil:
		return m.Here().Exact(), true
	case kind == skill.Place:
		// One that is not known may turn out to be a room or a player, in any letter case.
		_, known := r.Env.Nav.MapNamed(typed)
		person := slices.ContainsFunc([]string{speaker, r.Speaker, r.Self}, func(name string) bool { return strings.EqualFold(name, typed) })
		return memory.RoomName(typed), known || !r.Wary && !person && (len(words) > 1 || verb == world.Go && !mistyped(typed, names))
	case len(words) == 1 || kind != skill.Item && kind != skill.Creature && kind != skill.Somebody:
		return "", false
	}
	for _, word := range slices.Backward(words) {
		if name, ok := match(word, names); ok {
			return name, true
		}
	}
	return words[len(words)-1], !r.Wary
}

// singular takes the plural ending off a creature or a number of items that the hero has yet to meet, since a game of rooms will name one.
func (r Reader) singular(o *Order, kind skill.Target) {
	book := r.Env.Mem.Book
	_, met := book.Creatures[o.Target]
	if !book.Rooms || met || book.IsItem(o.Target) || kind != skill.Creature && (kind != skill.Item || o.Count < 2) {
		return
	}
	for _, ending := range [...][2]string{{"ss", "ss"}, {"us", "us"}, {"lves", "lf"}, {"flies", "fly"}, {"xes", "x"}, {"ches", "ch"}, {"shes", "sh"}, {"mice", "mouse"}, {"s", ""}} {
		if stem, found := strings.CutSuffix(o.Target, ending[0]); found {
			o.Target = stem + ending[1]
			return
		}
	}
}
