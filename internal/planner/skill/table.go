package skill

import (
	"cmp"
	"maps"
	"slices"

	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

var (
	table   = map[world.Verb]*Skill{}
	workers = map[plan.Work]Worker{}
	// unknown stands for any verb that is not in the table.
	unknown = &Skill{}
)

// register adds a skill to the table. Each verb's file calls it from init.
func register(s Skill) {
	if table[s.Verb] != nil {
		panic("skill: two are called " + s.Verb)
	}
	table[s.Verb] = &s
	for work, worker := range s.Workers {
		if workers[work].Start != nil {
			panic("skill: two do the work called " + work)
		}
		workers[work] = worker
	}
}

// Of returns a verb's skill, which must not be changed. That of an unknown verb has no traits, Plan or React.
func Of(verb world.Verb) *Skill { return cmp.Or(table[verb], unknown) }

// All lists the skills that can be goals, in the order of their verbs.
func All() (skills []*Skill) {
	for _, verb := range slices.Sorted(maps.Keys(table)) {
		if table[verb].Plan != nil {
			skills = append(skills, table[verb])
		}
	}
	return skills
}

// For lists those of All that a game has a use for.
func For(game world.Traits) []*Skill {
	return slices.DeleteFunc(All(), func(s *Skill) bool { return s.Applies != nil && !s.Applies(game) })
}

// Tips lists what a language model is told of the verbs of a game.
func Tips(game world.Traits) (tips []string) {
	for _, s := range For(game) {
		if s.Tip != "" {
			tips = append(tips, s.Tip)
		}
	}
	return tips
}
