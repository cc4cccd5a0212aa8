package brain_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/errant/errant/brain"
)

type judgeFunc func(options int) ([]float64, error)

func (f judgeFunc) Weigh(_ context.Context, c brain.Choice) ([]float64, error) {
	return f(len(c.Options))
}

func TestAJudgeThatBreaksTheContractFails(t *testing.T) {
	all := func(weight float64) judgeFunc {
		return func(n int) ([]float64, error) { return slices.Repeat([]float64{weight}, n), nil }
	}
	for name, judge := range map[string]judgeFunc{
		"zero": all(0), "negative": all(-1), "not a number": all(math.NaN()), "infinite": all(math.Inf(1)),
		"too few":  func(int) ([]float64, error) { return []float64{1}, nil },
		"an error": func(int) ([]float64, error) { return nil, errors.New("down") },
	} {
		if brain.TestJudge(t.Context(), judge) == nil {
			t.Errorf("%s passes", name)
		}
	}
}

type fixed string

func (f fixed) Ask(context.Context, brain.Question) (string, error) { return string(f), nil }

func TestABrainThatBreaksTheContractFails(t *testing.T) {
	for _, reply := range []fixed{"", "I would go north.", `{"action": "no such thing"}`} {
		if brain.TestBrain(t.Context(), reply) == nil {
			t.Errorf("%q passes", reply)
		}
	}
}
