package plan_test

import (
	"fmt"
	"testing"

	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

func swap(pay string, n int, get string) world.Offer {
	return world.Offer{ID: "o", Pay: world.Bag{pay: n}, Get: world.Bag{get: 1}}
}

// market has a pedlar with one offer, and a hero with two salt.
func market(t *testing.T, offer world.Offer) (s *scene, id string) {
	s = draw(t, marsh(), "@.M", world.Bag{"salt": 2})
	pedlar := &s.Mem.Sightings[0]
	pedlar.Offers = []world.Offer{offer}
	return s, plan.TradeID(pedlar.ID, offer.ID)
}

func TestAFairOfferGivesSomethingAndLosesNoValue(t *testing.T) {
	book := world.NewBook(marsh().Rulebook, nil)
	expect(t, "5 reeds for a salt", plan.Fair(book, swap("reed", 5, "salt")), true)
	expect(t, "6 reeds for a salt", plan.Fair(book, swap("reed", 6, "salt")), false)
	expect(t, "nothing for nothing", plan.Fair(book, world.Offer{}), false)
}

func TestALosingTradeIsPlannedOnlyAsTheDemandsOnlyWay(t *testing.T) {
	s, id := market(t, swap("salt", 2, "sand"))
	expect(t, "as a rule", outline(s.need("sand", 1)), "gather 1 sand (find shoal)")
	expect(t, "its doubt for the demand", s.builder(plan.ForDemand).Need("sand", 1).Cost.Doubt, 2*plan.Doubtful)
	s.demand.OnlyWay = map[string]bool{id: true}
	expect(t, "as the only way", outline(s.need("sand", 1)), "trade 1 pedlar (have 2 salt)")
}

func TestAPriceComesOnTopOfWhatTheDemandKeeps(t *testing.T) {
	s, _ := market(t, swap("salt", 1, "amber"))
	expect(t, "with no demand", s.need("amber", 2).Tally(plan.Have)["salt"], 2)
	s.demand.Keep = world.Bag{"salt": 1}
	expect(t, "with one kept", s.need("amber", 1).Tally(plan.Have)["salt"], 1)
	expect(t, "in batches", outline(s.builder(plan.InBatches).Need("amber", 2)), "trade 1 pedlar (have 1 salt)")
	s.demand.Keep = world.Bag{"salt": 2}
	expect(t, "with both kept", s.need("amber", 1).Tally(plan.Have)["salt"], 0)
}

func TestATradeIsNotUndoneForAThousandTicks(t *testing.T) {
	for _, c := range []struct {
		made world.Offer
		ago  int
		want plan.Work
	}{
		{swap("amber", 1, "salt"), 1000, plan.Find},
		{swap("amber", 1, "salt"), 1001, plan.Trade},
		{swap("reed", 1, "salt"), 0, plan.Trade},
		{swap("salt", 1, "amber"), 0, plan.Trade},
	} {
		s, _ := market(t, swap("salt", 1, "amber"))
		s.expander.Trades.Made(c.made, s.Mem.Now-c.ago)
		expect(t, fmt.Sprint(c.ago, " ticks after ", c.made), s.need("amber", 1).Do, c.want)
	}
}
