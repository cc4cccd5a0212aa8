package policy

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// A stranger scores talkStranger. One close by beats a milestone, while something is sought that no rumour tells of.
	talkStranger, talkStepsPerPoint = 35, 5
	askTop, askPerStep              = 125, 2.5
	// Somebody who has been spoken to gains a point in each talkAgainTicks, up to talkAgainTop.
	talkAgainTicks, talkAgainTop = 200, 18

	// A trade that brings something in demand scores by how near it is.
	tradeNear, tradePerStep, tradeFar = 105, 4, 25
)

// talking offers a word with the nearest who have anything to say.
type talking struct{}

func (p talking) Propose(env *skill.Env, menu *Menu) {
	for _, t := range nearest(env, func(s *memory.Sighting) bool { return env.Mem.Sociable(s.Kind) }) {
		if o, _ := menu.Offer(world.Talk, t.ID, 1); o != nil {
			o.Score = p.score(env, t)
		}
	}
}

func (talking) score(env *skill.Env, t nav.Thing) float64 {
	m, steps := env.Mem, float64(t.Cost)
	switch {
	case t.Talked > 0:
		return min(float64(m.Now-t.Talked)/talkAgainTicks, talkAgainTop) - steps/talkStepsPerPoint
	case slices.ContainsFunc(env.Inventory.Demand().Unfound, func(subject string) bool { return m.Hearsay().About(subject) == nil }):
		return max(askTop-askPerStep*steps, talkStranger)
	}
	return talkStranger - steps/talkStepsPerPoint
}

// bartering offers the nearest traders' offers. The trade skill refuses those that are bad.
type bartering struct{}

func (bartering) Propose(env *skill.Env, menu *Menu) {
	book := env.Mem.Book
	for _, t := range nearest(env, func(s *memory.Sighting) bool { return len(s.Offers) > 0 }) {
		for _, offer := range t.Offers {
			o, _ := menu.Offer(world.Trade, t.TradeGoal(offer.ID).Target, 1)
			if o == nil {
				continue
			}
			for item, n := range o.Facts.Gain {
				o.Facts.Needed += min(env.Inventory.Demand().Lack[item], max(n, 0))
			}
			if o.Facts.Needed > 0 {
				o.Score = max(tradeNear-tradePerStep*float64(o.Facts.Steps), tradeFar)
			} else {
				o.Score = pastimeScore(env, o, book.Worth(o.Facts.Gain)-book.Worth(o.Facts.Pay))
			}
		}
	}
}

// hunting offers the nearest foes and prey that the hero can beat, for what they drop.
type hunting struct{}

func (hunting) Propose(env *skill.Env, menu *Menu) {
	m := env.Mem
	for _, t := range nearest(env, func(s *memory.Sighting) bool { return m.Hostile(s.Kind) || len(m.Book.Creatures[s.Kind].Drops) > 0 }) {
		if !env.Foes.Beatable(t.Thing) {
			continue
		}
		if o, _ := menu.Offer(world.Hunt, t.Kind, 1); o != nil {
			o.Score = pastimeScore(env, o, m.Book.Worth(m.Book.Creatures[t.Kind].Drops))
		}
	}
}
