package main

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/errant/errant/internal/brain"
)

// fork plays games of one move, between a way that always kills and one that never does.
func fork(c coach, dice *rand.Rand) (games [][]*move, last *move) {
	for range 2000 {
		last = &move{options: [][]feature{featuresOf("", "wolf 2 away"), featuresOf("", "wolf 30 away")}, leanings: []float64{0.02, 0}}
		odds := c.weigh(last)
		last.chosen = draw(odds, dice)
		last.p, last.worth, last.died = odds[last.chosen], odds[0]*last.expected[0]+odds[1]*last.expected[1], last.chosen == 0
		games = append(games, []*move{last})
	}
	return games, last
}

func TestACoachLearnsToOverruleALeaningThatKills(t *testing.T) {
	const rounds = 4
	for name, c := range map[string]coach{"peril": newPerilCoach(rounds), "pace": newPaceCoach(1)} {
		dice := rand.New(rand.NewPCG(1, 1))
		if _, m := fork(c, dice); m.scores[0] <= m.scores[1] {
			t.Errorf("%s starts with the scores %v", name, m.scores)
		}
		for range rounds {
			games, _ := fork(c, dice)
			c.learn(games)
		}
		if _, m := fork(c, dice); m.scores[0] > m.scores[1]-1 {
			t.Errorf("%s ends with the scores %v", name, m.scores)
		}
	}
}

func TestASlightPerilIsTaughtClearlyAndAGraveOneMoreSo(t *testing.T) {
	m := &move{options: make([][]feature, 3), leanings: []float64{0, -0.003, -0.5}}
	newPerilCoach(1).weigh(m)
	if gold := softmax(m.scores); gold[0] < 0.9 || m.scores[2] > 10*m.scores[1] {
		t.Errorf("the scores %v give the odds %v", m.scores, gold)
	}
}

func TestACoachThatIsReadBackWritesTheSameRows(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays a round of games")
	}
	s, file := *syllabuses["pacman"], filepath.Join(t.TempDir(), "state")
	s.rounds = 1
	var written [2]bytes.Buffer
	for i := range written {
		c := s.newCoach()
		if err := s.practise(c, file); err != nil {
			t.Fatal(err)
		}
		if err := s.teach(c, "", 10_001, 2, &written[i]); err != nil {
			t.Fatal(err)
		}
	}
	if written[0].Len() == 0 || !bytes.Equal(written[0].Bytes(), written[1].Bytes()) {
		t.Fatalf("it wrote %d bytes, and then %d", written[0].Len(), written[1].Len())
	}
	for line := range bytes.Lines(written[0].Bytes()) {
		var row struct{ Teacher string }
		verdict := slices.ContainsFunc([]string{"best", "good", "poor", "deadly"}, func(word string) bool { return bytes.Contains(line, []byte(word)) })
		if err := json.Unmarshal(line, &row); err != nil || row.Teacher != teacher || verdict {
			t.Fatalf("a row is %s (%v)", line, err)
		}
	}
}

func TestAPowerIsKeptUntilAGhostIsNear(t *testing.T) {
	for ghost, takes := range map[string]bool{"ghost coming 3 away": true, "ghost coming 15 away": false} {
		leanings := detours([]brain.Criterion{{Text: "dot in 1, power in 1"}, {Text: ghost + ", dot in 4"}}, nil)
		if leanings[0] > leanings[1] != takes {
			t.Errorf("with a %s, it leans %v", ghost, leanings)
		}
	}
}
