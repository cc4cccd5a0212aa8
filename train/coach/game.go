package main

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// teacher is the name that a coach has in decisions and rows.
const teacher = "outcomes"

// move is one choice, and what came between it and the next.
type move struct {
	// A coach's scores depend on the state and the options. What is secret only helps it to judge how the game stands.
	state, secret []feature
	options       [][]feature
	// leanings are what the syllabus makes of each option, before anything is learned.
	leanings []float64
	// scores are in the units of the rules' own, so that one more is e times as likely in a row's gold.
	scores []float64
	chosen int
	// p is the chance that the chosen option had. Worth is what the coach expected of all the options at their chances, and expected what it did of each.
	p, worth float64
	expected []float64
	ticks    int
	// strained counts those of the ticks on which a stat was low.
	strained int
	died     bool
	// target is what the coach should have expected of the chosen one.
	target float64
}

// game is one that a coach plays or watches. It is the brain in its slot, and sees each frame on the way to the hero.
type game struct {
	games.Game
	*syllabus
	coach coach
	seed  uint64
	// lesson is nil in practice.
	lesson *lesson

	dice    *rand.Rand
	frame   world.Frame
	moves   []*move
	episode eval.Episode
}

func (g *game) play() (err error) {
	variant := g.variant(g.seed)
	g.Game, g.dice = g.kind.New(g.seed, games.Variant{Hard: variant.hard}), rand.New(rand.NewPCG(g.seed, 1))
	setup := eval.Setup{
		Game: func(uint64) games.Game { return g }, Tick: g.kind.Tick, Ticks: g.kind.Ticks, Lag: eval.Lag{Least: variant.lag, Most: variant.lag},
		Hero: hero.Config{Name: "Brin", Shortlist: hero.Shortlist, Mission: variant.mission},
	}
	setup.Hero.Style.Verdict = true
	own := []brain.Choice{{Spec: brain.Spec{Kind: teacher}, Provider: brain.Provider{Kind: teacher, Judges: true, New: func(brain.Spec, brain.Setup) (brain.Instance, error) {
		return brain.Instance{Brain: g, Price: &brain.Price{}}, nil
	}}}}
	if g.slot == memory.SlotReflex {
		setup.Reflex = own
	} else {
		setup.Planner = own
	}
	if g.lesson != nil {
		setup.Watch = g.lesson.record
		if err := g.lesson.seatPupil(); err != nil {
			return err
		}
	}
	g.episode, err = setup.Play(context.Background(), g.seed)
	g.Game = nil
	return err
}

// Frame credits the latest move with what the tick has brought.
func (g *game) Frame(name string) world.Frame {
	g.frame = g.Game.Frame(name)
	if len(g.moves) > 0 {
		m := g.moves[len(g.moves)-1]
		m.ticks++
		if strained(g.frame.You) {
			m.strained++
		}
		m.died = m.died || slices.ContainsFunc(g.frame.Events, func(e world.Event) bool { return e.Kind == world.EventDied })
	}
	return g.frame
}

// strained reports whether any stat, such as hit points or food, is low.
func strained(you world.You) bool {
	const low = 35
	for _, stat := range you.Stats {
		if stat.Percent() < low {
			return true
		}
	}
	return false
}

// Ask has the coach score the options, and draws one at its odds. In a lesson the choice is the lesson's.
func (g *game) Ask(ctx context.Context, q brain.Question) (brain.Answer, brain.Trace, error) {
	options := slices.Clone(q.ChoicePrompt.Choice.Criteria)
	verdicts := make([]string, len(options))
	m := &move{state: featuresOf("", q.ChoicePrompt.State...)}
	for i, o := range options {
		verdicts[i], options[i].Text, _ = strings.Cut(o.Text, ", ")
		verb, _, _ := strings.Cut(o.Label, ":")
		facts := append(strings.Split(options[i].Text, ", "), o.Label, "to "+verb)
		m.options = append(m.options, featuresOf("", facts...))
	}
	m.leanings = g.lean(options, verdicts)
	if g.secrets != nil {
		m.secret = featuresOf("secret", g.secrets(g.frame, options)...)
	}
	odds := g.coach.weigh(m)
	if g.coach.rounds() < g.watching {
		odds = byVerdict(verdicts)
	}
	m.chosen = draw(odds, g.dice)
	m.p = odds[m.chosen]
	for i, p := range odds {
		m.worth += p * m.expected[i]
	}
	g.moves = append(g.moves, m)
	if g.lesson != nil {
		q.ChoicePrompt.Choice.Criteria = options
		return g.lesson.ask(ctx, q, m, g.dice)
	}
	return brain.Answer{Action: q.Options[m.chosen]}, brain.Trace{}, nil
}

// byVerdict gives odds that nearly always follow the rules.
func byVerdict(verdicts []string) []float64 {
	scores := make([]float64, len(verdicts))
	for i, v := range verdicts {
		scores[i] = map[string]float64{"good": -3, "poor": -6, "bad": -9, "deadly": -12}[v]
	}
	return softmax(scores)
}

func softmax(scores []float64) []float64 {
	odds, top, total := make([]float64, len(scores)), slices.Max(scores), 0.0
	for i, score := range scores {
		odds[i] = math.Exp(score - top)
		total += odds[i]
	}
	for i := range odds {
		odds[i] /= total
	}
	return odds
}

func draw(odds []float64, dice *rand.Rand) int {
	roll := dice.Float64()
	for i, p := range odds {
		roll -= p
		if roll < 0 {
			return i
		}
	}
	return len(odds) - 1
}
