package plan_test

import (
	"fmt"
	"testing"

	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

func carrying(t *testing.T, capacity int, bag world.Bag) *scene {
	laws := marsh()
	laws.Body.Capacity, laws.Body.Stats["belly"] = capacity, 50
	laws.Rulebook.Items["toadstool"] = world.Item{Restores: world.Bag{"belly": 9, world.HP: -1}}
	return draw(t, laws, "@", bag)
}

func TestABagIsCrowdedPastSevenEighthsOfItsLimit(t *testing.T) {
	limited, endless := carrying(t, 16, world.Bag{"reed": 5}).Env.Inventory, carrying(t, 0, world.Bag{"reed": 5}).Env.Inventory
	expect(t, "room", []int{limited.Room(), endless.Room()}, []int{11, plan.Unlimited - 5})
	expect(t, "crowds", []bool{limited.Crowds(14), limited.Crowds(15), endless.Crowds(1_000_000)}, []bool{false, true, false})
}

func TestALimitThatARefusalShowedIsBelievedForAWhile(t *testing.T) {
	s := carrying(t, 0, world.Bag{"reed": 5})
	for _, ticks := range []int{240, 960} {
		s.Env.Inventory.Full()
		s.Wait(ticks - 1)
		expect(t, fmt.Sprint("on the last of ", ticks), s.Env.Inventory.CapacityOr(99), 5)
		s.Wait(1)
		expect(t, fmt.Sprint("after ", ticks), s.Env.Inventory.CapacityOr(99), 99)
	}
}

func TestRoomIsMadeFromTheUnneededThenTheDemandThenTheKit(t *testing.T) {
	s := carrying(t, 20, world.Bag{"amber": 1, "sand": 4, "reed": 3, "rake": 1, "cress": 3, "salt": 1})
	s.demand.Keep = world.Bag{"reed": 2}
	var drops []string
	for range 20 {
		act, ok := s.Env.Inventory.MakeRoom(3, world.Bag{"salt": 1})
		if !ok {
			break
		}
		drops = append(drops, fmt.Sprint(act.Count, " ", act.Item))
		s.Do(act)
	}
	expect(t, "drops", drops, []string{"1 cress", "1 reed", "3 sand", "1 sand", "1 amber", "2 reed", "2 cress", "1 rake"})
}

func TestWhatIsSaleableIsNotFoodKitOrInDemand(t *testing.T) {
	s := carrying(t, 0, world.Bag{"cress": 9, "rake": 2, "spear": 1, "sand": 5, "salt": 1, "amber": 1})
	s.demand.Keep = world.Bag{"sand": 2, "salt": 1}
	s.Env.Cooldowns.Acts.Start("sell:amber", s.Mem.Now, 9)
	expect(t, "saleable", s.Env.Inventory.Saleable(), world.Bag{"rake": 1, "sand": 3})
}

func TestASupplyCountsOnlyFoodThatCanBeEatenSafely(t *testing.T) {
	bag := world.Bag{"cress": 2, "toadstool": 1, "reed": 1}
	s := carrying(t, 0, bag)
	expect(t, "supply", s.Env.Inventory.Supply("belly"), world.Stat{Now: 70, Most: 50})
	expect(t, "nourishment", s.Env.Inventory.Nourishment(bag), 20)
	s.Mem.Refusal("use:cress", world.Bag{"spoon": 1})
	expect(t, "with no spoon", s.Env.Inventory.Supply("belly").Now, 50)
	expect(t, "spoon and fork are items", []bool{s.Env.Inventory.IsItem("spoon"), s.Env.Inventory.IsItem("fork")}, []bool{true, false})
}
