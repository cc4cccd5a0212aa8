package feedback

import (
	"maps"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

// Sent is an act on its way to the server, and how the hero expected things to stand when it got there.
type Sent struct {
	world.Act
	// By is who chose it.
	By string
	// Subject is the tile, recipe, item, offer or kind of thing that it is done to.
	Subject string
	// From is the hero's place, and Cell is where a move leads or a building goes.
	From  world.Place
	Cell  world.Pos
	Bag   world.Bag
	offer *world.Offer

	// Late means that other ticks came before its own, and Misplaced that by then the hero was not where it had expected.
	Late, Misplaced bool
}

// Describe notes how things stand for an act.
func Describe(m *memory.Memory, act world.Act) Sent {
	s := Sent{Act: act, From: m.You.Place(), Cell: m.Book.Wrap.Neighbour(m.You.At, act.Dir), Bag: m.You.Bag, Subject: act.Recipe + act.Item}
	switch thing := m.Sighting(act.Thing); {
	case act.Do == world.DoMove && m.Here() != nil:
		s.Subject = m.Here().Attempt(act.Dir)
	case act.Do == world.DoMove, act.Do == world.DoGather:
		s.Subject = m.TileAt(s.Cell).Name
	case act.Do == world.DoTrade:
		s.Subject, s.offer = act.Thing+"_"+act.Offer, offerOf(m, thing, act.Offer)
	case thing != nil:
		s.Subject += thing.Kind
	}
	return s
}

// Key names the act for lessons and cooldowns.
func (s *Sent) Key() string { return s.Do.On(s.Subject) }

// LandedLate says that the latest frame has the act's result, some ticks late, and where the hero stood before it.
func (s *Sent) LandedLate(m *memory.Memory, from world.Place) {
	s.Late, s.Misplaced = true, from != s.From
	if s.Misplaced {
		s.From, s.Cell = from, m.Book.Wrap.Neighbour(from.At, s.Dir)
	}
	if s.Misplaced && (s.Do == world.DoMove || s.Do == world.DoGather) {
		s.Subject = m.TileAt(s.Cell).Name
	}
}

// Astray reports whether the latest frame refuses the act only because things had changed by the time that it arrived.
// Such a refusal teaches nothing.
func (s *Sent) Astray(m *memory.Memory) bool {
	switch reason := m.Result.Reason; {
	case !s.Late, m.Result.OK:
		return false
	case reason == world.Busy, reason == world.OutOfReach:
		return true
	case s.Misplaced:
		return s.Do != world.DoMove || !m.TileAt(s.Cell).Walk // Open ground that refuses a step is news, wherever the step was meant.
	case reason == world.Missing, reason == world.BagFull:
		return !maps.Equal(s.Bag, m.You.Bag)
	case reason == world.NoStation:
		return !m.Abilities().HasStations(m.You.At, m.Book.Recipes[s.Recipe])
	}
	return s.Do == world.DoGather && m.TileAt(s.Cell).Name != s.Subject
}

// offerOf returns what an offer really takes and gives, or nil.
func offerOf(m *memory.Memory, trader *memory.Sighting, id string) *world.Offer {
	if trader == nil {
		return nil
	}
	for _, offer := range trader.Offers {
		if offer.ID == id {
			offer.Pay = m.Needs(plan.TradeID(trader.ID, id), offer.Pay)
			return &offer
		}
	}
	return nil
}
