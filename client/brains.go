package client

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/brain"
	"github.com/errant/errant/internal/agent"
	model "github.com/errant/errant/internal/brain"
	live "github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/provider"
	"github.com/errant/errant/internal/world"
)

var brainName = regexp.MustCompile(`^[a-z][a-z\d_]{0,39}$`)

// providers makes a kind of brain of each of a program's own.
func providers(brains map[string]brain.Brain, judges map[string]brain.Judge) (all []model.Provider, err error) {
	taken := append(provider.Kinds(), "user", agent.Kind)
	for i, name := range slices.Concat(world.Sorted(brains), world.Sorted(judges)) {
		p, own := model.Provider{Kind: name, Judges: true}, model.Brain(ownJudge{judges[name]})
		if i < len(brains) {
			p, own = model.Provider{Kind: name, Reads: true}, ownBrain{brains[name]}
		}
		switch {
		case !brainName.MatchString(name) || slices.Contains(taken, name):
			return nil, fmt.Errorf("a brain cannot be called %q; use lower-case letters, digits and _, and none of %s", name, strings.Join(taken, ", "))
		case brains[name] == nil && judges[name] == nil:
			return nil, fmt.Errorf("the brain called %q is nil", name)
		}
		// A brain may be in both slots, and in several lists.
		shared := oneAtATime{own, "the brain called " + name, make(chan struct{}, 1)}
		p.New = func(model.Spec, model.Setup) (model.Instance, error) {
			return model.Instance{Brain: shared, Price: &model.Price{}}, nil
		}
		all, taken = append(all, p), append(taken, name)
	}
	return all, nil
}

// oneAtATime has a question wait for the one before.
type oneAtATime struct {
	model.Brain
	who  string
	busy chan struct{}
}

func (b oneAtATime) Ask(ctx context.Context, q model.Question) (model.Answer, model.Trace, error) {
	select {
	case b.busy <- struct{}{}:
		defer func() { <-b.busy }()
		defer live.Blame(b.who)
		return b.Brain.Ask(ctx, q)
	case <-ctx.Done():
		return model.Answer{}, model.Trace{}, model.ErrAbandoned
	}
}

type ownBrain struct{ brain.Brain }

func (b ownBrain) Ask(ctx context.Context, q model.Question) (answer model.Answer, trace model.Trace, err error) {
	schema := model.Schema(q)
	trace = model.Trace{System: q.Preamble(q.System), Prompt: q.Opening, Schema: string(schema)}
	trace.Raw, err = b.Brain.Ask(ctx, brain.Question{System: trace.System, Text: trace.Prompt, Options: slices.Clone(q.Options), Schema: schema})
	if err != nil {
		return answer, trace, fault(ctx, err)
	}
	answer, err = model.ParseAnswer(trace.Raw, q)
	return answer, trace, err
}

type ownJudge struct{ brain.Judge }

func (j ownJudge) Ask(ctx context.Context, q model.Question) (model.Answer, model.Trace, error) {
	prompt := q.ChoicePrompt
	choice, trace := brain.Choice{State: slices.Clone(prompt.State), Question: prompt.Choice.Instructions}, model.Trace{Prompt: prompt.Text()}
	for i, c := range prompt.Choice.Criteria {
		o := brain.Option{ID: q.Options[i]}
		if c.Text != "" {
			o.Facts = strings.Split(c.Text, ", ")
		}
		choice.Options = append(choice.Options, o)
	}
	weights, err := j.Weigh(ctx, choice)
	if err != nil {
		return model.Answer{}, trace, fault(ctx, err)
	}
	trace.Raw = fmt.Sprint(weights)
	odds, err := model.OddsOf(weights, len(q.Options))
	if err != nil {
		return model.Answer{}, trace, err
	}
	return model.Answer{Action: q.Options[slices.Index(weights, slices.Max(weights))], Odds: odds}, trace, nil
}

// fault has the hero back off from a brain that has failed.
func fault(ctx context.Context, err error) error {
	const mostText = 300
	if errors.Is(context.Cause(ctx), context.Canceled) {
		return model.ErrAbandoned
	}
	return model.Faultf(model.Unavailable, "%s", world.Line(err.Error(), mostText))
}
