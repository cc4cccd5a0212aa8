package cooldown_test

import (
	"slices"
	"testing"

	"github.com/errant/errant/internal/planner/cooldown"
)

func TestACooldownRunsForExactlyItsLatestTicks(t *testing.T) {
	var timer cooldown.Timer
	var table cooldown.Table[string]
	if timer.Active(0) || table.Active("door", 0) {
		t.Error("a zero value is running")
	}
	for _, ticks := range []int{100, 5} {
		timer.Start(10, ticks)
		table.Start("door", 10, ticks)
	}
	for now, want := range map[int]bool{10: true, 14: true, 15: false} {
		if timer.Active(now) != want || table.Active("door", now) != want {
			t.Errorf("at tick %d the timer is %v and the table %v, want %v", now, timer.Active(now), table.Active("door", now), want)
		}
	}
}

func TestStoppingOneKeyLeavesTheOthers(t *testing.T) {
	var table cooldown.Table[string]
	table.Start("door", 0, 9)
	table.Start("gate", 0, 9)
	table.Stop("door")
	if table.Active("door", 1) || !table.Active("gate", 1) {
		t.Errorf("door %v and gate %v, want only the gate", table.Active("door", 1), table.Active("gate", 1))
	}
}

func TestABusyTableDropsOnlyWhatHasRunOut(t *testing.T) {
	var table cooldown.Table[int]
	for now := range 1000 {
		table.Start(now, now, 2)
		if now > 0 && !table.Active(now-1, now) {
			t.Fatalf("at tick %d a cooldown with a tick left was dropped", now)
		}
	}
	if table.Active(0, 0) {
		t.Error("the first key is still held, long after it ran out")
	}
}

func TestStrikesGrowFourfoldUpToLong(t *testing.T) {
	for free, want := range [][]int{{8, 32, 128, 500, 500}, {0, 8, 32, 128, 500}, {0, 0, 8, 32, 128}} {
		var strikes cooldown.Strikes[string]
		var got []int
		for range 100 {
			got = append(got, strikes.Add("door", free))
		}
		if !slices.Equal(got[:5], want) || got[99] != cooldown.Long {
			t.Errorf("with %d free: %v and at last %d, want %v and %d", free, got[:5], got[99], want, cooldown.Long)
		}
	}
}

func TestClearingAKeyStartsItsStrikesAgain(t *testing.T) {
	var strikes cooldown.Strikes[string]
	strikes.Add("door", 0)
	strikes.Add("gate", 0)
	strikes.Clear("door")
	if strikes.Has("door") || !strikes.Has("gate") {
		t.Errorf("door %v and gate %v, want only the gate", strikes.Has("door"), strikes.Has("gate"))
	}
	if door, gate := strikes.Add("door", 0), strikes.Add("gate", 0); door != 8 || gate != 32 {
		t.Errorf("the next strikes earn %d and %d ticks, want 8 and 32", door, gate)
	}
}
