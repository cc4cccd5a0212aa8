package missions

import (
	"fmt"
	"slices"
	"strings"
)

// condition is true if all the comparisons of any one of its alternatives are.
type condition [][]comparison

// comparison sets a measure against a count.
type comparison struct {
	name    string
	measure measure
	accepts func(value int) bool
}

var operators = map[string]func(a, b int) bool{
	"=":  func(a, b int) bool { return a == b },
	"<=": func(a, b int) bool { return a <= b },
	">=": func(a, b int) bool { return a >= b },
}

// parseCondition reads comparisons joined by "and" and "or". "And" binds tighter.
func parseCondition(s *stage, text string) (c condition, err error) {
	for alternative := range strings.SplitSeq(text, " or ") {
		var all []comparison
		for part := range strings.SplitSeq(alternative, " and ") {
			next, err := parseComparison(s, strings.Fields(part))
			if err != nil {
				return nil, err
			}
			all = append(all, next)
		}
		c = append(c, all)
	}
	return c, nil
}

func parseComparison(s *stage, words []string) (comparison, error) {
	end := len(words) - 2
	if end < 1 || operators[words[end]] == nil {
		return comparison{}, fmt.Errorf("%q must be a measure, then =, <= or >=, then a count", strings.Join(words, " "))
	}
	n, err := count(words[end+1])
	if err != nil {
		return comparison{}, err
	}
	m, err := read(s, measures, words[:end])
	compare := operators[words[end]]
	return comparison{strings.Join(words[:end], " "), m, func(value int) bool { return compare(value, n) }}, err
}

func (c condition) holds() bool {
	return slices.ContainsFunc(c, func(all []comparison) bool {
		return !slices.ContainsFunc(all, func(one comparison) bool { return !one.accepts(one.measure()) })
	})
}

// readings gives the value of each measure now.
func (c condition) readings() string {
	var parts []string
	for _, one := range slices.Concat(c...) {
		if value := one.measure(); value == nowhere {
			parts = append(parts, one.name+" has no value")
		} else {
			parts = append(parts, fmt.Sprintf("%s is %d", one.name, value))
		}
	}
	return strings.Join(slices.Compact(parts), ", ")
}
