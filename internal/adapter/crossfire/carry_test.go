package crossfire

import (
	"testing"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

func TestWhatIsDroppedIsAPileWithItsCountUntilItIsGone(t *testing.T) {
	s := armed(t, picture(0, 0, ".."), item(bagTag, 21, 0, '(', 2, sortSword), item(bagTag, 22, 0, '(', 4, sortSword))
	if _, sent := s.do(world.Act{Do: world.DoDrop, Item: "sword_dam3", Count: 3}); sent != "move 0 21 2; move 0 22 1" {
		t.Fatalf("it sent %q", sent)
	}
	s.feed("delitem "+be(4, 21), item(bagTag, 22, 0, '(', 3, sortSword), item(packet.Ground, 23, 0, '(', 3, sortSword), picture(0, 0, "(."))
	result, pile := s.finish(), s.thingAt(0, 0)
	if !result.OK || pile.Kind != world.KindPile || pile.Items.String() != "3 sword_dam3" {
		t.Fatalf("got %+v and %+v", result, pile)
	}
	s.feed("map2 "+be(2, (1+15)<<10|(0+15)<<4|1), "delinv 0")
	s.tick()
	if got := s.thingAt(-1, 0); got.ID != pile.ID || got.Items.String() != "3 sword_dam3" {
		t.Errorf("from a step away it is %+v", got)
	}
	s.feed(picture(1, 0, ".."))
	s.tick()
	if len(s.frame.Things) > 0 {
		t.Errorf("once taken, it is %+v", s.frame.Things)
	}
}

func TestATakeWithAnItemTakesOnlyThatMany(t *testing.T) {
	s := armed(t, picture(0, 0, "b."), item(packet.Ground, 21, 0, 'b', 5, sortFood), item(packet.Ground, 22, 0, '/', 1, sortSword))
	s.piles.stash()
	s.tick()
	pile := s.thingAt(0, 0).ID
	if reason, sent := s.do(world.Act{Do: world.DoTake, Thing: pile, Item: "helmet"}); reason != world.Gone || sent != "" {
		t.Errorf("for what is not there it gave %q, and sent %q", reason, sent)
	}
	if _, sent := s.do(world.Act{Do: world.DoTake, Thing: pile, Item: "bread", Count: 2}); sent != "move 9 21 2" {
		t.Fatalf("it sent %q", sent)
	}
	s.feed(item(packet.Ground, 21, 0, 'b', 3, sortFood), item(bagTag, 23, 0, 'b', 2, sortFood))
	if result := s.finish(); !result.OK || s.thingAt(0, 0).Items.String() != "3 bread, 1 sword_dam5" {
		t.Errorf("got %+v, and left %+v", result, s.frame.Things)
	}
}

func TestADropThatLeavesNoPileIsRefused(t *testing.T) {
	s := armed(t, picture(0, 0, ".."), item(bagTag, 21, 0, 'b', 2, sortFood))
	drop := world.Act{Do: world.DoDrop, Item: "bread", Count: 1}
	s.do(drop)
	if result := s.finish(); result.Reason != world.Invalid {
		t.Errorf("though the bag is unchanged, got %+v", result)
	}
	s.shop.observe(true)
	if reason, sent := s.do(drop); reason != world.Blocked || sent != "" {
		t.Errorf("in a shop it gave %q, and sent %q", reason, sent)
	}
}

func TestWhatAPlayerDropsIsShownThoughItIsTooHeavyToBeLoot(t *testing.T) {
	for dropper, want := range map[string]string{"W": "1 bread", "G": ""} {
		s := armed(t, picture(0, 0, "."+dropper), item(bagTag, 21, 0, 'b', 1, sortFood))
		s.inventory.items[len(s.inventory.items)-1].Grams = 2 * mostLoad
		s.tick()
		s.feed(picture(0, 0, ".b"))
		s.tick()
		got := ""
		if len(s.frame.Things) > 0 {
			got = s.frame.Things[0].Items.String()
		}
		if got != want {
			t.Errorf("where %s stood there is %+v", dropper, s.frame.Things)
		}
	}
}
