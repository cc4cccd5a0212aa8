package eval

import (
	"slices"
	"testing"
	"time"

	"github.com/errant/errant/internal/games/tinvale/tinvaletest"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

// BenchmarkTick times the reader's whole share of a tick, from a line in to a
// line out, for heroes who play through the milestones with 100,000 cells remembered.
func BenchmarkTick(b *testing.B) {
	const ticksEach = 2000
	var took []time.Duration
	for seed := uint64(1); len(took) < b.N; seed++ {
		b.StopTimer()
		game, mem := tinvaletest.Vast(seed, "Brin")
		h := hero.New(hero.Config{Name: "Brin"})
		h.Step(hero.Arrival{Rulebook: game.Rulebook(), Memory: mem})
		b.StartTimer()
		for i := 0; i < ticksEach && len(took) < b.N; i++ {
			line, _ := worldparse.Encode(game.Frame("Brin"))
			began := time.Now()
			frame, _ := worldparse.Decode(line)
			act := *h.Step(hero.Tick{Frame: frame.(world.Frame)}).Act
			if _, err := worldparse.Encode(act); err != nil {
				b.Fatal(err)
			}
			took = append(took, time.Since(began))
			game.Tick(map[string]world.Act{"Brin": act})
		}
	}
	slices.Sort(took)
	ms := func(share float64) float64 { return took[int(share*float64(len(took)-1))].Seconds() * 1000 }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ms(0.5), "median-ms")
	b.ReportMetric(ms(0.99), "p99-ms")
	b.ReportMetric(ms(1), "worst-ms")
}
