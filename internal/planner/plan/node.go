// Package plan works out the steps to an item, a building or a kill.
//
// A [Builder] turns a need into a tree of [Node]s by playing it through on an imagined bag. Each item takes its
// cheapest source: a tile, a recipe, a corpse, a creature or a trader, and failing all of those a search.
// Sources are tried in the order of an estimate that is made for the whole rulebook at once, and a plan's work is bounded by a count.
// [Inventory], [Recipes] and [Trades] hold what the hero has learned about those. Planning changes none of them.
package plan

import (
	"cmp"
	"iter"
	"slices"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/world"
)

// Work is what one Node does. A skill may define more kinds.
type Work string

// The kinds of work that a Builder plans.
const (
	Have    Work = "have"    // nothing: it is in the bag
	Planned Work = "planned" // nothing: another node provides it
	Later   Work = "later"   // nothing yet: the plan is too large, and a later one will say how
	All     Work = "all"     // nothing but its Needs

	Gather Work = "gather"
	Drink  Work = "drink"
	Make   Work = "make"
	Loot   Work = "loot"
	Trade  Work = "trade"
	Hunt   Work = "hunt"
	Eat    Work = "eat"
	Rest   Work = "rest"
	Find   Work = "find"
	Tend   Work = "tend"
)

// stationDelay is how much farther a station seems than it is, so that the hero gathers all it can before one visit.
const stationDelay = 25

// Node is some work, after all that it Needs. It is immutable once planned. The page shows it as JSON.
type Node struct {
	Do    Work    `json:"do"`
	What  string  `json:"what"`
	Count int     `json:"count,omitempty"`
	Needs []*Node `json:"needs,omitempty"`

	// Via is the tile, the recipe or the id of the thing that it works on.
	Via   string       `json:"-"`
	Offer *world.Offer `json:"-"`
	// Near, if it is not empty, names the place by which a building must go up.
	Near string `json:"-"`
	// Plots are the stations that must be built first, from what the node Needs.
	Plots []nav.Plot `json:"-"`
	// Site is where it is done, if it is Placed.
	Site   nav.Site `json:"-"`
	Placed bool     `json:"-"`
	// Cost includes that of its Needs.
	Cost Cost `json:"-"`

	// grows is the item of a cycle that gives more than it takes, if the node waits on one.
	grows *entry
}

// At places n, and adds the walk to its cost.
func (n *Node) At(site nav.Site) *Node {
	n.Site, n.Placed = site, true
	n.Cost.Ticks += site.Cost
	return n
}

// After adds to n's Needs, and to its cost.
func (n *Node) After(needs ...*Node) *Node {
	for _, need := range needs {
		n.Needs = append(n.Needs, need)
		n.Cost, n.grows = n.Cost.Add(need.Cost), cmp.Or(n.grows, need.grows)
	}
	return n
}

// Unmet returns the first of its Needs that the bag does not already hold, or nil.
func (n *Node) Unmet() *Node {
	for _, need := range n.Needs {
		if !need.Met() {
			return need
		}
	}
	return nil
}

// Met reports whether there is nothing to do for it.
func (n *Node) Met() bool { return n.Do == Have || n.Do == All && n.Unmet() == nil }

// Ready reports whether it is work that can be done now.
func (n *Node) Ready() bool {
	return n.Do != Have && n.Do != Planned && n.Do != Later && n.Do != All && n.Unmet() == nil
}

// Nodes yields each node of the tree, after its needs.
func (n *Node) Nodes() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.visit(yield) }
}

func (n *Node) visit(yield func(*Node) bool) bool {
	for _, need := range n.Needs {
		if !need.visit(yield) {
			return false
		}
	}
	return yield(n)
}

// Tally sums, by item, the counts of the nodes that do some kinds of work.
func (n *Node) Tally(kinds ...Work) world.Bag {
	sum := world.Bag{}
	for node := range n.Nodes() {
		if slices.Contains(kinds, node.Do) && node.What != "" {
			sum.Add(node.What, node.Count)
		}
	}
	return sum
}

// Next picks the node to work on, or nil: the nearest that is ready, with searching last.
// In order, it is the first that is ready, which keeps the bag emptiest.
func (n *Node) Next(inOrder bool) (best *Node) {
	for node := range n.Nodes() {
		if node.Ready() && (best == nil || !inOrder && node.remoteness().Less(best.remoteness())) {
			best = node
		}
	}
	return best
}

func (n *Node) remoteness() Cost {
	switch {
	case n.Do == Find:
		return n.Cost.Add(Cost{Doubt: Doubtful})
	case n.Do == Make && n.Placed && n.Site.Steps > 0:
		return Ticks(n.Site.Cost + stationDelay)
	}
	return Ticks(n.Site.Cost)
}
