package crossfire

import (
	"slices"
	"testing"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

const (
	bagTag                          = 9
	sortSword, sortHelmet, sortFood = 101, 271, 601
	wielded                         = 2
)

// armed has a hero with the bronze sword that it began with.
func armed(t *testing.T, drawn string, packets ...string) *fakeServer {
	s := inPlay(t, drawn)
	s.feed(item(bagTag, 20, wielded|packet.FlagLocked, '(', 1, sortSword))
	s.feed(packets...)
	s.tick()
	return s
}

func (s *fakeServer) has(bag string, worn ...string) {
	s.Helper()
	if you := s.frame.You; you.Bag.String() != bag || !slices.Equal(you.Worn, worn) {
		s.Errorf("it has %v and wears %v, want %s and %v", you.Bag, you.Worn, bag, worn)
	}
}

func equip(item string) world.Act { return world.Act{Do: world.DoEquip, Item: item} }

func TestABetterSwordIsWieldedAndTheFirstIsKeptInReserve(t *testing.T) {
	s := armed(t, picture(0, 0, ".."), item(bagTag, 21, 0, '/', 1, sortSword))
	s.has("1 sword_dam3, 1 sword_dam5", "sword_dam3")
	if got := s.rules.Items["sword_dam5"]; got.Slot != "weapon" || got.Damage != 5 || !baseRulebook().Allows(world.DoEquip) {
		t.Errorf("the steel sword is %+v", got)
	}
	if reason, sent := s.do(equip("sword_dam3")); reason != "" || sent != "" {
		t.Errorf("wielding what it wields gave %q, and sent %q", reason, sent)
	}
	if _, sent := s.do(equip("sword_dam5")); sent != "apply 21" {
		t.Fatalf("it sent %q", sent)
	}
	s.feed(item(bagTag, 20, packet.FlagLocked, '(', 1, sortSword), item(bagTag, 21, wielded, '/', 1, sortSword))
	if result := s.finish(); !result.OK {
		t.Errorf("got %+v", result)
	}
	s.has("1 sword_dam5", "sword_dam5")
	for _, act := range []world.Act{{Do: world.DoSell, Item: "sword_dam5"}, {Do: world.DoDrop, Item: "sword_dam3"}} {
		if reason, sent := s.do(act); reason != world.Invalid || sent != "" {
			t.Errorf("%v gave %q, and sent %q", act, reason, sent)
		}
	}
	if _, sent := s.do(world.Act{Do: world.DoDrop, Item: "sword_dam5"}); sent != "move 0 21 1" {
		t.Errorf("to drop what it has found and wields, it sent %q", sent)
	}
	s.feed("delitem " + be(4, 21))
	s.tick()
	s.has("1 sword_dam3")
}

func TestWhatCannotBePutOnIsRefusedAndHasNoSlot(t *testing.T) {
	s := armed(t, picture(0, 0, ".."),
		item(bagTag, 21, packet.FlagCursed, '/', 1, sortSword), item(bagTag, 22, 0, '/', 1, sortFood),
		item(bagTag, 23, 0, 'b', 1, sortFood), item(bagTag, 24, 0, '^', 1, sortHelmet))
	s.do(equip("helmet"))
	s.feed("drawextinfo 0 13 5 You don't have the body to use a helmet")
	if result := s.finish(); result.Reason != world.Invalid || result.Text != "You don't have the body to use a helmet" {
		t.Errorf("got %+v", result)
	}
	for _, name := range []string{"cursed_sword_dam5", "unusable_sword_dam5", "bread", "unusable_helmet"} {
		if reason, sent := s.do(equip(name)); reason != world.Invalid || sent != "" || s.frame.You.Bag[name] != 1 || s.rules.Items[name].Slot != "" {
			t.Errorf("%s gave %q and sent %q, with %v in the bag", name, reason, sent, s.frame.You.Bag)
		}
	}
	s.feed(item(bagTag, 20, wielded|packet.FlagCursed, '(', 1, sortSword), item(bagTag, 25, 0, '/', 1, sortSword))
	if reason, sent := s.do(equip("sword_dam5")); reason != world.Invalid || sent != "" {
		t.Errorf("with a cursed sword in hand it gave %q, and sent %q", reason, sent)
	}
}

func TestWorthlessGearIsLootOnlyIfItIsBetter(t *testing.T) {
	s := armed(t, picture(0, 0, ".(/^"))
	if len(s.frame.Things) != 2 || s.thingAt(2, 0).Items["sword_dam5"] != 1 || s.thingAt(3, 0).Items["helmet"] != 1 {
		t.Errorf("it sees %+v", s.frame.Things)
	}
}
