package skill

import (
	"errors"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
)

// maxOutfits is how often one goal may turn back for what its way takes. A wide gap and a small bag need several trips.
const maxOutfits = 12

// turnsBack reports whether a task has failed for want of something to dig or bridge with, which the goal will now fetch first.
func (r *Runner) turnsBack(how error) bool {
	env := r.goals.env
	if r.task == nil || r.outfit != nil || r.outfits == maxOutfits {
		return false
	}
	var trip *nav.Trip
	switch {
	case r.Searching() && (errors.Is(how, ErrNotFound) || errors.Is(how, errExplored)):
	case !r.Searching() && (nav.Walled(how) || errors.Is(how, nav.ErrLongWay)):
		trip = &r.progress.trip
	default:
		return false
	}
	outfit, found := env.Nav.OutfitFor(trip)
	if !found || r.planOutfit(outfit) == nil {
		return false
	}
	r.outfit, r.outfits, r.clock.progressAt = &outfit, r.outfits+1, r.clock.ticks
	r.Replan()
	return true
}

// planOutfit returns nil if the bag holds it already, or it is not to be had.
func (r *Runner) planOutfit(outfit nav.Outfit) *plan.Node {
	b := r.goals.Builder(plan.AllAtOnce)
	root := b.Holding(&plan.Node{Do: arriving, What: "the way"}, outfit.Tools)
	if root != nil {
		root = b.Using(root, outfit.Makings)
	}
	if root == nil || root.Cost.Doubt > 0 || root.Next(false) == root {
		return nil
	}
	return root
}

// nextPlan is that of the outfit until the bag holds it, and then the goal's.
func (r *Runner) nextPlan() (root *plan.Node, batched bool, err error) {
	if r.outfit != nil {
		if root := r.planOutfit(*r.outfit); root != nil {
			return root, false, nil
		}
		r.outfit = nil
		r.goals.env.Nav.Reconsider()
	}
	return r.goals.fit(r.goal, r.crowded)
}
