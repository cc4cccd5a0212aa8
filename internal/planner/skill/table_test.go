package skill_test

import (
	"slices"
	"testing"

	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

func TestEverySkillIsWhole(t *testing.T) {
	for _, s := range skill.All() {
		switch {
		case s.Help == "":
			t.Errorf("%s has no help", s.Verb)
		case s.QueuedAs != "" && skill.Of(s.QueuedAs).Plan == nil:
			t.Errorf("%s is queued as %s, which is no goal", s.Verb, s.QueuedAs)
		case s.Has(skill.Endless) && (s.Judge == nil || s.TicksPerCount == 0):
			t.Errorf("%s is endless, but would be ended by its count or its deadline", s.Verb)
		}
	}
}

func TestAGameHasTheVerbsOfItsTraits(t *testing.T) {
	for traits, want := range map[world.Traits][]world.Verb{
		{}:                         {world.Get},
		{Shops: true}:              {world.Buy, world.Get},
		{Exits: true}:              {world.Enter, world.Get},
		{Exits: true, Shops: true}: {world.Buy, world.Enter, world.Get},
	} {
		var got []world.Verb
		for _, s := range skill.For(traits) {
			if slices.Contains([]world.Verb{world.Buy, world.Enter, world.Get}, s.Verb) {
				got = append(got, s.Verb)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%+v has %v, want %v", traits, got, want)
		}
	}
	if tip := skill.Of(world.Enter).Tip; slices.Contains(skill.Tips(world.Traits{}), tip) || !slices.Contains(skill.Tips(world.Traits{Exits: true}), tip) {
		t.Error("a model should be told of enter where there are exits, and only there")
	}
}
