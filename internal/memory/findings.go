package memory

import (
	"cmp"

	"github.com/errant/errant/internal/world"
)

// Amend puts into the rulebook what the hero has found out for itself, in place of the entries with those names.
func (m *Memory) Amend(found world.Rulebook) {
	if m.merge(found) == nil {
		m.Findings = new(m.found().Merge(found))
	}
}

func (m *Memory) found() *world.Rulebook { return cmp.Or(m.Findings, &world.Rulebook{}) }

// ToldLeaves reports whether it is the server that has said what a tile leaves.
func (m *Memory) ToldLeaves(tile string) bool {
	return m.Book.Tiles[tile].Leaves != "" && m.Book.Tiles[tile].Leaves != m.found().Tiles[tile].Leaves
}

// withFindings returns a server's rules with what the hero has found out, wherever they are silent. It may change their maps.
// The limits of items are left out, since a bag may grow and the hero would never try to pass one.
func (m *Memory) withFindings(rules world.Rulebook) world.Rulebook {
	for name, found := range m.found().Tiles {
		if t, listed := rules.Tiles[name]; listed && t.Leaves == "" {
			t.Leaves, t.Yield = found.Leaves, found.Yield
			rules.Tiles[name] = t
		}
	}
	for name, found := range m.found().Creatures {
		if c, listed := rules.Creatures[name]; listed && len(c.Restores) == 0 {
			c.Restores = found.Restores
			rules.Creatures[name] = c
		}
	}
	return rules
}
