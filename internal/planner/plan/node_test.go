package plan_test

import (
	"testing"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

func TestNextIsTheNearestWorkThatIsReady(t *testing.T) {
	away := func(do plan.Work, what string, steps int) *plan.Node {
		return (&plan.Node{Do: do, What: what}).At(nav.Site{Steps: steps, Cost: steps})
	}
	far := away(plan.Gather, "far", 20)
	for name, c := range map[string]struct {
		needs            []*plan.Node
		nearest, inOrder string
	}{
		"the nearer":               {[]*plan.Node{far, away(plan.Gather, "near", 2)}, "near", "far"},
		"a search comes last":      {[]*plan.Node{{Do: plan.Find, What: "lost"}, far}, "far", "lost"},
		"a station can wait":       {[]*plan.Node{away(plan.Make, "melt", 2), far}, "far", "melt"},
		"unless the hero is at it": {[]*plan.Node{far, away(plan.Make, "melt", 0)}, "melt", "far"},
		"a tool is still to come":  {[]*plan.Node{away(plan.Gather, "near", 2).After(&plan.Node{Do: plan.Planned}), far}, "far", "far"},
		"all is in the bag":        {[]*plan.Node{(&plan.Node{Do: plan.All}).After(&plan.Node{Do: plan.Have})}, "root", "root"},
	} {
		root := (&plan.Node{Do: plan.Make, What: "root"}).After(c.needs...)
		expect(t, name, []string{root.Next(false).What, root.Next(true).What}, []string{c.nearest, c.inOrder})
		expect(t, name+": ready", root.Ready(), c.nearest == "root")
	}
}

func TestATallySumsOneItemOverTheWholeTree(t *testing.T) {
	spear := draw(t, marsh(), works, world.Bag{"sand": 1}).need("spear", 1)
	expect(t, "to gather", spear.Tally(plan.Gather), world.Bag{"reed": 3, "salt": 1, "sand": 1})
	expect(t, "with the bag", spear.Tally(plan.Gather, plan.Have), world.Bag{"reed": 3, "salt": 1, "sand": 2})
}
