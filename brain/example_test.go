package brain_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/errant/errant/brain"
)

// timid takes anything that would not kill it.
type timid struct{}

func (timid) Weigh(_ context.Context, c brain.Choice) (weights []float64, err error) {
	for _, o := range c.Options {
		weight := 1.0
		if slices.Contains(o.Facts, "would kill you") {
			weight = 0.01
		}
		weights = append(weights, weight)
	}
	return weights, nil
}

func ExampleJudge() {
	fmt.Println(brain.TestJudge(context.Background(), timid{}))
	// Output: <nil>
}

// first takes the first option. A real one would send the question's System, Text and Schema to a model.
type first struct{}

func (first) Ask(_ context.Context, q brain.Question) (string, error) {
	reply, err := json.Marshal(map[string]string{"action": q.Options[0]})
	return string(reply), err
}

func ExampleBrain() {
	fmt.Println(brain.TestBrain(context.Background(), first{}))
	// Output: <nil>
}
