package eval

import (
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

func carried(lag Lag, seed uint64, ticks int) (ids []int) {
	w := newWire(lag, seed)
	for id := 1; id <= ticks; id++ {
		ids = append(ids, w.carry(&world.Act{ID: id}).ID)
	}
	return ids
}

func TestAWireDelaysActsAndDropsTheOlderOfTwo(t *testing.T) {
	if got := carried(Lag{2, 2}, 1, 5); !slices.Equal(got, []int{0, 0, 1, 2, 3}) {
		t.Errorf("a steady lag carried %v", got)
	}
	ids := carried(Lag{1, 3}, 1, 2000)
	if !slices.Equal(ids, carried(Lag{1, 3}, 1, 2000)) || slices.Equal(ids, carried(Lag{1, 3}, 2, 2000)) {
		t.Error("the seed does not decide the lag")
	}
	for i, id := range ids {
		if late := i + 1 - id; id != 0 && (late < 1 || late > 3) {
			t.Fatalf("act %d was %d ticks late", id, late)
		}
	}
	// With delays of 1 to 3 and no overtaking, 17 ticks in 27 have an act.
	landed := slices.DeleteFunc(ids, func(id int) bool { return id == 0 })
	if !slices.IsSorted(landed) || len(landed) < 1200 || len(landed) > 1320 {
		t.Errorf("%d of 2000 landed", len(landed))
	}
}

func TestTinvaleIsFinishedAlmostAsSoonUnderLag(t *testing.T) {
	long(t)
	total := func(lag Lag) (ticks float64) {
		s := tinvaleFor(8000)
		s.Lag = lag
		for seed := range uint64(6) {
			e := play(t, s, seed+1)
			if !e.Finished {
				t.Errorf("under %v, seed %d reached %d milestones", lag, e.Seed, len(e.Milestones))
			}
			ticks += float64(e.Ticks)
		}
		return ticks
	}
	prompt := total(Lag{})
	for lag, most := range map[int]float64{1: 1.15, 2: 1.3, 4: 1.6} {
		if times := total(Lag{lag, lag}) / prompt; times > most {
			t.Errorf("%d late, it took %.2f times as long", lag, times)
		}
	}
}

func TestTinvaleIsFinishedWithFewDeathsThoughLagLosesBlows(t *testing.T) {
	long(t)
	s, deaths := tinvaleFor(8000), 0
	s.Lag = Lag{1, 3}
	// A helmet takes more ore than one cave holds. Stocking up in passing must not turn into a search.
	s.Watch = func(row memory.Row) {
		if d, ok := row.(memory.Decision); ok && strings.HasPrefix(d.Choice, "gather:") && strings.Contains(d.Outcome, "took too long") {
			t.Errorf("on tick %d, %s %s", d.Tick, d.Choice, d.Outcome)
		}
	}
	for seed := range uint64(6) {
		e := play(t, s, seed+1)
		deaths += e.Deaths
		if !e.Finished {
			t.Errorf("seed %d reached %d milestones", e.Seed, len(e.Milestones))
		}
	}
	if deaths > 6 {
		t.Errorf("it died %d times", deaths)
	}
}

func TestPacManIsClearedUnderLag(t *testing.T) {
	long(t)
	for lag, least := range map[int]int{1: 17, 2: 12} {
		s, cleared := pacmanWith(games.Variant{}), 0
		s.Lag = Lag{lag, lag}
		for seed := range uint64(20) {
			if play(t, s, seed+1).Won {
				cleared++
			}
		}
		if cleared < least {
			t.Errorf("%d late, it cleared %d of 20", lag, cleared)
		}
	}
}
