package main

import (
	"context"
	"hash/fnv"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/pacman"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// kind is the teacher that its rows name.
const kind = "outcomes"

// What a life, a tick, a dot and a point of any score are worth.
const lifeReward, tickReward, dotReward, pointReward = -1, -0.002, 0.01, 0.00005

// game is one that the coach plays, as its reflex.
type game struct {
	coach *coach
	dice  *rand.Rand
	seed  uint64
	moves []move

	cleared       bool
	deaths, score int
	// decisions are kept only if they are asked for.
	decisions []memory.Decision
}

// move is one choice, and the reward that came between it and the next.
type move struct {
	options [][]feature
	chosen  int
	// p is the chance that the chosen option had, and worth what the critic made of the options at those chances.
	p, worth, reward float64
}

// play plays the nth game. Most are hard, and some of the others have lag.
func play(c *coach, n int, keep bool) (*game, error) {
	const name = "Brin"
	g := &game{coach: c, seed: uint64(firstSeed + n%seeds), dice: rand.New(rand.NewPCG(uint64(n), 1))}
	provider := brain.Provider{Kind: kind, Judges: true, New: func(brain.Spec, brain.Setup) (brain.Instance, error) {
		return brain.Instance{Brain: g, Price: &brain.Price{}}, nil
	}}
	setup := eval.Setup{Tick: pacman.Kind.Tick, Hero: hero.Config{Name: name}, Reflex: []brain.Choice{{Spec: brain.Spec{Kind: kind}, Provider: provider}}}
	if n%16 == 0 {
		setup.Lag = eval.Lag{Least: 1, Most: 1}
	}
	if keep {
		setup.Watch = func(row memory.Row) {
			if d, ok := row.(memory.Decision); ok {
				g.decisions = append(g.decisions, d)
			}
		}
	}
	driver, err := setup.NewDriver(g.seed)
	if err != nil {
		return nil, err
	}
	maze := pacman.New(g.seed, games.Variant{Hard: n%8 != 0})
	maze.Join(name)
	h := driver.Start(maze.Rulebook(), memory.Restore(memory.Snapshot{}))
	for tick := 0; tick < pacman.Kind.Ticks && !h.Over(); tick++ {
		frame := maze.Frame(name)
		g.observe(frame)
		act, err := driver.Act(context.Background(), frame)
		if err != nil {
			return nil, err
		}
		maze.Tick(map[string]world.Act{name: act})
	}
	return g, nil
}

// observe credits the latest move with what a frame shows.
func (g *game) observe(f world.Frame) {
	reward := tickReward + pointReward*float64(f.You.Score-g.score)
	if f.You.Score > g.score {
		reward += dotReward
	}
	for _, e := range f.Events {
		if e.Kind == world.EventDied {
			reward, g.deaths = reward+lifeReward, g.deaths+1
		}
		g.cleared = g.cleared || e.Won
	}
	g.score = f.You.Score
	if len(g.moves) > 0 {
		g.moves[len(g.moves)-1].reward += reward
	}
}

// Ask implements brain.Brain. It draws an option at the coach's odds.
func (g *game) Ask(_ context.Context, q brain.Question) (brain.Answer, brain.Trace, error) {
	var m move
	state := featuresOf(nil, q.ChoicePrompt.State)
	for _, c := range q.ChoicePrompt.Choice.Criteria {
		m.options = append(m.options, featuresOf(state[:len(state):len(state)], strings.Split(c.Text, ", ")))
	}
	odds, roll := g.coach.odds(m.options), g.dice.Float64()
	for i, p := range odds {
		m.worth += p * g.coach.critic.output(m.options[i], new(activity))
		if roll >= 0 {
			m.chosen, m.p = i, p
		}
		roll -= p
	}
	g.moves = append(g.moves, m)
	return brain.Answer{Action: q.Options[m.chosen], Odds: &brain.Odds{P: odds, Spread: make([]float64, len(odds))}}, brain.Trace{}, nil
}

// levels are those that a number is compared with.
var levels = [...]int{2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40}

// featuresOf adds one for the words of each fact, and one for each level that its first number reaches.
func featuresOf(features []feature, facts []string) []feature {
	for _, fact := range facts {
		words, number := fnv.New32a(), -1
		for word := range strings.FieldsSeq(fact) {
			if word[0] < '0' || word[0] > '9' {
				_, _ = words.Write([]byte(word))
			} else if number < 0 {
				number, _ = strconv.Atoi(word)
			}
		}
		first := words.Sum32() % (featureCount - uint32(len(levels)))
		features = append(features, feature(first))
		for i := 0; i < len(levels) && levels[i] <= number; i++ {
			features = append(features, feature(first)+feature(i+1))
		}
	}
	return features
}
