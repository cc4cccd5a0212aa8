package interpret

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// "Some" of an item is this many more, and a load is this share of the bag.
	some, loadsInBag = 5, 2
	// "A while" is this many ticks, and twice as many of exploring.
	aWhile = 40
	// usualTickMS stands in where a tick has no fixed length.
	usualTickMS = 200
)

// roughCounts are the words for a count that are no numbers.
var roughCounts = map[string]int{
	"once": 1, "single": 1, "couple": 2, "pair": 2, "both": 2, "brace": 2, "thrice": 3, "few": 3, "trio": 3, "several": 4, "handful": some, "score": 20,
}

var briefly = regexp.MustCompile(`(?i)\b(?:for|wait) a (?:little )?(?:while|bit|moment)\b`)

// spans has the milliseconds of each word for a time.
var spans = map[string]float64{"s": 1e3, "sec": 1e3, "second": 1e3, "min": 6e4, "minute": 6e4, "hour": 36e5}

// countOf reads the count that a part points at, and makes ticks of a time. It is zero if there is none.
func (s sentence) countOf(part brain.Part) int {
	count, half := 0.0, false
	for _, t := range s.tokens[part.From:min(part.To+1, len(s.tokens))] {
		n, _ := strconv.Atoi(t.value)
		switch ms := cmp.Or(spans[t.Text], spans[strings.TrimSuffix(t.Text, "s")]); {
		case ms > 0:
			count = max(count, 1) * ms / cmp.Or(s.TickMS, usualTickMS)
		case count == 0 || t.From < s.tokens[part.To-1].To && t.Text == "dozen":
			count = max(count, 1) * float64(cmp.Or(n, roughCounts[t.Text]))
		}
		half = half || t.Text == "half"
	}
	if half || s.wordAt(part.From-2) == "half" {
		count /= 2
	}
	return int(min(math.Ceil(count), math.MaxInt32))
}

// fit makes of a draft what its owner would have typed, by what the game has and the hero carries. It has an order for each clause.
func (s sentence) fit(list orders.List, clauses []clause) orders.List {
	list = slices.Clone(list)
	// at is where the hero will be, or nil once there is no telling.
	at := &s.Here
	for i := range list {
		o := &list[i]
		s.fitVerb(o)
		s.fitStore(o, list[:i])
		s.fitCount(o, clauses[i], list[:i], list[i+1:])
		if o.Verb == world.Explore && o.Until == nil {
			ticks := skill.Of(world.Explore).TicksPerCount
			o.Count = (s.spareTicks(clauses, i) + ticks - 1) / ticks
		}
		if dir := world.Dir(o.Target); o.Verb == world.Go && dir.Valid() {
			s.fitHeading(o, dir, at)
		}
		if xy := cell.FindStringSubmatch(o.Target); o.Verb == world.Go && o.When == nil && xy != nil {
			x, _ := strconv.Atoi(xy[3])
			y, _ := strconv.Atoi(xy[4])
			at = &world.Pos{X: x, Y: y}
		} else if !o.IsRule() && o.Verb != world.Wait {
			at = nil
		}
	}
	return withoutEchoes(list)
}

// withoutEchoes leaves out each order that adds nothing to those before it, as an owner often says one thing in two ways.
func withoutEchoes(list orders.List) (kept orders.List) {
	for i, o := range list {
		echoes := func(other orders.Order) bool {
			switch {
			case o.Verb == orders.Stay:
				return other.Verb == o.Verb && other.Target == o.Target && (o.Count == 0 || o.Count == other.Count)
			case o.When != nil && o.When.Is == orders.OutOfSight && o.When.Subject == o.Target && (o.Verb == world.Go || o.Verb == world.Follow):
				return other.Verb == world.Follow && other.When == nil && other.Target == o.Target
			}
			return o.IsRule() && other.String() == o.String()
		}
		idle := i > 0 && list[i-1].String() == o.String() && (o.Verb == world.Go || o.Verb == world.Get || skill.Of(o.Verb).Has(skill.Endless) && o.Count == 0)
		if !slices.ContainsFunc(kept, echoes) && !idle {
			kept = append(kept, o)
		}
	}
	return kept
}

// fitStore takes an unknown word for where to take something from, such as "the stash", for where that has been put.
func (s sentence) fitStore(o *orders.Order, earlier orders.List) {
	put := slices.ContainsFunc(earlier, func(other orders.Order) bool { return other.Verb == world.Put && other.Target == o.Target })
	if o.Verb == world.Take && put && o.With != here && !cell.MatchString(o.With) && !slices.Contains(s.Names("", skill.Place), o.With) {
		o.With = ""
	}
}

