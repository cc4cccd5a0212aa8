package main

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// A death counts for perilDiscount as much with each move before it. PerilTrust is how far what followed a move is believed over the network.
	perilDiscount, perilTrust = 0.93, 0.8
	// A round teaches so many moves, a batch at a time, drawn from the latest that are kept.
	perilSamples, perilBatch, perilKept = 100_000, 512, 400_000
	perilRate                           = 2e-3
	// In practice, an option that is worse by perilHeat is tried e times less often, and any at all is tried at perilWhim.
	perilHeat, perilWhim = 0.003, 0.01
	// perilBias is the log-odds of death before anything is learned.
	perilBias = -3
	// An option's score is below the best by steepness times the root of how much worse it is.
	// A difference of a few thousandths is then taught clearly: it stands for a death far ahead, and such choices are many.
	steepness = 50
	// A pupil errs toward care, and then runs out of time. So its scores give the leanings this much more weight than practice does.
	haste = 1.2
)

// perilCoach learns the chance that a move soon leads to death, by Q-learning. It weighs that against the syllabus's leanings.
type perilCoach struct {
	Network *network
	Round   int
	of      int
	// kept is not saved, and fills again.
	kept []*move
}

func newPerilCoach(rounds int) coach {
	return &perilCoach{Network: newNetwork(rand.New(rand.NewPCG(1, 2))), of: rounds}
}

func (c *perilCoach) rounds() int { return c.Round }

func (c *perilCoach) peril(seen *activity) float64 {
	return 1 / (1 + math.Exp(-c.Network.output(seen)-perilBias))
}

func (c *perilCoach) weigh(m *move) []float64 {
	state := c.Network.see(activity{}, m.state)
	var sharp, taught []float64
	for i, o := range m.options {
		seen := c.Network.see(state, o)
		peril := c.peril(&seen)
		m.expected = append(m.expected, peril)
		sharp, taught = append(sharp, (m.leanings[i]-peril)/perilHeat), append(taught, haste*m.leanings[i]-peril)
	}
	best := slices.Max(taught)
	for _, value := range taught {
		m.scores = append(m.scores, -steepness*math.Sqrt(best-value))
	}
	odds := softmax(sharp)
	for i := range odds {
		odds[i] += perilWhim * (1/float64(len(odds)) - odds[i])
	}
	return odds
}

func (c *perilCoach) learn(games [][]*move) {
	for _, moves := range games {
		later := 0.0
		for _, m := range slices.Backward(moves) {
			m.target = perilDiscount * later
			if m.died {
				m.target = 1
			}
			// An unlikely move says little of what the ones before it would have led to.
			later = min(max(m.worth+perilTrust*m.p*(m.target-m.expected[m.chosen]), 0), 1)
		}
		c.kept = append(c.kept, moves...)
	}
	c.kept = c.kept[max(len(c.kept)-perilKept, 0):]
	dice := rand.New(rand.NewPCG(uint64(c.Round), 3))
	for range perilSamples / perilBatch {
		for range perilBatch {
			m := c.kept[dice.IntN(len(c.kept))]
			seen := c.Network.see(c.Network.see(activity{}, m.state), m.options[m.chosen])
			c.Network.nudge(&seen, m.target-c.peril(&seen), m.state, m.options[m.chosen])
		}
		c.Network.step(perilRate * (1 - float64(c.Round)/float64(c.of)))
	}
	c.Round++
}
