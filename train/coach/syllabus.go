package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/pacman"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const gamesPerRound = 48

// A syllabus is how one game is learned.
type syllabus struct {
	kind games.Kind
	// slot is the one that the coach fills. The rules have the other.
	slot    string
	variant func(seed uint64) variant
	// The coach has so many rounds. In the first few it is watching, and the moves are drawn from the rules' verdicts.
	coachFor         func(*syllabus) coach
	rounds, watching int
	// lean says what is thought of each option before anything is learned, in the coach's units.
	lean func(options []brain.Criterion, verdicts []string) []float64
	// secrets, if set, are facts that tell how the game stands.
	secrets func(f world.Frame, options []brain.Criterion) []string
	// dull, if set, holds for a move that has little to teach.
	dull func(*move) bool
}

// variant is how one seed is played.
type variant struct {
	hard    bool
	lag     int
	mission *string
}

func (s *syllabus) newCoach() coach { return s.coachFor(s) }

var syllabuses = map[string]*syllabus{
	pacman.Kind.Name: {
		kind: pacman.Kind, slot: memory.SlotReflex, variant: mazeVariant,
		coachFor: func(s *syllabus) coach { return newPerilCoach(s.rounds) }, rounds: 45, watching: 6,
		lean: detours, dull: plainSailing,
	},
	tinvale.Kind.Name: {
		kind: tinvale.Kind, slot: memory.SlotPlanner, variant: func(uint64) variant { return variant{hard: true} },
		coachFor: func(s *syllabus) coach { return newPaceCoach(s.watching) }, rounds: len(terms) * term, watching: 4,
		lean: survivalFirst, secrets: progress,
	},
}

// mazeVariant is mostly the hard game. A mission gives a goal that is no dot, and lag a hero that is not where it sees itself.
func mazeVariant(seed uint64) variant {
	switch n := seed % 37; n {
	case 0:
		return variant{mission: new("go:1,1;go:17,19;go:17,1;go:1,19;go:9,7;go:4,17")}
	case 1:
		return variant{lag: 2}
	default:
		return variant{hard: n > 8}
	}
}

const (
	// These are the chances of death that are worth taking to save a step toward food, to save one toward prey, and to keep a power for later.
	detourToll, preyToll, wasteToll = 0.02, 0.05, 0.05
	// A power is wasted by a move that comes within wasteSteps of it, unless a ghost is within ghostSteps.
	wasteSteps, ghostSteps = 2, 6
	farthest               = 1000
)

var (
	toPrey, toFood   = regexp.MustCompile(`prey in (\d+)`), regexp.MustCompile(`(?:dot|pellet|goal) in (\d+)`)
	toPower, toGhost = regexp.MustCompile(`power in (\d+)`), regexp.MustCompile(`ghost \w+ (\d+)`)
)

// distances has the number in each option's fact of some kind, or farthest where it has none.
func distances(options []brain.Criterion, fact *regexp.Regexp) []int {
	steps := slices.Repeat([]int{farthest}, len(options))
	for i, o := range options {
		if found := fact.FindStringSubmatch(o.Text); found != nil {
			steps[i], _ = strconv.Atoi(found[1])
		}
	}
	return steps
}

// detours charges for a step that leads away from the nearest prey, or else food, for turning back, and for wasting a power.
// A charge for every tick and point would do the same, but only far ahead, where it is lost in the noise.
func detours(options []brain.Criterion, _ []string) []float64 {
	steps, toll := distances(options, toPrey), preyToll
	if slices.Min(steps) == farthest {
		steps, toll = distances(options, toFood), detourToll
	}
	powers, chased := distances(options, toPower), slices.Min(distances(options, toGhost)) <= ghostSteps
	leanings := make([]float64, len(options))
	for i, o := range options {
		if strings.Contains(o.Text, "turns back") {
			leanings[i] -= detourToll / 2
		}
		if steps[i] > slices.Min(steps) {
			leanings[i] -= toll
		}
		if !chased && powers[i] <= wasteSteps {
			leanings[i] -= wasteToll
		}
	}
	return leanings
}

// plainSailing reports whether the shortest way is the best, and little can go wrong on it.
func plainSailing(m *move) bool {
	const slight = 0.06
	shortest := slices.Index(m.leanings, slices.Max(m.leanings))
	return m.scores[shortest] == slices.Max(m.scores) && m.expected[shortest] < slight
}

var forSurvival = regexp.MustCompile(`^(shelter|sleep)|runs out| is [1-5]?\d percent`)

// survivalFirst leans toward the rules' verdicts, and hard where their choice is for staying alive. Deaths are too rare to teach that.
func survivalFirst(options []brain.Criterion, verdicts []string) []float64 {
	const binding = 3
	best := options[slices.Index(verdicts, "best")]
	leanings := make([]float64, len(options))
	for i, v := range verdicts {
		leanings[i] = map[string]float64{"good": -1, "poor": -2, "bad": -4.5}[v]
		if forSurvival.MatchString(best.Label + ": " + best.Text) {
			leanings[i] *= binding
		}
	}
	return leanings
}

var toDo = regexp.MustCompile(`must find [a-z ]+|\d+ ticks`)

// progress tells what the hero has reached and holds, the time of day, and all that it could do next.
func progress(f world.Frame, options []brain.Criterion) (facts []string) {
	const day, hour = 600, 50
	facts = append(facts, "hour "+string(rune('A'+f.N%day/hour)))
	for _, id := range f.You.Milestones {
		facts = append(facts, "reached "+id)
	}
	for _, item := range slices.Sorted(maps.Keys(f.You.Bag)) {
		facts = append(facts, fmt.Sprint(f.You.Bag[item], " ", item))
	}
	for _, o := range options {
		if found := toDo.FindString(o.Text); found != "" {
			facts = append(facts, o.Label+" "+found)
		}
	}
	return facts
}
