// Package random is the brain that picks any option with equal chance: the
// floor that other brains are measured against.
package random

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/errant/errant/internal/brain"
)

// Provider makes random brains, which follow their seed.
var Provider = brain.Provider{
	Kind: "random",
	New: func(spec brain.Spec, setup brain.Setup) (brain.Instance, error) {
		if spec.Model != "" || spec.URL != "" {
			return brain.Instance{}, errors.New("it takes no model or server")
		}
		return brain.Instance{Brain: dice{rand.New(rand.NewPCG(setup.Seed, 0x0e44a27))}, Price: &brain.Price{}}, nil
	},
}

type dice struct{ *rand.Rand }

func (d dice) Ask(_ context.Context, q brain.Question) (brain.Answer, brain.Trace, error) {
	return brain.Answer{Action: q.Options[d.IntN(len(q.Options))]}, brain.Trace{}, nil
}
