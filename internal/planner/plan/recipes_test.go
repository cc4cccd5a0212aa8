package plan_test

import (
	"testing"

	"github.com/errant/errant/internal/world"
)

func TestAnUnlistedNeedIsTriedOnceToSeeWhetherItIsATool(t *testing.T) {
	for left, want := range []string{
		"make 2 bind (have 2 amber, gather 4 reed)",
		"make 2 bind (have 1 amber, gather 4 reed)",
	} {
		s := draw(t, marsh(), works, nil)
		s.Mem.Refusal("make:bind", world.Bag{"amber": 1})
		s.Body.Bag["amber"] = 2
		s.Wait(1)
		expect(t, "untried", outline(s.need("rake", 2)), "make 1 bind (have 1 amber, gather 2 reed)")
		s.Env.Recipes.Made("bind", world.Bag{"amber": 3 - left})
		s.Wait(1)
		expect(t, "tried", outline(s.need("rake", 2)), want)
	}
}
