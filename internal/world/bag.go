package world

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Bag counts things by name: items carried, ingredients, points restored.
type Bag map[string]int

// Names lists, in order, the names whose count is above zero.
func (b Bag) Names() []string {
	names := make([]string, 0, len(b))
	for name, n := range b {
		if n > 0 {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Total is the sum of the counts.
func (b Bag) Total() int {
	total := 0
	for _, n := range b {
		total += n
	}
	return total
}

// Lacks returns how many more of each item b must hold to cover want, or nil.
func (b Bag) Lacks(want Bag) Bag {
	var lacks Bag
	for name, n := range want {
		if n > b[name] {
			if lacks == nil {
				lacks = Bag{}
			}
			lacks[name] = n - b[name]
		}
	}
	return lacks
}

// Add changes the count of one name by n, and forgets it at zero.
func (b Bag) Add(name string, n int) {
	b[name] += n
	if b[name] <= 0 {
		delete(b, name)
	}
}

// AddAll adds other to b, times times. Times may be negative.
func (b Bag) AddAll(other Bag, times int) {
	for name, n := range other {
		b.Add(name, n*times)
	}
}

// Clone returns a copy that is never nil.
func (b Bag) Clone() Bag {
	if b == nil {
		return Bag{}
	}
	return maps.Clone(b)
}

// String gives "1 ore, 3 salt", or "nothing".
func (b Bag) String() string {
	parts := b.Names()
	if len(parts) == 0 {
		return "nothing"
	}
	for i, name := range parts {
		parts[i] = strconv.Itoa(b[name]) + " " + name
	}
	return strings.Join(parts, ", ")
}

// Sorted returns the keys of m in order, so that map order never reaches a decision.
func Sorted[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
