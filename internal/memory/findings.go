package memory

import (
	"cmp"

	"github.com/errant/errant/internal/world"
)

// Knowledge keeps the Book up to date, from the server's rules and from what the hero has found out.
type Knowledge struct{ m *Memory }

// Knowledge returns that part of the memory.
func (m *Memory) Knowledge() Knowledge { return Knowledge{m} }

// Learn merges more rules into the book, unless that would take it past its limits.
func (k Knowledge) Learn(rules world.Rulebook) error {
	return k.merge(k.withFindings(k.restoringHP(rules)))
}

func (k Knowledge) merge(rules world.Rulebook) error {
	m := k.m
	merged := m.Book.Merge(rules)
	err := merged.CheckSize()
	if err == nil {
		m.Book = world.NewBook(merged, m.Book.Kinds)
		m.Atlas().noteExits()
	}
	return err
}

// Amend puts into the rulebook what the hero has found out for itself, in place of the entries with those names.
func (k Knowledge) Amend(found world.Rulebook) {
	if k.merge(found) == nil {
		k.m.Findings = new(k.found().Merge(found))
	}
}

func (k Knowledge) found() *world.Rulebook { return cmp.Or(k.m.Findings, &world.Rulebook{}) }

// ToldLeaves reports whether it is the server that has said what a tile leaves.
func (k Knowledge) ToldLeaves(tile string) bool {
	return k.m.Book.Tiles[tile].Leaves != "" && k.m.Book.Tiles[tile].Leaves != k.found().Tiles[tile].Leaves
}

// withFindings returns a server's rules with what the hero has found out, wherever they are silent. It may change their maps.
// The limits of items are left out, since a bag may grow and the hero would never try to pass one.
func (k Knowledge) withFindings(rules world.Rulebook) world.Rulebook {
	for name, found := range k.found().Tiles {
		if t, listed := rules.Tiles[name]; listed && t.Leaves == "" {
			t.Leaves, t.Yield = found.Leaves, found.Yield
			rules.Tiles[name] = t
		}
	}
	for name, found := range k.found().Creatures {
		if c, listed := rules.Creatures[name]; listed && len(c.Restores) == 0 {
			c.Restores = found.Restores
			rules.Creatures[name] = c
		}
	}
	return rules
}
