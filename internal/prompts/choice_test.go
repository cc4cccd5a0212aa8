package prompts

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/errant/errant/internal/world"
)

func fleeing() []world.Option {
	return []world.Option{
		{Goal: world.Goal{Verb: world.Fight, Target: "w1"}, Facts: world.Facts{Spot: world.Spot{What: "wolf", Steps: 1, Way: "east"}, Harm: 9, Lethal: true}, Score: 40},
		{Goal: world.Goal{Verb: world.Flee, Target: "north"}, Facts: world.Facts{Spot: world.Spot{Steps: 14, Way: "north"}, Gap: 2}, Score: 50},
		{Goal: world.Goal{Verb: world.Flee, Target: "west"}, Facts: world.Facts{Spot: world.Spot{Steps: 1, Way: "west"}, Gap: 2}, Score: 20},
	}
}

var cornered = world.Situation{Stats: map[string]world.Stat{"food": {Now: 1234, Most: 2000}, "hp": {Now: 4, Most: 20}}, Near: 1, Within: 4, Foe: "wolf", Peril: 2}

func TestEachStyleOfAChoicePrompt(t *testing.T) {
	const state = "1 wolf within 4 steps; hp 4 of 20; food 1200 of 2000\nWhat now?\n"
	for style, want := range map[Style]string{
		{}: "fight:w1: wolf, 1 step east, would kill you\nflee:north: clear for 14 steps, foe 2 behind\nflee:west: cut off after 1 step, foe 2 behind",
		{Verdict: true}: "fight:w1: poor, wolf, 1 step east, would kill you\nflee:north: best, clear for 14 steps, foe 2 behind\n" +
			"flee:west: bad, cut off after 1 step, foe 2 behind",
		{Neutral: true}: "A: fight w1, wolf, 1 step east, would kill you\nB: flee, clear for 14 steps, foe 2 behind\nC: flee, cut off after 1 step, foe 2 behind",
	} {
		if got := Default().ChoicePrompt(style, true, cornered, fleeing()); got.Text() != state+want || len(got.Side) != 2 {
			t.Errorf("%+v:\n%s", style, got.Text())
		}
	}
}

func TestTerrainWordingHoldsNothingOfTheRulesOpinion(t *testing.T) {
	want := Default().ChoicePrompt(Style{}, true, cornered, fleeing())
	dice := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		options, at := fleeing(), cornered
		for i := range options {
			options[i].Score = 100 * dice.NormFloat64()
		}
		at.Peril = dice.IntN(3)
		if !reflect.DeepEqual(Default().ChoicePrompt(Style{}, true, at, options), want) {
			t.Fatalf("the words followed the scores of %+v", options)
		}
	}
}

func TestAGamesNamesStayOnTheirLinesAndApart(t *testing.T) {
	long := strings.Repeat("x", 100)
	options := []world.Option{{Goal: world.Goal{Verb: world.Talk, Target: long + "a"}}, {Goal: world.Goal{Verb: world.Talk, Target: long + "b"}, Facts: world.Facts{Unfound: "a\nb"}}}
	prompt := Default().ChoicePrompt(Style{}, false, world.Situation{Killer: "c\nd"}, options)
	if c := prompt.Choice.Criteria; c[0].Label == c[1].Label || strings.Count(prompt.Text(), "\n") != 3 {
		t.Error(prompt.Text())
	}
}
