package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

const (
	// A reward counts for discount as much with each move that comes before it. Trust is how far what followed a move is believed over the critic.
	discount, trust = 0.98, 0.85
	// A round's moves are learned from in batches of batchSize. One whose chance has by then changed by more than drift is passed over.
	batchSize, drift = 1024, 0.2
	// The actor is kept from certainty by a reward for entropy, which falls to nothing.
	actorRate, criticRate, curiosity = 1.5e-3, 1e-3, 0.003
)

// coach is an actor that scores options and a critic that says what each will bring. It learns by proximal policy optimisation.
type coach struct {
	actor, critic *network
	dice          *rand.Rand
}

func newCoach() *coach {
	dice := rand.New(rand.NewPCG(1, 2))
	return &coach{newNetwork(dice), newNetwork(dice), dice}
}

func (c *coach) odds(options [][]feature) []float64 {
	return c.oddsWith(options, make([]activity, len(options)))
}

func (c *coach) oddsWith(options [][]feature, seen []activity) []float64 {
	odds, total := make([]float64, len(options)), 0.0
	for i, o := range options {
		odds[i] = c.actor.output(o, &seen[i])
	}
	top := slices.Max(odds)
	for i := range odds {
		odds[i] = math.Exp(odds[i] - top)
		total += odds[i]
	}
	for i := range odds {
		odds[i] /= total
	}
	return odds
}

// lesson is a move, with how much better it has turned out than the critic expected.
type lesson struct {
	*move
	surprise float64
}

// learn takes in a round. Left is the share of the rounds that are still to come.
func (c *coach) learn(games []*game, left float64) {
	var lessons []lesson
	for _, g := range games {
		surprise, next := 0.0, 0.0
		for i := range slices.Backward(g.moves) {
			m := &g.moves[i]
			surprise, next = m.reward+discount*next-m.worth+discount*trust*surprise, m.worth
			lessons = append(lessons, lesson{m, surprise})
		}
	}
	c.dice.Shuffle(len(lessons), func(i, j int) { lessons[i], lessons[j] = lessons[j], lessons[i] })
	var wg sync.WaitGroup
	wg.Go(func() {
		for batch := range slices.Chunk(lessons, batchSize) {
			for _, l := range batch {
				var seen activity
				expected := c.critic.output(l.options[l.chosen], &seen)
				c.critic.nudge(l.options[l.chosen], &seen, l.worth+l.surprise-expected)
			}
			c.critic.step(criticRate * left)
		}
	})
	for batch := range slices.Chunk(lessons, batchSize) {
		for _, l := range batch {
			c.teachActor(l, curiosity*left)
		}
		c.actor.step(actorRate * left)
	}
	wg.Wait()
}

func (c *coach) teachActor(l lesson, curiosity float64) {
	seen := make([]activity, len(l.options))
	odds, entropy := c.oddsWith(l.options, seen), 0.0
	gain := l.surprise * odds[l.chosen] / l.p
	if change := odds[l.chosen]/l.p - 1; change*l.surprise > 0 && math.Abs(change) > drift {
		gain = 0
	}
	for _, p := range odds {
		entropy -= p * math.Log(p+1e-12)
	}
	for i, p := range odds {
		slope := -gain*p - curiosity*p*(math.Log(p+1e-12)+entropy)
		if i == l.chosen {
			slope += gain
		}
		c.actor.nudge(l.options[i], &seen[i], slope)
	}
}
