package brain

import (
	"context"
	"fmt"
	"slices"

	model "github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/prompts"
)

// TestJudge puts a few choices to a judge, and returns the first way in which it breaks the contract of [Judge], or nil.
func TestJudge(ctx context.Context, j Judge) error {
	for _, c := range []Choice{
		{[]string{"no foe near", "hp 20 of 20"}, "Which goal next?", []Option{
			{"get:rope", []string{"milestone", "40 ticks"}}, {"gather:reed", []string{"reed bed", "6 steps south", "3 needed"}}, {"make:basket", nil},
		}},
		{[]string{"1 wolf within 4 steps", "hp 4 of 20"}, "What now?", []Option{
			{"fight:w1", []string{"wolf", "1 step east", "would kill you"}}, {"flee:north", []string{"clear for 14 steps"}},
		}},
		{nil, "Which way?", []Option{{"step:east", []string{"can be caught"}}, {"step:west", []string{"can be caught"}}}},
	} {
		weights, err := j.Weigh(ctx, c)
		if err == nil {
			_, err = model.OddsOf(weights, len(c.Options))
		}
		if err != nil {
			return fmt.Errorf("brain: asked %q with %d options: %w", c.Question, len(c.Options), err)
		}
	}
	return nil
}

// TestBrain asks a brain one question, and returns how it breaks the contract of [Brain], or nil.
func TestBrain(ctx context.Context, b Brain) error {
	q := prompts.Trial()
	reply, err := b.Ask(ctx, Question{System: q.System, Text: q.Opening, Options: slices.Clone(q.Options), Schema: model.Schema(q)})
	if err == nil {
		_, err = model.ParseAnswer(reply, q)
	}
	if err != nil {
		return fmt.Errorf("brain: asked to choose from %q, it replied %.200q: %w", q.Options, reply, err)
	}
	return nil
}
