package orders

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// Condition is about a stat, a count in the bag, who is in sight, or the time of day.
type Condition struct {
	Subject string
	Is      Test
	// N is what a level is compared with. With Percent, it is a share of the most that the level can be.
	N       int
	Percent bool
}

// Test is what a Condition says of its subject.
type Test string

// The tests.
const (
	Below      Test = "below"
	Above      Test = "above"
	InSight    Test = "in sight"
	OutOfSight Test = "out of sight"
	// These have no subject.
	Night Test = "night"
	Day   Test = "day"
)

// The subjects that every game has, beside its stats, items, creatures and tiles.
const (
	theBag, money, score = "bag", "money", "score"
	anyFoe, anyPlayer    = "foe", "player"
)

// full is a level in percent, and highestLevel the most that a condition may name.
const full, highestLevel = 100, 1_000_000_000

// comparisons are the ways to write a test. Shift turns "at least 5" into "above 4".
var comparisons = []struct {
	phrases []string
	is      Test
	shift   int
}{
	{[]string{"below", "under", "less than", "fewer than", "<"}, Below, 0},
	{[]string{"above", "over", "more than", ">"}, Above, 0},
	{[]string{"at least", ">=", "reaches"}, Above, -1},
	{[]string{"at most", "<="}, Below, 1},
	{[]string{"not in sight", "out of sight", "gone"}, OutOfSight, 0},
	{[]string{"in sight", "in view", "seen", "visible", "appears", "near", "nearby"}, InSight, 0},
}

var errCondition = errors.New(`a condition is written as "hp below 8", "ITEM above 20", "NAME in sight" or "NAME out of sight"`)

func (c *Condition) String() string {
	if c.ofTime() {
		return string(c.Is)
	}
	text := spell(c.Subject) + " " + string(c.Is)
	if c.ofLevel() {
		text += " " + strconv.Itoa(c.N)
	}
	if c.Percent {
		text += "%"
	}
	return text
}

func (c *Condition) ofLevel() bool { return c.Is == Below || c.Is == Above }

func (c *Condition) ofTime() bool { return c.Is == Night || c.Is == Day }

// timeOfDay reads one, if that is the whole of the condition.
func (p *parser) timeOfDay() *Condition {
	rest, c := *p, &Condition{Is: Night}
	rest.accept("it is", "it's", "it gets")
	if !rest.accept("night", "nightfall", "dark", "dusk") {
		c.Is = Day
		if !rest.accept("day", "daybreak", "daylight", "dawn", "morning", "light") {
			return nil
		}
	}
	rest.accept("falls", "comes", "breaks")
	if !rest.atEnd() && !rest.peek().is("do") && formNamed(rest.peek().key) == nil {
		return nil
	}
	*p = rest
	return c
}

func (p *parser) condition() (*Condition, error) {
	p.skipFillers()
	if c := p.timeOfDay(); c != nil {
		return c, nil
	}
	sees, none := p.accept("you see", "see"), p.accept("no")
	p.skipFillers()
	var words []string
	for p.peek().kind == word || p.peek().kind == quoted {
		if len(words) > 0 {
			p.accept("is", "are", "falls", "drops", "gets", "comes")
			if c, ok, err := p.test(strings.Join(words, "_"), none); ok {
				return c, err
			}
			if p.atEnd() || p.peek().is("do") || (sees || none) && formNamed(p.peek().key) != nil {
				break
			}
		}
		words = append(words, world.Line(p.next().text, longestName))
	}
	switch subject := world.Clip(strings.Join(words, "_"), longestName); {
	case subject == "":
	case sees && none:
		return &Condition{Subject: subject, Is: OutOfSight}, nil
	case sees:
		return &Condition{Subject: subject, Is: InSight}, nil
	case none:
		return &Condition{Subject: subject, Is: Below, N: 1}, nil
	}
	return nil, errCondition
}

// test reads the rest of a condition, if that comes next. None is true if the subject had "no" before it.
func (p *parser) test(subject string, none bool) (c *Condition, ok bool, err error) {
	c = &Condition{Subject: world.Clip(subject, longestName)}
	shift := 0
	switch {
	case p.accept("full"):
		c.Is, c.N, c.Percent = Above, full-1, true
	case p.accept("empty"):
		c.Is, c.N = Below, 1
	default:
		for _, comparison := range comparisons {
			if c.Is == "" && p.accept(comparison.phrases...) {
				c.Is, shift = comparison.is, comparison.shift
			}
		}
		if c.Is == "" {
			return nil, false, nil
		}
		if c.ofLevel() {
			n, found := p.number()
			c.N, c.Percent = n+shift, p.accept("%", "percent", "per cent")
			if !found || n > highestLevel || c.N < 0 || c.N > highestLevel {
				return nil, true, fmt.Errorf("%q needs a number from 0 to %d after it", c.Is, highestLevel)
			}
		}
	}
	if subject == "" || none && c.Is != InSight {
		return nil, true, errCondition
	}
	if none {
		c.Is = OutOfSight
	}
	return c, true, nil
}

// holds tests it against the latest frame.
func (c *Condition) holds(m *memory.Memory) bool {
	if c.ofTime() {
		return m.Sky.Night() == (c.Is == Night)
	}
	if !c.ofLevel() {
		return sees(m, c.Subject) == (c.Is == InSight)
	}
	level := levelOf(m.You, c.Subject)
	now, n := int64(level.Now), int64(c.N)
	if c.Percent {
		now, n = now*full, n*int64(level.Most)
	}
	if c.Is == Below {
		return now < n
	}
	return now > n && (!c.Percent || level.Most > 0)
}

func levelOf(you world.You, subject string) world.Stat {
	if stat, ok := you.Stats[subject]; ok {
		return stat
	}
	n, held := you.Bag[subject]
	switch {
	case held:
	case subject == theBag:
		n = you.Bag.Total()
	case subject == money:
		n = you.Money
	case subject == score:
		n = you.Score
	}
	return world.Stat{Now: n, Most: you.Capacity}
}

func sees(m *memory.Memory, subject string) bool {
	if tile, isTile := m.Book.Tiles[subject]; isTile && tile.Glyph != "" {
		return slices.ContainsFunc(m.View.Rows, func(row string) bool { return strings.Contains(row, tile.Glyph) })
	}
	return slices.ContainsFunc(m.Things, func(t world.Thing) bool {
		return t.Kind == subject || !t.Lying() && strings.EqualFold(t.Name, subject) ||
			subject == anyFoe && m.Hostile(t.Kind) || subject == anyPlayer && t.Kind == world.KindHero
	})
}