func (s sentence) fitVerb(o *orders.Order) {
	book := s.Env.Mem.Book
	builds := len(book.Builds[o.Target]) > 0
	switch {
	case o.Verb == world.Give && o.With == speaker && s.Speaker == "":
		o.Verb, o.With, o.All = world.Get, "", false // The owner has no character to hand it to.
	case o.Verb == world.Give && (cell.MatchString(o.With) || book.Tiles[o.With].Glyph != ""):
		o.Verb = world.Put
	case o.Verb == world.Go && o.Target == speaker && s.Speaker == "":
		o.Target = here
	case o.With == speaker && s.Speaker == "":
		o.With = here
	case o.Verb == world.Put && builds && !slices.Contains(book.ItemNames, o.Target):
		o.Verb = world.Build
	case o.Verb == world.Drink && len(book.Items[o.Target].Restores) > 0 && len(book.Tiles[o.Target].Restores) == 0:
		o.Verb = world.Eat
	case o.Verb == world.Take && o.With == "" && !o.All && len(s.Env.Mem.Stores) == 0:
		o.Verb = world.Get
	case o.Verb == world.Take && book.Tiles[o.With].Gives == o.Target:
		o.Verb, o.With, o.All = world.Gather, "", false
	case o.Verb == world.Gather && len(book.Yields[o.Target]) == 0, o.Verb == world.Buy && !skill.Of(world.Buy).Applies(book.Traits):
		o.Verb = world.Get
	case o.Verb == world.Make && !builds && !givesOne(book, o.Target), o.Verb == world.Build && !builds && o.With == "":
		o.Verb = world.Get
	case o.Verb == world.Rest && o.Until != nil && o.Until.Subject == world.HP && (o.Until.Is == orders.Below || o.Until.Percent && o.Until.N >= 99):
		o.Until = nil // A rest ends when the hero has healed.
	case o.Verb == world.Talk && s.Env.Mem.Player(o.Target) != nil:
		o.Verb = world.Go // A player has no hints or offers to be asked for.
	}
}

// givesOne reports whether the only recipe for an item makes one of it.
func givesOne(book *world.Book, item string) bool {
	recipes := book.Makes[item]
	return len(recipes) == 1 && book.Recipes[recipes[0]].Gives[item] == 1
}

// fitCount is for a count that is left unsaid, or is said of how many more.
func (s sentence) fitCount(o *orders.Order, c clause, earlier, later orders.List) {
	you, form := s.Env.Mem.You, orders.FormOf(o.Verb)
	repeats := slices.ContainsFunc(later, func(o orders.Order) bool { return o.Verb == orders.Repeat })
	if !orders.TakesCount(form) && o.Verb != world.Go {
		o.Count, o.All = 0, false
		return
	}
	// held is about how many the bag will have by then.
	held := you.Bag[o.Target]
	for _, other := range earlier {
		if other.Target == o.Target && (other.Verb == world.Get || other.Verb == world.Gather) {
			held = max(held, other.Count)
		} else if other.Target == o.Target && !other.IsRule() {
			held = 0
		}
	}
	unsaid, fetches := o.Count == 0 && !o.All && o.Until == nil, o.Verb == world.Get || o.Verb == world.Gather
	switch {
	case fetches && c.count != nil && (s.wordAt(c.count.To) == "more" || s.wordAt(c.count.From-1) == "another"):
		o.Count += held
	case !unsaid || o.IsRule() && o.When == nil:
	case o.Verb == world.Stock || o.Verb == world.Put && repeats:
		o.Count = max(you.Capacity/loadsInBag, some)
	case o.Verb == world.Wait && o.When == nil && len(later) > 0 && !later[0].IsRule(), form.Has(skill.Endless) && briefly.MatchString(s.text):
		o.Count = aWhile
	case c.target == nil || c.target.Symbol != "" || !s.isMass(*c.target) || !slices.Contains(s.Env.Mem.Book.ItemNames, o.Target):
	case fetches:
		o.Count = held + some
	case form.Has(skill.Moves) && held > 0:
		o.All = true
	case o.Verb == world.Give || o.Verb == world.Put:
		o.Count = some
	}
}

func (s sentence) wordAt(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].Text
}

// isMass reports whether a name is spoken of as more than one: as a plural, after a word such as "some", or as a raw material with no "a".
func (s sentence) isMass(name brain.Part) bool {
	before, last := s.wordAt(name.From-1), s.tokens[name.To-1].Text
	if slices.Contains([]string{"a", "an", "one"}, before) {
		return false
	}
	stem, plural := strings.CutSuffix(last, "s")
	return plural && s.names[stem] != 0 || len(s.Env.Mem.Book.Yields[last]) > 0 || slices.Contains([]string{"some", "more"}, before)
}

// spareTicks is the time that the sentence gives for a clause, or that it gives and no clause points at.
func (s sentence) spareTicks(clauses []clause, own int) int {
	if count := clauses[own].count; count != nil {
		return s.countOf(*count)
	}
	for i, t := range s.tokens {
		unit := strings.TrimSuffix(s.wordAt(i+1), "s")
		taken := slices.ContainsFunc(clauses, func(c clause) bool { return c.count != nil && c.count.From <= i && i < c.count.To })
		if t.Marks&brain.MarkNumber != 0 && (unit == "tick" || spans[unit] > 0) && !taken {
			return s.countOf(brain.Part{From: i, To: i + 1})
		}
	}
	return 2 * aWhile
}

// fitHeading makes an order of going one way from a cell. With no cell to count from, the hero explores that way.
func (s sentence) fitHeading(o *orders.Order, dir world.Dir, from *world.Pos) {
	switch step := dir.Offset(); {
	case s.Env.Mem.Book.Rooms:
		o.Verb = world.Try
	case o.Count == 0 || from == nil || o.When != nil:
		o.Verb = world.Explore
	default:
		o.Target = from.Add(world.Pos{X: step.X * o.Count, Y: step.Y * o.Count}).String()
	}
	o.Count = 0
}
