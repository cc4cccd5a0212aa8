package eval

import (
	"slices"
	"testing"
	"time"

	"github.com/errant/errant/internal/games/tinvale/tinvaletest"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

// BenchmarkTick times the reader's whole share of a tick, from a line in to a
// line out, for heroes who play through the milestones with 100,000 cells remembered.
func BenchmarkTick(b *testing.B) { benchmarkTick(b, nil) }

// BenchmarkOrders is BenchmarkTick for heroes who fetch and carry under every kind of standing rule.
func BenchmarkOrders(b *testing.B) {
	benchmarkTick(b, new("never:fight, keep:wood 4, stay:start 60, avoid:goblin, avoid:flowers, when hp below 8 do go:start, "+
		"put:coal 20 at smelter, put:clay 10 at start, repeat"))
}

func benchmarkTick(b *testing.B, mission *string) {
	const ticksEach = 2000
	var took []time.Duration
	for seed := uint64(1); len(took) < b.N; seed++ {
		b.StopTimer()
		game, mem := tinvaletest.Vast(seed, "Brin")
		h := hero.New(hero.Config{Name: "Brin", Mission: mission})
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
		if mission != nil && mem.Mission.Status != memory.MissionWorking {
			b.Fatalf("seed %d: the mission is %+v", seed, mem.Mission)
		}
	}
	slices.Sort(took)
	ms := func(share float64) float64 { return took[int(share*float64(len(took)-1))].Seconds() * 1000 }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ms(0.5), "median-ms")
	b.ReportMetric(ms(0.99), "p99-ms")
	b.ReportMetric(ms(1), "worst-ms")
}
