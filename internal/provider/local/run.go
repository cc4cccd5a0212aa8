//go:build cgo

package local

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	ort "github.com/yalue/onnxruntime_go"
)

// batcher runs a graph, with memory that it reuses.
type batcher struct {
	*graph
	numbers []int64
	flags   []bool
}

func (g *graph) newRunner() runner { return &batcher{graph: g} }

func (g *batcher) run(ctx context.Context, rows []row) (logits [][]float64, err error) {
	logits = make([][]float64, 0, len(rows))
	for len(rows) > 0 {
		n := min(len(rows), cmp.Or(g.fixed[0], len(rows)))
		// A run has a cost of its own, which matters to a small graph. Padding is what matters to a large one.
		if unlike := slices.IndexFunc(rows[:n], func(r row) bool { return len(r.ids) != len(rows[0].ids) }); g.large && unlike > 0 {
			n = unlike
		}
		logits, err = g.batch(ctx, rows[:n], logits)
		if err != nil {
			return nil, err
		}
		rows = rows[n:]
	}
	return logits, nil
}

func (g *batcher) batch(ctx context.Context, rows []row, logits [][]float64) ([][]float64, error) {
	size := [3]int{len(rows), 0, 2} // Laya's graph takes the top two logits.
	for _, r := range rows {
		size[1], size[2] = max(size[1], len(r.ids)), max(size[2], len(r.markers))
	}
	for i, fixed := range g.fixed {
		if fixed > 0 && size[i] > fixed {
			return nil, fmt.Errorf("its graph takes at most %d %s", fixed, [...]string{"rows", "tokens", "options"}[i])
		}
		size[i] = max(size[i], fixed)
	}
	inputs, err := g.fill(rows, size[0], size[1], size[2])
	outputs := []ort.Value{nil}
	defer func() {
		for _, v := range append(inputs, outputs...) {
			if v != nil {
				_ = v.Destroy()
			}
		}
	}()
	if err == nil {
		err = g.call(ctx, inputs, outputs)
	}
	if err != nil {
		return nil, err
	}
	out, ok := outputs[0].(*ort.Tensor[float32])
	if !ok || len(out.GetData()) != size[0]*size[2] {
		return nil, errors.New("its logits are not one 32-bit number for each option")
	}
	for i, r := range rows {
		own := make([]float64, len(r.markers))
		for k := range own {
			own[k] = float64(out.GetData()[i*size[2]+k])
		}
		logits = append(logits, own)
	}
	return logits, nil
}

// fill makes the five inputs.
func (g *batcher) fill(rows []row, b, s, k int) (inputs []ort.Value, err error) {
	total := b * (2*s + 2*k + 1)
	g.numbers, g.flags = slices.Grow(g.numbers[:0], total)[:total], slices.Grow(g.flags[:0], b*k)[:b*k]
	clear(g.numbers)
	clear(g.flags)
	free := g.numbers
	take := func(n int) (part []int64) {
		part, free = free[:n], free[n:]
		return part
	}
	ids, attention, markers, used, kinds := take(b*s), take(b*s), take(b*k), take(b*k), take(b)
	for i := range b {
		r := rows[min(i, len(rows)-1)]
		for at := range s {
			ids[i*s+at] = int64(g.padding)
			if at < len(r.ids) {
				ids[i*s+at], attention[i*s+at] = int64(r.ids[at]), 1
			}
		}
		for at, marker := range r.markers {
			markers[i*k+at], used[i*k+at], g.flags[i*k+at] = int64(marker), 1, true
		}
		kinds[i] = int64(slices.Index(qtypes, r.kind))
	}
	add := func(v ort.Value, problem error) {
		err = errors.Join(err, problem)
		if problem == nil {
			inputs = append(inputs, v)
		}
	}
	byToken, byOption := ort.NewShape(int64(b), int64(s)), ort.NewShape(int64(b), int64(k))
	add(ort.NewTensor(byToken, ids))
	add(ort.NewTensor(byToken, attention))
	add(ort.NewTensor(byOption, markers))
	if g.numberMask {
		add(ort.NewTensor(byOption, used))
	} else {
		add(ort.NewTensor(byOption, g.flags))
	}
	add(ort.NewTensor(ort.NewShape(int64(b)), kinds))
	return inputs, err
}

// call runs the session. A large graph takes seconds, and so is stopped when ctx ends.
func (g *graph) call(ctx context.Context, inputs, outputs []ort.Value) error {
	if !g.large {
		return g.session.Run(inputs, outputs)
	}
	options, err := ort.NewRunOptions()
	if err != nil {
		return err
	}
	stopped := make(chan struct{})
	spare := context.AfterFunc(ctx, func() {
		_ = options.Terminate()
		close(stopped)
	})
	err = g.session.RunWithOptions(inputs, outputs, options)
	if !spare() {
		<-stopped
	}
	return errors.Join(err, options.Destroy())
}
