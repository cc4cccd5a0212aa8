package crossfire

import (
	"fmt"
	"testing"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

func TestATillLeadsInAndOutByTurns(t *testing.T) {
	var s shop
	for i, step := range []struct {
		by             world.Fixture
		said           string
		samePath, want bool
	}{
		{by: world.Till, samePath: true, want: true},
		{by: world.Till, samePath: true},
		{by: world.Till, said: "Thank you for visiting our shop.", samePath: true},
		{by: world.Exit, samePath: true},
		{by: world.Till},
	} {
		s.hear(step.said)
		s.leave(step.by)
		s.arrive(step.samePath)
		if s.inside() != step.want {
			t.Errorf("after step %d, inside is %v", i, s.inside())
		}
	}
}

func TestBreadIsLootOrGoodsOrNothing(t *testing.T) {
	book := newRulebook()
	p := &piles{
		scene: sceneOf(t, ".b"), locator: locatedOn("/baker"), inventory: &inventory{}, shop: &shop{},
		book: book, sprites: &spriteLoader{out: &packet.Outbox{}, book: book}, junk: junkSet{},
	}
	shows := func(when, want string) {
		t.Helper()
		got := ""
		for _, thing := range p.things() {
			got += fmt.Sprintf("%s of %v for %d", thing.Kind, thing.Items, thing.Price)
		}
		if got != want {
			t.Errorf("%s it shows %q, want %q", when, got, want)
		}
	}
	shows("at first", "pile of 1 bread for 0")
	p.locator.chart().RecordTill()
	shows("near a till", "")
	p.shop.observe(true)
	shows("on the shop's floor", "goods of 1 bread for 56")
	p.discard(p.locator.place(world.Pos{X: 1}))
	shows("once discarded", "")
}
