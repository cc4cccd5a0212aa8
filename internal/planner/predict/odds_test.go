package predict

import (
	"math"
	"testing"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/feedback"
	"github.com/errant/errant/internal/world"
)

func TestTheOddsThatAStepInFlightIsDropped(t *testing.T) {
	m := memory.Restore(memory.Snapshot{})
	if err := m.Knowledge().Learn(world.Rulebook{Tiles: map[string]world.Tile{"floor": {Glyph: ".", Walk: true}}}); err != nil {
		t.Fatal(err)
	}
	m.Observe(world.Frame{N: 1, View: world.View{Rows: []string{".."}}})
	f := &Flight{meter: lagMeter{Lag: Lag{1, 1, 2}}}
	f.Add(feedback.Sent{Act: world.Act{Do: world.DoMove, Dir: world.East}})
	f.frames++

	var dropped, all float64
	for _, c := range (&Predictor{mem: m}).odds(f, f.acts) {
		all += c.Weight
		if c.At == m.You.At {
			dropped += c.Weight
		}
	}
	// The step, the next act and the one after have eight sets of lags. The next act is carried out in six,
	// and in two of those it has dropped the step.
	if math.Abs(dropped/all-2.0/6) > 1e-9 {
		t.Errorf("it is dropped in %v of %v", dropped, all)
	}
}
