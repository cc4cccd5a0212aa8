package crossfire

import (
	"slices"
	"testing"

	"github.com/errant/errant/internal/adapter/crossfire/archetype"
	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
)

func TestOnlySpareItemsCountAsLoad(t *testing.T) {
	const hero = 9
	v := &inventory{faces: sight.NewFaces(nil)}
	v.update(packet.Player{Tag: hero})
	v.update(packet.ItemsPlaced{
		{Tag: 1, Location: hero, Count: 1, Grams: mostLoad, Flags: packet.FlagApplied},
		{Tag: 2, Location: hero, Count: 1, Grams: mostLoad, Sort: packet.SortMoney},
		{Tag: 3, Location: packet.Ground, Count: 1, Grams: mostLoad, Flags: packet.FlagUnpaid},
		{Tag: 4, Location: hero, Count: 2, Grams: mostLoad/2 - 50},
	})
	gem, coin := &archetype.Nature{Role: archetype.Loose, Value: 1000}, &archetype.Nature{Coin: true}
	if !v.worthTaking(gem, 100) || v.worthTaking(gem, 101) || !v.worthTaking(coin, 101) || v.owes() {
		t.Error("with room for 100 grams, a gem, a coin or the debt was misjudged")
	}
	v.update(packet.ItemsGone{4})
	if !v.worthTaking(gem, 101) || len(slices.Collect(v.spare())) != 0 {
		t.Error("what is gone still weighs")
	}
}
