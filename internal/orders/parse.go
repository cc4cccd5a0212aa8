// Package orders is what the owner wants, as data.
//
// [Parse] reads a list of option ids, by the table of skills. A [Mission] follows the hero's progress through
// one, and judges when it is done or cannot be. A mission in plain words is left to a language model.
package orders

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// MaxLength is the most characters in a mission.
const MaxLength = 400

// Parse reads option ids with counts, such as "get:ingot 4, gather:ore 20". It checks the verbs and the
// counts, and not the targets. For an item, the count is how many the bag must hold.
func Parse(text string) ([]world.Goal, error) {
	var goals []world.Goal
	for _, word := range words(text) {
		if count, err := strconv.Atoi(word); err == nil && len(goals) > 0 && goals[len(goals)-1].Count == 0 {
			last := &goals[len(goals)-1]
			if limit := skill.Of(last.Verb).Limit(); count < 1 || count > limit {
				return nil, fmt.Errorf("the count of %s is %d, and must be from 1 to %d", last.ID(), count, limit)
			}
			last.Count = count
			continue
		}
		g := world.ParseGoal(word)
		switch s := skill.Of(g.Verb); {
		case s.Plan == nil:
			return nil, fmt.Errorf("%q is not an option id such as get:ITEM or gather:ITEM", world.Clip(word, 40))
		case (g.Target == "") != (s.Target == skill.NoTarget):
			return nil, fmt.Errorf("%q is not an option id; write it as %s", world.Clip(word, 40), s.Usage())
		}
		goals = append(goals, g)
	}
	return goals, nil
}

// words splits a list in lower case at spaces, semicolons and commas, but for the comma of a position such as "go:3,4".
func words(text string) (list []string) {
	for field := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" \t\r\n;\ufeff", r) }) {
		for field != "" {
			word, rest, _ := strings.Cut(field, ",")
			if skill.Of(world.ParseGoal(word).Verb).Target == skill.Place && rest != "" && strings.Trim(rest, "-0123456789,") == "" {
				word, rest = strings.TrimSuffix(field, ","), ""
			}
			if word != "" {
				list = append(list, word)
			}
			field = rest
		}
	}
	return list
}
