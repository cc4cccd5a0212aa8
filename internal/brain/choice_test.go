package brain

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"
)

// leaning is a judge that doubles the weight of the first slot, and likes the option described as good.
type leaning struct {
	budget int
	state  string
	items  []Item
}

func (l *leaning) Fits(state string, _ []Item) bool { return l.budget == 0 || len(state) <= l.budget }

func (l *leaning) Judge(_ context.Context, state string, items []Item) (all [][]float64, _ Trace, _ error) {
	l.state, l.items = state, items
	for _, item := range items {
		odds, total := make([]float64, len(item.Criteria)), 0.0
		for slot, c := range item.Criteria {
			odds[slot] = 2 * map[bool]float64{true: 2, false: 1}[slot == 0] * map[bool]float64{true: 1.5, false: 1}[c.Text == "good"]
			total += odds[slot]
		}
		for slot := range odds {
			odds[slot] /= total
		}
		all = append(all, odds)
	}
	return all, Trace{}, nil
}

func fourWays(edit func(*ChoicePrompt)) Question {
	q := Question{Options: []string{"a", "b", "c", "d"}, ChoicePrompt: ChoicePrompt{
		State:  []string{"first", "second", "third"},
		Choice: Item{ID: "way", Type: TypeChoice, Criteria: []Criterion{{"A", "plain"}, {"B", "plain"}, {"C", "good"}, {"D", "plain"}}},
		Side: []Item{
			{ID: "danger", Type: TypeYesNo, Criteria: make([]Criterion, 2)},
			{ID: "severity", Type: TypeScore, Criteria: make([]Criterion, 3)},
		},
	}}
	edit(&q.ChoicePrompt)
	return q
}

func TestRotationTakesOutALeaningToTheFirstSlot(t *testing.T) {
	for _, c := range []struct {
		rotations, questions int
		want, firsts         string
		moves                bool
	}{{1, 3, "a", "A", false}, {2, 4, "c", "AC", true}, {0, 6, "c", "ABCD", true}, {99, 6, "c", "ABCD", true}} {
		judge := &leaning{}
		a, _, err := Weigh(t.Context(), judge, fourWays(func(s *ChoicePrompt) { s.Rotations = c.rotations }))
		firsts, ids := "", map[string]bool{}
		for _, item := range judge.items {
			firsts, ids[item.ID] = firsts+item.Criteria[0].Label, true
		}
		if err != nil || a.Action != c.want || len(ids) != c.questions || firsts != c.firsts || slices.Max(a.Odds.Spread) > 0.1 != c.moves {
			t.Errorf("%d rotations began with %s, and gave %s with %+v (%v)", c.rotations, firsts, a.Action, a.Odds, err)
		}
		if side := a.Odds.Side; math.Abs(side["danger"]-1.0/3) > 1e-9 || side["severity"] != 0.75 {
			t.Errorf("the side answers are %v", side)
		}
	}
}

func TestLettersStayInTheirSlots(t *testing.T) {
	judge := &leaning{}
	a, _, _ := Weigh(t.Context(), judge, fourWays(func(s *ChoicePrompt) { s.Lettered = true }))
	if got := judge.items[2].Criteria[0]; a.Action != "c" || got != (Criterion{"A", "good"}) {
		t.Errorf("it chose %s, and the third rotation began with %v", a.Action, got)
	}
}

func TestAStateIsCutByWholeFieldsAndTheCutIsReported(t *testing.T) {
	for budget, want := range map[int]string{99: "first; second; third", 19: "first; second", 12: "first", 1: "first"} {
		judge := &leaning{budget: budget}
		_, trace, _ := Weigh(t.Context(), judge, fourWays(func(*ChoicePrompt) {}))
		if judge.state != want || len(trace.Cuts) != 2-strings.Count(want, ";") {
			t.Errorf("a budget of %d gave %q, with the cuts %q", budget, judge.state, trace.Cuts)
		}
	}
}
