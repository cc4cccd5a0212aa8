package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

const (
	// paceTrust is how far what followed a move is believed over the critic.
	paceTrust = 0.85
	// A round's moves are gone over in so many passes, a batch at a time.
	pacePasses, paceBatch = 3, 256
	// A term is so many rounds.
	term = 100
	// These fall to nothing in each term, and start afresh in the next. Curiosity is the reward for keeping the odds even.
	actorRate, criticRate, curiosity = 1e-3, 7e-4, 0.003
	// drift is how far a move's chance may change in a round, before nothing more is learned from it.
	drift = 0.2
	// sharpness turns log-odds into scores. The likeliest option does better than a draw at the odds.
	sharpness = 3
)

// rewards are those for a tick, for one with a stat low, and for a death.
type rewards struct{ tick, strain, death float64 }

// terms has the rewards of each. The last teaches care, mostly by the hunger and wounds that lead to death, since they are far commoner.
var terms = [...]rewards{{-0.001, 0, -5}, {-0.001, 0, -5}, {-0.001, -0.005, -8}}

func (r rewards) of(m *move) float64 {
	reward := r.tick*float64(m.ticks) + r.strain*float64(m.strained)
	if m.died {
		reward += r.death
	}
	return reward
}

// paceCoach learns to finish a game in few ticks, and alive, by proximal policy optimisation.
// Its actor learns only what to add to the syllabus's leanings, and its critic what each option will bring.
type paceCoach struct {
	Actor, Critic *network
	Round         int
	// For so many rounds at first it is watching, and only the critic learns.
	watching int
}

func newPaceCoach(watching int) coach {
	dice := rand.New(rand.NewPCG(1, 2))
	return &paceCoach{Actor: newNetwork(dice), Critic: newNetwork(dice), watching: watching}
}

func (c *paceCoach) rounds() int { return c.Round }

// logits returns the actor's log-odds for each option, and what it saw of each.
func (c *paceCoach) logits(m *move) (logits []float64, seen []activity) {
	state := c.Actor.see(activity{}, m.state)
	logits, seen = slices.Clone(m.leanings), make([]activity, len(m.options))
	for i, o := range m.options {
		seen[i] = c.Actor.see(state, o)
		logits[i] += c.Actor.output(&seen[i])
	}
	return logits, seen
}

func (c *paceCoach) weigh(m *move) []float64 {
	logits, _ := c.logits(m)
	state := c.Critic.see(c.Critic.see(activity{}, m.state), m.secret)
	for i, o := range m.options {
		seen := c.Critic.see(state, o)
		m.expected, m.scores = append(m.expected, c.Critic.output(&seen)), append(m.scores, sharpness*logits[i])
	}
	return softmax(logits)
}

func (c *paceCoach) learn(games [][]*move) {
	variance := 0.0
	for _, moves := range games {
		surprise, next := 0.0, 0.0
		for _, m := range slices.Backward(moves) {
			reward := terms[c.Round/term].of(m)
			surprise, next = reward+next-m.worth+paceTrust*surprise, m.worth
			m.target, variance = m.worth+surprise, variance+surprise*surprise
		}
	}
	moves := slices.Concat(games...)
	spread, left := math.Sqrt(variance/float64(len(moves))), 1-float64(c.Round%term)/term
	dice := rand.New(rand.NewPCG(uint64(c.Round), 3))
	for range pacePasses {
		dice.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		var wg sync.WaitGroup
		wg.Go(func() {
			for batch := range slices.Chunk(moves, paceBatch) {
				c.teachCritic(batch)
				c.Critic.step(criticRate * left)
			}
		})
		if c.Round >= c.watching {
			for batch := range slices.Chunk(moves, paceBatch) {
				c.teachActor(batch, spread, curiosity*left)
				c.Actor.step(actorRate * left)
			}
		}
		wg.Wait()
	}
	c.Round++
}

func (c *paceCoach) teachCritic(batch []*move) {
	for _, m := range batch {
		seen := c.Critic.see(c.Critic.see(c.Critic.see(activity{}, m.state), m.secret), m.options[m.chosen])
		c.Critic.nudge(&seen, m.target-c.Critic.output(&seen), m.state, m.secret, m.options[m.chosen])
	}
}

// teachActor makes likelier the moves that turned out better than expected. Spread is the usual size of such a surprise.
func (c *paceCoach) teachActor(batch []*move, spread, curiosity float64) {
	const least = 1e-12
	for _, m := range batch {
		logits, seen := c.logits(m)
		odds := softmax(logits)
		ratio, entropy := odds[m.chosen]/m.p, 0.0
		gain := ratio * (m.target - m.worth) / spread
		if (ratio-1)*gain > 0 && math.Abs(ratio-1) > drift {
			gain = 0
		}
		for _, p := range odds {
			entropy -= p * math.Log(p+least)
		}
		for i, p := range odds {
			slope := -gain*p - curiosity*p*(math.Log(p+least)+entropy)
			if i == m.chosen {
				slope += gain
			}
			c.Actor.nudge(&seen[i], slope, m.state, m.options[i])
		}
	}
}
