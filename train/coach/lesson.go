package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/export"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/provider/local"
)

const (
	// A coach slips one time in so many, so that its rows show the trouble that it would keep out of.
	slipEvery = 50
	// One dull move is kept in dullEvery, and one game in neutralEvery has letters for its labels.
	dullEvery, neutralEvery = 3, 12
)

// lesson is a game's decisions, with the coach's scores in place of the rules'.
type lesson struct {
	// folder holds the pupil. If it is empty there is none.
	folder string
	pupil  brain.Brain
	// latest is the move whose decision has yet to be filed.
	latest    *move
	decisions []memory.Decision
	moves     []*move
}

func (l *lesson) seatPupil() error {
	if l.folder == "" {
		return nil
	}
	instance, err := local.Provider.New(brain.Spec{Kind: local.Provider.Kind, Model: l.folder}, brain.Setup{Getenv: os.Getenv})
	l.pupil = instance.Brain
	return err
}

// ask returns the pupil's choice, or else the coach's best.
func (l *lesson) ask(ctx context.Context, q brain.Question, m *move, dice *rand.Rand) (brain.Answer, brain.Trace, error) {
	l.latest = m
	if l.pupil != nil {
		q.ChoicePrompt.Side, q.ChoicePrompt.Rotations = nil, 1
		return l.pupil.Ask(ctx, q)
	}
	best := slices.Index(m.scores, slices.Max(m.scores))
	if dice.IntN(slipEvery) == 0 {
		best = dice.IntN(len(m.scores))
	}
	return brain.Answer{Action: q.Options[best]}, brain.Trace{}, nil
}

// record files the decision that follows a move. A goal's comes again later, with its outcome.
func (l *lesson) record(row memory.Row) {
	d, ok := row.(memory.Decision)
	if !ok || l.latest == nil || d.By != teacher || d.Case == nil || len(l.decisions) > 0 && d.ID <= l.decisions[len(l.decisions)-1].ID {
		return
	}
	if len(d.Case.Options) != len(l.latest.scores) {
		return // It had only one option, and nobody was asked.
	}
	d.Case = &memory.Case{Situation: d.Case.Situation, Options: slices.Clone(d.Case.Options)}
	for i, score := range l.latest.scores {
		d.Case.Options[i].Score = score
	}
	l.decisions, l.moves, l.latest = append(l.decisions, d), append(l.moves, l.latest), nil
}

func (g *game) writeRows(out io.Writer) error {
	w := export.Writer{Out: out, Prompts: prompts.Default(), Style: prompts.Style{Neutral: g.seed%neutralEvery == 0}, Relabel: true, Teacher: teacher}
	from := export.Source{Episode: fmt.Sprint(g.kind.Name, "-", g.seed), Game: g.kind.Name, Seed: &g.seed}
	for i, d := range g.lesson.decisions {
		if g.dull != nil && g.dull(g.lesson.moves[i]) && g.dice.IntN(dullEvery) > 0 {
			continue
		}
		if err := w.Write(from, d); err != nil {
			return err
		}
	}
	return nil
}
