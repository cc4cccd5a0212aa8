package memory

import (
	"cmp"

	"github.com/errant/errant/internal/world"
)

// Amend puts into the rulebook what the hero has found out for itself, in place of the entries with those names.
func (m *Memory) Amend(found world.Rulebook) {
	if merged := m.Book.Merge(found); merged.CheckSize() == nil {
		m.Book = world.NewBook(merged, m.Book.Kinds)
		m.noteExits()
	}
}

// withFindings returns a server's rules with what the hero has found out, wherever they are silent. It may change their maps.
func (m *Memory) withFindings(rules world.Rulebook) world.Rulebook {
	for name, t := range rules.Tiles {
		if old := m.Book.Tiles[name]; t.Leaves == "" && old.Leaves != "" {
			t.Leaves, t.Yield = old.Leaves, old.Yield
			rules.Tiles[name] = t
		}
	}
	for name, item := range rules.Items {
		item.Limit = cmp.Or(item.Limit, m.Book.Items[name].Limit)
		rules.Items[name] = item
	}
	for name, c := range rules.Creatures {
		if len(c.Restores) == 0 {
			c.Restores = m.Book.Creatures[name].Restores
			rules.Creatures[name] = c
		}
	}
	return rules
}
