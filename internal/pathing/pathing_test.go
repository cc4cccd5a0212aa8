package pathing

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"codeberg.org/anaseto/gruid"
	"codeberg.org/anaseto/gruid/paths"

	"github.com/errant/errant/internal/world"
)

// field is a rectangle of costs, with outside as the cost of all beyond it.
type field struct {
	origin        world.Pos
	width, height int
	costs         []uint8
	outside       uint8
}

func (f *field) cost(p world.Pos) uint8 {
	p = p.Sub(f.origin)
	if p.X < 0 || p.Y < 0 || p.X >= f.width || p.Y >= f.height {
		return f.outside
	}
	return f.costs[p.Y*f.width+p.X]
}

func (f *field) Fill(origin world.Pos, costs *Costs) {
	for i := range costs {
		costs[i] = f.cost(origin.Add(world.Pos{X: i % Side, Y: i / Side}))
	}
}

// dijkstra is the plainest possible search, for comparison. With flat, every open cell costs one.
func dijkstra(f *field, wrap world.Wrap, from world.Pos, flat bool) map[world.Pos]int {
	dist, open := map[world.Pos]int{from: 0}, []world.Pos{from}
	for len(open) > 0 {
		p := slices.MinFunc(open, func(a, b world.Pos) int { return dist[a] - dist[b] })
		open = slices.DeleteFunc(open, func(q world.Pos) bool { return q == p })
		for _, d := range world.Dirs {
			q := wrap.Neighbour(p, d)
			cost := int(f.cost(q))
			if flat {
				cost = min(cost, 1)
			}
			if old, seen := dist[q]; cost != Blocked && (!seen || dist[p]+cost < old) {
				dist[q], open = dist[p]+cost, append(open, q)
			}
		}
	}
	return dist
}

func randomField(dice *rand.Rand) (f *field, wrap world.Wrap, anywhere func() world.Pos) {
	f = &field{width: 1 + dice.IntN(40), height: 1 + dice.IntN(40)}
	if dice.IntN(3) == 0 {
		wrap = world.Wrap{f.width, f.height}
	} else {
		f.origin = world.Pos{X: dice.IntN(100) - 70, Y: dice.IntN(100) - 70}
	}
	for range f.width * f.height {
		f.costs = append(f.costs, []uint8{Blocked, Blocked, 1, 1, 1, 2, 9, 255}[dice.IntN(8)])
	}
	return f, wrap, func() world.Pos { return f.origin.Add(world.Pos{X: dice.IntN(f.width), Y: dice.IntN(f.height)}) }
}

func TestRouteCostsWhatDijkstraFinds(t *testing.T) {
	var finder Finder
	for seed := range uint64(600) {
		dice := rand.New(rand.NewPCG(seed, 1))
		f, wrap, anywhere := randomField(dice)
		s := Search{Grid: f, Wrap: wrap, From: anywhere(), Beside: dice.IntN(2) == 0}
		for range []int{1, 1, 3, fewTargets + 4}[dice.IntN(4)] {
			s.Targets = append(s.Targets, anywhere())
		}
		arrived := func(p world.Pos) bool {
			return slices.ContainsFunc(s.Targets, func(t world.Pos) bool { return p == t || s.Beside && wrap.Dist(p, t) == 1 })
		}
		want := math.MaxInt
		for p, d := range dijkstra(f, wrap, s.From, false) {
			if arrived(p) {
				want = min(want, d)
			}
		}

		path, outcome := finder.Route(s)
		if (outcome == Found) != (want != math.MaxInt) {
			t.Fatalf("seed %d: the outcome is %v, and Dijkstra's cost is %d", seed, outcome, want)
		}
		at, got := s.From, 0
		for _, p := range path {
			if wrap.Toward(at, p) == "" || f.cost(p) == Blocked {
				t.Fatalf("seed %d: the path steps from %v to %v", seed, at, p)
			}
			at, got = p, got+int(f.cost(p))
		}
		if outcome == Found && (got != want || !arrived(at)) {
			t.Fatalf("seed %d: the path costs %d and ends at %v; want %d", seed, got, at, want)
		}
	}
}

func TestFloodCountsTheStepsThatDijkstraDoes(t *testing.T) {
	var finder Finder
	for seed := range uint64(200) {
		f, wrap, anywhere := randomField(rand.New(rand.NewPCG(seed, 2)))
		from := anywhere()
		want := dijkstra(f, wrap, from, true)
		if whole := finder.Flood(f, wrap, math.MaxInt, from); !whole || finder.Reached() != len(want) {
			t.Fatalf("seed %d: reached %d cells, want %d", seed, finder.Reached(), len(want))
		}
		for p, steps := range want {
			if got, _ := finder.Steps(p); got != steps || len(finder.Path(p)) != steps {
				t.Fatalf("seed %d: %v is %d steps away, want %d", seed, p, got, steps)
			}
		}
	}
}

func TestSpreadCostsWhatDijkstraFinds(t *testing.T) {
	var finder Finder
	for seed := range uint64(200) {
		f, wrap, anywhere := randomField(rand.New(rand.NewPCG(seed, 3)))
		from := anywhere()
		want := dijkstra(f, wrap, from, false)
		if whole := finder.Spread(f, wrap, math.MaxInt, from); !whole || finder.Reached() != len(want) {
			t.Fatalf("seed %d: reached %d cells, want %d", seed, finder.Reached(), len(want))
		}
		last := 0
		for i := range finder.Reached() {
			p, cost := finder.Nth(i)
			paid := 0
			for _, step := range finder.Path(p) {
				paid += int(f.cost(step))
			}
			if cost != want[p] || paid != cost || cost < last {
				t.Fatalf("seed %d: %v is said to cost %d after %d, by a path of %d; want %d", seed, p, cost, last, paid, want[p])
			}
			last = cost
		}
	}
}

