package orders

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// reachOfNumber is how many words after a number the item that it counts may come, as in "ten big bags of sand".
const reachOfNumber = 4

// Amounts reads from plain words how many of each item or building they speak of, as in "dig ten bags of sand".
func Amounts(book *world.Book, text string) world.Bag {
	amounts, names := world.Bag{}, slices.Concat(book.ItemNames, world.Sorted(book.Builds))
	tokens, _ := lex(strings.NewReplacer(`"`, " ", "“", " ", "'", " ", "?", " ").Replace(text))
	for i := 0; i < len(tokens); i++ {
		n, used := readNumber(tokens[i:])
		i += max(used-1, 0)
		if name, found := firstName(tokens[i+1:], names); used > 0 && n > 0 && found {
			amounts[name] = max(amounts[name], n)
		}
	}
	return amounts
}

// firstName finds the first of some names in the few words at the front of some tokens. The longest wins.
func firstName(tokens []token, names []string) (string, bool) {
	var words []string
	for _, t := range tokens[:min(len(tokens), reachOfNumber+1)] {
		if t.kind != word || t.is(units...) {
			break
		}
		words = append(words, t.key)
	}
	for from := range min(len(words), reachOfNumber) {
		for to := len(words); to > from; to-- {
			if name, ok := match(strings.Join(words[from:to], "_"), names); ok {
				return name, true
			}
		}
	}
	return "", false
}

// gatherEvidence keeps the most that the bag has held of each item, while the mission has only its words.
func (m *Mission) gatherEvidence() {
	state, bag := m.state(), m.env.Mem.You.Bag
	if more := state.Evidence.Lacks(bag); more != nil {
		state.Evidence = state.Evidence.Clone()
		state.Evidence.AddAll(more, 1)
	}
}

// Doubt says why a model's word that a mission in words is done cannot be true, or returns nil.
// Code can check the amounts that the words name, and whether a thing that they name has been had at all.
func (m *Mission) Doubt() error {
	mem, state := m.env.Mem, m.state()
	shown := state.Evidence.Clone()
	for _, b := range mem.Buildings {
		shown.Add(b.Tile, 1)
	}
	wanted := Amounts(mem.Book, state.Text)
	for _, name := range wanted.Names() {
		if shown[name] < wanted[name] {
			return fmt.Errorf("the mission speaks of %d %s, and the hero has had %d", wanted[name], name, shown[name])
		}
	}
	named := keep(slices.Concat(mem.Book.ItemNames, world.Sorted(mem.Book.Builds)), func(name string) bool { return memory.Names(state.Text, name) })
	there := func(name string) bool { return shown[name] > 0 || sees(mem, name) }
	if len(named) > 0 && !slices.ContainsFunc(named, there) {
		return fmt.Errorf("the mission speaks of %s, and the hero has had none", named[0])
	}
	return nil
}
