package threat_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/errant/errant/internal/world"
)

// approach shows a killer coming down a corridor for some ticks, until it is twelve cells east of the hero. A coin lies at six.
func approach(letter string, speed float64, ticks int) *scene {
	s := newScene(false)
	s.you.Effects = world.Bag{"power": 30}
	for left := ticks; left >= 0; left-- {
		behind := int(math.Ceil(speed * float64(left)))
		s.see(strings.Repeat(".", 20) + "@.....$....." + strings.Repeat(".", behind) + letter + strings.Repeat(".", 40-behind))
	}
	return s
}

func TestAKillersSpeedIsLearnedByWatching(t *testing.T) {
	// Room is the cells that the hero gets to before the killer could, whose first step may come at once.
	for name, c := range map[string]struct {
		speed       float64
		ticks, room int
	}{
		"every second tick":       {0.5, 8, 7},
		"as fast as the hero":     {1, 8, 5},
		"two cells a tick":        {2, 8, 3},
		"too briefly to tell":     {2, 7, 5},
		"by leaps, which are not": {3, 8, 5},
	} {
		expect(t, name, approach("G", c.speed, c.ticks).moves(roving)[world.East].Facts.Room, c.room)
	}
}

func TestTheSameCorridorIsRiskierTheFasterTheKiller(t *testing.T) {
	cost := func(speed float64) float64 { return approach("G", speed, 8).moves(roving)[world.East].Cost }
	if slow, even, fast := cost(0.5), cost(1), cost(2); slow >= even || even >= fast {
		t.Errorf("the step costs %.1f, %.1f and %.1f at half, once and twice the hero's speed", slow, even, fast)
	}
}

func TestAFrightenedKillerIsPreyOnlyIfItWasSeenToBeSlow(t *testing.T) {
	for speed, want := range map[float64]int{0.5: 12, 1: 0} {
		expect(t, fmt.Sprint("prey at speed ", speed), approach("g", speed, 8).moves(roving)[world.East].Facts.Prey, want)
	}
}

func TestAKillerIsExpectedToTurnBackOnceOneHasBeenSeenTo(t *testing.T) {
	// Both end four cells east, walking away. The ground behind one that never turns back is all room.
	for name, c := range map[string]struct {
		frames []string
		room   int
	}{
		"steady": {[]string{"$@.G........", "$@..G.......", "$@...G......"}, 4},
		"fickle": {[]string{"$@...G......", "$@..G.......", "$@...G......"}, 1},
	} {
		expect(t, name, outdoors(c.frames...).moves(roving)[world.East].Facts.Room, c.room)
	}
}