func TestACappedSearchLeadsTowardItsTarget(t *testing.T) {
	var finder Finder
	// The target is walled in, on an endless plane, so only the cap can end the search.
	f := &field{origin: world.Pos{X: 49, Y: -1}, width: 3, height: 3, costs: make([]uint8, 9), outside: 2}
	path, outcome := finder.Route(Search{Grid: f, Targets: []world.Pos{{X: 50}}, Limit: 9000})
	if outcome != Capped || path[len(path)-1].Sub(world.Pos{X: 50}).Len() != 2 {
		t.Errorf("got %v, ending at %v", outcome, path[len(path)-1])
	}
	if finder.Flood(f, world.Wrap{}, 500, world.Pos{}) || finder.Reached() > 503 {
		t.Errorf("a flood capped at 500 reached %d", finder.Reached())
	}
}

// maze is 256×256 with a quarter walls, and some pairs of open cells.
func maze() (*field, [][2]world.Pos) {
	dice, f := rand.New(rand.NewPCG(7, 7)), &field{width: 256, height: 256}
	for range 256 * 256 {
		f.costs = append(f.costs, uint8(min(dice.IntN(4), 1)))
	}
	var pairs [][2]world.Pos
	for len(pairs) < 200 {
		if a, b := (world.Pos{X: dice.IntN(256), Y: dice.IntN(256)}), (world.Pos{X: dice.IntN(256), Y: dice.IntN(256)}); f.cost(a) != Blocked && f.cost(b) != Blocked {
			pairs = append(pairs, [2]world.Pos{a, b})
		}
	}
	return f, pairs
}

func TestAWarmFinderDoesNotAllocate(t *testing.T) {
	f, pairs := maze()
	var finder Finder
	if n := testing.AllocsPerRun(2, func() {
		for i := range pairs[:20] {
			finder.Route(Search{Grid: f, From: pairs[i][0], Targets: pairs[i][1:]})
		}
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

type peer struct {
	*field
	neighbours paths.Neighbors
}

func (p *peer) Neighbors(at gruid.Point) []gruid.Point {
	return p.neighbours.Cardinal(at, func(q gruid.Point) bool { return p.cost(world.Pos(q)) != Blocked })
}
func (p *peer) Cost(_, _ gruid.Point) int       { return 1 }
func (p *peer) Estimation(a, b gruid.Point) int { return paths.DistanceManhattan(a, b) }

// BenchmarkAStar runs the same 200 searches here and in gruid. One operation is all of them.
func BenchmarkAStar(b *testing.B) {
	f, pairs := maze()
	var finder Finder
	ranger, grid := paths.NewPathRange(gruid.NewRange(0, 0, 256, 256)), &peer{field: f}
	ours := func() (steps int) {
		for i := range pairs {
			path, _ := finder.Route(Search{Grid: f, From: pairs[i][0], Targets: pairs[i][1:]})
			steps += len(path)
		}
		return steps
	}
	theirs := func() (steps int) {
		for _, pair := range pairs {
			steps += max(len(ranger.AstarPath(grid, gruid.Point(pair[0]), gruid.Point(pair[1])))-1, 0)
		}
		return steps
	}
	if ours() != theirs() {
		b.Fatalf("the paths have %d steps here and %d in gruid", ours(), theirs())
	}
	for _, side := range []struct {
		name string
		run  func() int
	}{{"errant", ours}, {"gruid", theirs}} {
		b.Run(side.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				side.run()
			}
		})
	}
}

func TestASqueezeIsADiagonalBetweenTwoBlockedCells(t *testing.T) {
	finder := Finder{Squeeze: true}
	squeezed := 0
	for seed := range uint64(300) {
		f, wrap, anywhere := randomField(rand.New(rand.NewPCG(seed, 3)))
		s := Search{Grid: f, Wrap: wrap, From: anywhere(), Targets: []world.Pos{anywhere()}}
		reached := map[world.Pos]bool{s.From: true}
		for queue := []world.Pos{s.From}; len(queue) > 0; queue = queue[1:] {
			for _, step := range world.Ring {
				if q := wrap.Norm(queue[0].Add(step)); !reached[q] && f.cost(q) != Blocked {
					reached[q], queue = true, append(queue, q)
				}
			}
		}
		finder.Flood(f, wrap, math.MaxInt, s.From)
		flooded := finder.Reached()
		path, outcome := finder.Route(s)
		if flooded != len(reached) || (outcome == Found) != reached[s.Targets[0]] {
			t.Fatalf("seed %d: it flooded %d of %d cells, and the outcome is %v", seed, flooded, len(reached), outcome)
		}
		at := s.From
		for _, p := range path {
			if step := wrap.Delta(at, p); step.Span() != 1 || f.cost(p) == Blocked {
				t.Fatalf("seed %d: the path steps from %v to %v", seed, at, p)
			} else if step.Len() == 2 {
				squeezed++
			}
			at = p
		}
	}
	if squeezed == 0 {
		t.Error("no path had a diagonal")
	}
}
