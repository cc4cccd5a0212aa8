package policy

import (
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// Menu gathers the options of one question. A pointer to an option is valid until the next is added.
type Menu struct {
	mem     *memory.Memory
	goals   *skill.Goals
	options []world.Option
}

// Offer adds a goal if it is possible, new to the menu and not on cooldown. It returns the option to be scored, or nil, and its plan.
func (m *Menu) Offer(verb world.Verb, target string, count int) (*world.Option, *plan.Node) {
	g := world.Goal{Verb: verb, Target: target, Count: count}
	if m.Find(verb, target) != nil || m.mem.OnCooldown(g.ID()) {
		return nil, nil
	}
	o, root, err := m.goals.Weigh(g)
	if err != nil || skill.Of(verb).Has(skill.AtHand) && !root.Ready() {
		return nil, nil
	}
	m.Add(o)
	return &m.options[len(m.options)-1], root
}

// Rescore returns an option to be scored anew: the one that is on the menu, or else the one that Offer adds. It may be nil.
func (m *Menu) Rescore(verb world.Verb, target string, count int) *world.Option {
	if o := m.Find(verb, target); o != nil {
		return o
	}
	o, _ := m.Offer(verb, target, count)
	return o
}

// Add adds an option as it is.
func (m *Menu) Add(o world.Option) { m.options = append(m.options, o) }

// Withdraw takes back the option that was added last.
func (m *Menu) Withdraw() { m.options = m.options[:len(m.options)-1] }

// Find returns an option that is on the menu, or nil.
func (m *Menu) Find(verb world.Verb, target string) *world.Option {
	if i := slices.IndexFunc(m.options, func(o world.Option) bool { return o.Verb == verb && o.Target == target }); i >= 0 {
		return &m.options[i]
	}
	return nil
}

// Len is the number of options.
func (m *Menu) Len() int { return len(m.options) }

// TopScore is the best score so far. With no options it is less than any.
func (m *Menu) TopScore() float64 {
	if len(m.options) == 0 {
		return math.Inf(-1)
	}
	return Best(m.options).Score
}

// first returns at most n elements from the front of s.
func first[T any](s []T, n int) []T { return s[:min(len(s), n)] }

// nearest returns the few nearest things that pass a test.
func nearest(env *skill.Env, test func(*memory.Sighting) bool) []nav.Thing {
	return first(env.Nav.Things(test), fewThings)
}
