package main

import (
	"math"
	"math/rand/v2"
)

// Features are hashed into featureCount, and a network has hidden units.
const featureCount, hidden = 2048, 48

type feature uint16

// activity is what a network's hidden units hold before their ReLU.
type activity [hidden]float32

// network gives one number for a set of features. The last of its rows are the weights of its output.
type network struct {
	rows [featureCount + 1]activity
	// slope is the gradient so far, and mean and power are Adam's averages of it.
	slope, mean, power [featureCount + 1]activity
	used               [featureCount + 1]bool
}

func newNetwork(dice *rand.Rand) *network {
	n := new(network)
	for i := range n.rows {
		for j := range hidden {
			n.rows[i][j] = float32(dice.NormFloat64()) * 0.05
		}
	}
	return n
}

func (n *network) output(features []feature, seen *activity) float64 {
	for _, f := range features {
		for j, w := range &n.rows[f] {
			seen[j] += w
		}
	}
	sum := float32(0)
	for j, w := range &n.rows[featureCount] {
		sum += w * max(seen[j], 0)
	}
	return float64(sum)
}

// nudge adds to the gradient, toward more of an output for a slope above zero.
func (n *network) nudge(features []feature, seen *activity, slope float64) {
	var back activity
	for j, w := range &n.rows[featureCount] {
		if seen[j] > 0 {
			n.slope[featureCount][j] += float32(slope) * seen[j]
			back[j] = float32(slope) * w
		}
	}
	n.used[featureCount] = true
	for _, f := range features {
		n.used[f] = true
		row := &n.slope[f]
		for j, b := range &back {
			row[j] += b
		}
	}
}

// step follows the gradient, and clears it.
func (n *network) step(rate float64) {
	const meanKept, powerKept = 0.9, 0.99
	for i, used := range n.used {
		for j := 0; used && j < hidden; j++ {
			g := n.slope[i][j]
			n.mean[i][j] = meanKept*n.mean[i][j] + (1-meanKept)*g
			n.power[i][j] = powerKept*n.power[i][j] + (1-powerKept)*g*g
			n.rows[i][j] += float32(rate * float64(n.mean[i][j]) / (math.Sqrt(float64(n.power[i][j])) + 1e-4))
		}
		n.slope[i] = activity{}
	}
}
