package orders

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// usualStay is the steps of a "stay" that gives none, and usualBerth those of an "avoid" of one cell.
	usualStay, usualBerth = 10, 3
	// widestBerth is the most steps of an "avoid".
	widestBerth = 15
)

// aVerb is the target of a "never".
const aVerb skill.Target = "VERB"

// ownForms describes the orders that are no skills, in the terms of one.
var ownForms = []*skill.Skill{
	{Verb: Repeat, Help: "as the last step: goes again from the first, for ever or N times in all", MaxCount: 1_000_000},
	{Verb: Never, Target: aVerb, Help: "rules out fight, trade or any other verb; never:VERB:NAME rules it out for one thing"},
	{Verb: Keep, Target: skill.Item, Traits: skill.Moves, Help: "that many, or all, are not used, eaten, traded, dropped or given away"},
	{Verb: Stay, Target: skill.Place, Help: fmt.Sprintf("never goes more than N steps from the place, or %d if N is left out", usualStay)},
	{Verb: Avoid, Target: skill.Place, MaxCount: widestBerth, Help: "keeps away from a kind of creature or a player, or N steps from a place"},
}

// synonyms are the other words that people type for a verb.
var synonyms = map[string]world.Verb{
	"collect": world.Get, "fetch": world.Get, "chop": world.Gather, "mine": world.Gather, "craft": world.Make,
	"kill": world.Hunt, "slay": world.Hunt, "walk": world.Go, "return": world.Go, "goto": world.Go, "protect": world.Guard,
	"store": world.Put, "wear": world.Equip, "wield": world.Equip, "stop": world.Wait, "halt": world.Wait,
	"tunnel": world.Dig,
}

// FormOf returns how a verb is written, or nil if it is no order.
func FormOf(verb world.Verb) *skill.Skill {
	if s := skill.Of(verb); s.Plan != nil {
		return s
	}
	if i := slices.IndexFunc(ownForms, func(s *skill.Skill) bool { return s.Verb == verb }); i >= 0 {
		return ownForms[i]
	}
	return nil
}

// formNamed is FormOf for a word as it is typed.
func formNamed(word string) *skill.Skill {
	if verb, ok := synonyms[word]; ok {
		return FormOf(verb)
	}
	return FormOf(world.Verb(word))
}

// Forms lists the orders that a game has a use for: the steps, then "repeat" and the standing rules.
func Forms(game world.Traits) []*skill.Skill { return append(skill.For(game), ownForms...) }

// AllForms lists the orders of every kind of game.
func AllForms() []*skill.Skill { return append(skill.All(), ownForms...) }

// forbiddable lists what a "never" can rule out. A hero that may not move or stand still could do nothing.
func forbiddable() []string {
	verbs := []string{string(world.Fight), string(world.Flee)}
	for _, s := range skill.All() {
		if s.Verb != world.Go && s.Verb != world.Wait && s.Verb != world.Pay {
			verbs = append(verbs, string(s.Verb))
		}
	}
	return verbs
}

// TakesCount reports whether a count means anything to a verb.
func TakesCount(s *skill.Skill) bool {
	return s.Verb != Never && (!s.Has(skill.Once) || s.Link != "" && s.Target == skill.Item)
}

// fixedTarget is the one target that a verb can have, as in "rest:here", or is empty.
func fixedTarget(s *skill.Skill) string {
	if target := string(s.Target); target == strings.ToLower(target) {
		return target
	}
	return ""
}

// Usage is the whole form of an order, such as "give:ITEM N to PLAYER".
func Usage(s *skill.Skill) string {
	usage := s.Usage()
	if TakesCount(s) && s.Target != skill.Milestone && s.Verb != world.Pay {
		usage += " N"
	}
	if s.Link != "" {
		usage += " " + s.Link + " " + string(s.Second)
	}
	return usage
}

// Help lists the orders that Parse reads, a line for each, with what they do.
func Help() string {
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, s := range AllForms() {
		fmt.Fprintf(table, "  %s\t%s\n", Usage(s), s.Help)
	}
	_ = table.Flush() // A Builder does not fail.
	return b.String()
}

// Grammar says how orders are put together, to follow [Help].
const Grammar = `The steps are taken in order, and each gets what it needs first. For get, gather and buy, the count is how many the bag must hold.
never, keep, stay and avoid are standing rules, which last until the orders are replaced. So is a step that interrupts:

  when hp below 8 do go:start

A step can end at a condition, as in "wait until Ada in sight". A condition is a stat or an item that is below or above a number,
somebody who is in sight or out of sight, or night or day. A PLACE is start, here, X,Y, a kind of tile, a building, a mark, a map
or a player. The other names are the game's own.`
