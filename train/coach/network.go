package main

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/errant/errant/internal/world"
)

// Features are hashed into featureCount, and a network has hidden units.
const featureCount, hidden = 1 << 14, 48

type feature uint16

// levels are those that a number is compared with.
var levels = [...]int{2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, 55, 75, 100, 150, 220, 320, 450}

// featuresOf returns one for the words of each fact, and one for each level that its first number reaches.
// The points of the compass are left out, since none is better than another. Facts with different subjects share no feature.
func featuresOf(subject string, facts ...string) (features []feature) {
	for _, fact := range facts {
		words, number := fnv.New32a(), -1
		_, _ = words.Write([]byte(subject))
		for word := range strings.FieldsFuncSeq(fact, func(r rune) bool { return r == ' ' || r == '-' }) {
			switch {
			case slices.Contains(world.Dirs[:], world.Dir(word)):
			case !unicode.IsDigit(rune(word[0])):
				_, _ = words.Write([]byte(strings.TrimRight(word, "s0123456789")))
			case number < 0:
				number, _ = strconv.Atoi(word)
			}
		}
		first := feature(words.Sum32() % (featureCount - uint32(len(levels))))
		features = append(features, first)
		for i := 0; i < len(levels) && levels[i] <= number; i++ {
			features = append(features, first+feature(i+1))
		}
	}
	return features
}

// activity is what a network's hidden units hold before their ReLU.
type activity [hidden]float32

// network gives one number for a set of features. The last of its rows are the weights of its output.
type network struct {
	Rows [featureCount + 1]activity
	// Mean and Power are Adam's averages of the gradient.
	Mean, Power [featureCount + 1]activity
	// slope is the gradient so far, of the rows that are used.
	slope [featureCount + 1]activity
	used  [featureCount + 1]bool
}

func newNetwork(dice *rand.Rand) *network {
	const spread = 0.03
	n := new(network)
	for i := range n.Rows {
		for j := range hidden {
			n.Rows[i][j] = float32(dice.NormFloat64()) * spread
		}
	}
	return n
}

// see returns an activity with some more features in it.
func (n *network) see(seen activity, features []feature) activity {
	for _, f := range features {
		for j, w := range &n.Rows[f] {
			seen[j] += w
		}
	}
	return seen
}

func (n *network) output(seen *activity) float64 {
	sum := float32(0)
	for j, w := range &n.Rows[featureCount] {
		sum += w * max(seen[j], 0)
	}
	return float64(sum)
}

// nudge adds to the gradient, toward more of an output for a slope above zero. The features are those that were seen.
func (n *network) nudge(seen *activity, slope float64, features ...[]feature) {
	var back activity
	for j, w := range &n.Rows[featureCount] {
		if seen[j] > 0 {
			n.slope[featureCount][j] += float32(slope) * seen[j]
			back[j] = float32(slope) * w
		}
	}
	n.used[featureCount] = true
	for _, some := range features {
		for _, f := range some {
			n.used[f] = true
			row := &n.slope[f]
			for j, b := range &back {
				row[j] += b
			}
		}
	}
}

// step follows the gradient, and clears it.
func (n *network) step(rate float64) {
	const meanKept, powerKept, tiny = 0.9, 0.99, 1e-2
	for i, used := range &n.used {
		if !used {
			continue
		}
		for j, g := range &n.slope[i] {
			n.Mean[i][j] = meanKept*n.Mean[i][j] + (1-meanKept)*g
			n.Power[i][j] = powerKept*n.Power[i][j] + (1-powerKept)*g*g
			n.Rows[i][j] += float32(rate * float64(n.Mean[i][j]) / (math.Sqrt(float64(n.Power[i][j])) + tiny))
		}
		n.slope[i], n.used[i] = activity{}, false
	}
}
