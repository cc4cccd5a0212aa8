package skill

import (
	"errors"
	"fmt"
	"slices"

	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

// Unplannable says, by id, why the hero can see no way to each unreached milestone for which that is so.
// It is for those who write a game's rulebook.
func (gs *Goals) Unplannable() map[string]string {
	m, reasons := gs.env.Mem, map[string]string{}
	for _, milestone := range m.Unreached() {
		root, err := gs.Expand(gs.Builder(plan.AllAtOnce), Goal{Goal: world.Goal{Verb: world.Earn, Target: milestone.ID}})
		switch {
		case milestone.Did == world.DoSleep && m.Book.Traits.Sleep, slices.Contains(m.Book.Beds, milestone.With):
			// It comes when the hero is tired.
		case milestone.Did == world.DoSell, milestone.Did == world.DoBuy, milestone.Did == world.DoApply && m.Book.Traits.Exits:
			// A policy sees to these as the chance comes, with no plan.
		case err != nil:
			reasons[milestone.ID] = noFirstStep(milestone)
		default:
			for node := range root.Nodes() {
				if why := hopelessSearch(m.Book, node); why != "" {
					reasons[milestone.ID] = why
				}
			}
		}
	}
	return reasons
}

// ErrHopeless starts the error for a plan that needs what the game does not have.
var ErrHopeless = errors.New("nothing in this game can do it")

// Hopeless says why a plan cannot succeed, if it has a search that cannot.
func Hopeless(book *world.Book, root *plan.Node) error {
	for node := range root.Nodes() {
		if why := hopelessSearch(book, node); why != "" {
			return fmt.Errorf("%w: %s", ErrHopeless, why)
		}
	}
	return nil
}

// hopelessSearch says why a node is a search that cannot succeed, if it is.
func hopelessSearch(book *world.Book, node *plan.Node) string {
	_, creature := book.Creatures[node.What]
	if node.Do != plan.Find || creature || book.ID(node.What) != world.Unknown || (world.Thing{Kind: node.What}).Lootable() {
		return ""
	}
	switch {
	case node.Count == 0 && node.What != AnyOffers:
		return "the rulebook has no tile or creature called " + node.What
	case book.HasTraders():
		return ""
	case node.What == AnyOffers:
		return "no creature trades"
	case len(book.Makes[node.What]) > 0:
		return "every recipe for " + node.What + " needs what it leads to, and nobody trades"
	}
	return "no tile, recipe or creature leads to " + node.What + ", and nobody trades"
}

func noFirstStep(m world.Milestone) string {
	switch {
	case len(m.Have) > 0:
		return fmt.Sprintf("its %d items, with what it takes to get them, do not fit in the bag", m.Have.Total())
	case m.Built != "":
		return "no recipe that can be carried out builds " + m.Built
	case m.Slain != "":
		return m.Slain + " is not in the rulebook, or cannot be beaten with anything that is"
	case m.Clear != "":
		return "the rulebook has no way to remove a tile called " + m.Clear
	case m.Did == "":
		return "it has none of have, built, slain, did and clear"
	case m.With != "":
		return fmt.Sprintf("the rulebook allows no %q act with %q", m.Did, m.With)
	}
	return fmt.Sprintf("%q is no act, or the rulebook has nothing to do it to", m.Did)
}
