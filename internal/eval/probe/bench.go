package probe

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/pacman"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/provider/random"
	"github.com/errant/errant/internal/world"
)

const (
	// tokenBudget is the tokens that Laya reads of a state and a question.
	tokenBudget = 512
	// sizeSeeds and walkSeeds are how many games each measure plays.
	sizeSeeds = 3
	walkSeeds = 20
)

// Bench is what the probes measure of the hero itself, whatever its brain.
type Bench struct {
	// Compact is what a model is sent, and Verbose the same moments with everything spelled out.
	Compact Size `json:"compact"`
	Verbose Size `json:"verbose"`
	Budget  int  `json:"budget"`
	// The loop detector's rescues in 100 decisions, of a walker who takes any way and of one who always turns back.
	RandomWalker float64 `json:"rescues_per_100_random"`
	StuckWalker  float64 `json:"rescues_per_100_stuck"`
}

// Size is the tokens, by brain.Tokens, of a state with its question and options, over the policy's games.
type Size struct {
	Mean float64 `json:"mean_tokens"`
	Most int     `json:"most_tokens"`
	// Dropped is, for each field, the share of states from which the budget would cut some of it.
	Dropped map[string]float64 `json:"dropped"`

	states int
}

type field struct{ name, text string }

func (s *Size) add(question string, fields []field) {
	tokens := brain.Tokens(question)
	for _, f := range fields {
		tokens += brain.Tokens(f.text) + 1
		if tokens > tokenBudget {
			s.Dropped[f.name]++
		}
	}
	s.Mean, s.Most, s.states = s.Mean+float64(tokens), max(s.Most, tokens), s.states+1
}

func (s *Size) average() {
	s.Mean /= float64(s.states)
	for name := range s.Dropped {
		s.Dropped[name] /= float64(s.states)
	}
}

// verbose spells out a frame in the protocol's order, as a first attempt at a state would.
func verbose(f world.Frame, rulebook world.Rulebook) []field {
	fields := []field{
		{"rules", rulebook.About},
		{"hero", fmt.Sprintf("You are at %s with %d lives and %d points.", f.You.At, f.You.Lives, f.You.Score)},
	}
	for _, tile := range [...]string{"dot", "pellet"} {
		var cells []string
		for y, row := range f.View.Rows {
			for x, glyph := range row {
				if string(glyph) == rulebook.Tiles[tile].Glyph {
					cells = append(cells, world.Pos{X: x, Y: y}.String())
				}
			}
		}
		fields = append(fields, field{tile + "s", "There is a " + tile + " at " + strings.Join(cells, " ") + "."})
	}
	var ghosts string
	for _, t := range f.Things {
		ghosts += fmt.Sprintf("The %s %s %s is at %s, facing %s. ", t.State, t.Kind, t.Name, t.At, t.Facing)
	}
	return append(fields, field{"ghosts", ghosts})
}

// Measure plays a few games with no model.
func Measure(ctx context.Context, words *prompts.Set, style prompts.Style) (Bench, error) {
	b := Bench{Budget: tokenBudget, Compact: Size{Dropped: map[string]float64{}}, Verbose: Size{Dropped: map[string]float64{}}}
	var game *pacman.Game
	setup := eval.Setup{Tick: pacman.Kind.Tick, Ticks: pacman.Kind.Ticks, Hero: hero.Config{Name: heroName}, Game: func(seed uint64) games.Game {
		game = pacman.New(seed, games.Variant{})
		return game
	}}
	setup.Watch = func(row memory.Row) {
		if d, ok := row.(memory.Decision); ok && d.Slot == memory.SlotReflex && d.Case != nil {
			prompt := words.ChoicePrompt(style, true, d.Case.Situation, d.Case.Options)
			var fields []field
			for i, text := range prompt.State {
				fields = append(fields, field{fmt.Sprint("field ", i+1), text})
			}
			b.Compact.add(brain.Transcript("", prompt.Choice), fields)
			b.Verbose.add(brain.Transcript("", prompt.Choice), verbose(game.Frame(heroName), game.Rulebook()))
		}
	}
	for seed := range uint64(sizeSeeds) {
		if _, err := setup.Play(ctx, seed+1); err != nil {
			return b, err
		}
	}
	b.Compact.average()
	b.Verbose.average()
	setup.Watch = nil
	var errs [2]error
	b.RandomWalker, errs[0] = rescues(ctx, setup, random.Provider)
	b.StuckWalker, errs[1] = rescues(ctx, setup, brain.Provider{Kind: "stuck", New: func(brain.Spec, brain.Setup) (brain.Instance, error) {
		return brain.Instance{Brain: new(stuck)}, nil
	}})
	return b, cmp.Or(errs[:]...)
}

func rescues(ctx context.Context, setup eval.Setup, walker brain.Provider) (float64, error) {
	setup.Reflex = []brain.Choice{{Spec: brain.Spec{Kind: walker.Kind}, Provider: walker}}
	rescued, decided := 0, 0
	for seed := range uint64(walkSeeds) {
		e, err := setup.Play(ctx, seed+1)
		if err != nil {
			return 0, err
		}
		rescued, decided = rescued+e.LoopRescues, decided+world.Bag(e.Decisions).Total()
	}
	return 100 * float64(rescued) / float64(decided), nil
}

// stuck is a brain that undoes its last step.
type stuck struct{ last world.Dir }

func (s *stuck) Ask(_ context.Context, q brain.Question) (brain.Answer, brain.Trace, error) {
	back := world.Goal{Verb: world.Dodge, Target: string(s.last.Back())}
	action := q.Options[max(slices.Index(q.Options, back.ID()), 0)]
	s.last = world.Dir(world.ParseGoal(action).Target)
	return brain.Answer{Action: action}, brain.Trace{}, nil
}
