package prompts

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
)

// crowded has more in every list than any turn tells. Its orders are at the 31st of 60 steps.
func crowded(options int) Scene {
	scene := sample("self").(Scene)
	scene.Heard = slices.Repeat([]Speech{{Name: "Cy", Text: strings.Repeat("blah ", 200)}}, 30)
	scene.Notes = slices.Repeat([]string{strings.Repeat("note ", 20)}, 5)
	scene.Events = slices.Repeat([]memory.Event{{Text: strings.Repeat("rain ", 20)}}, 30)
	scene.Players, scene.Sources, scene.Stores = slices.Repeat(scene.Players, 128), slices.Repeat(scene.Sources, 24), slices.Repeat(scene.Stores, 32)
	scene.Options, scene.Orders.Steps = slices.Repeat([]Option{sample("option").(Option)}, options), nil
	for i := range 60 {
		step := orders.Entry{Text: fmt.Sprintf("wait %d", i+1), State: orders.StateToDo}
		if i < 30 {
			step.State = orders.StateDone
		} else if i == 30 {
			step.State = orders.StateDoing
		}
		scene.Orders.Steps = append(scene.Orders.Steps, step)
	}
	return scene
}

func TestATurnKeepsItsBudgetAndWhatIsVital(t *testing.T) {
	for _, n := range []int{1, 10, 40} {
		turn := Default().Turn(crowded(n))
		for budget := brain.LeastTurn; budget <= brain.MostTurn; budget += 37 {
			text, opening := turn.Fit(budget)
			if brain.Tokens(opening) > budget || strings.Count(text, "gather:ore") != n || strings.Contains(text, "So far") {
				t.Fatalf("%d options take %d tokens of %d:\n%s", n, brain.Tokens(opening), budget, opening)
			}
			for _, vital := range []string{"Mission from the user: dig\n", "You have hp 1/1", "failed: get:ore 2: no vein is known", "- wait 31 (doing)", "Standing rules"} {
				if !strings.Contains(text, vital) {
					t.Fatalf("with %d options and %d tokens, %q is not in\n%s", n, budget, vital, text)
				}
			}
		}
	}
}

func TestALargerBudgetTellsMoreOfEachList(t *testing.T) {
	turn := Default().Turn(crowded(10))
	for _, c := range []struct {
		budget, players, heard int
		orders                 string
	}{
		{500, 0, 4, "- 29 more, done\n- wait 30 (done)\n- wait 31 (doing)\n- wait 32 (todo)\n"},
		{1500, 4, 4, "- wait 33 (todo)\n"},
		{brain.UsualTurn, 8, 8, "- wait 37 (todo)\n"},
		{brain.MostTurn, 24, 8, "- wait 53 (todo)\n- 7 more, to do\n"},
	} {
		text, _ := turn.Fit(c.budget)
		if players, heard := strings.Count(text, `"Bo"`), strings.Count(text, `"Cy"`); players != c.players || heard != c.heard || !strings.Contains(text, c.orders) {
			t.Errorf("%d tokens tell of %d players and %d speeches:\n%s", c.budget, players, heard, text)
		}
	}
}

func TestTheLongestMissionIsSentWholeWhateverTheBudgetAndTheTemplate(t *testing.T) {
	firstRelease, err := Load(released)
	if err != nil {
		t.Fatal(err)
	}
	for _, set := range []*Set{Default(), firstRelease} {
		for _, letter := range []string{"a", "掘"} {
			scene := crowded(40)
			scene.Mission.Text = strings.Repeat(letter, memory.MaxMessage-1) + "!"
			text, _ := set.Turn(scene).Fit(brain.LeastTurn)
			if !strings.Contains(text, scene.Mission.Text) || !strings.Contains(text, "You have hp") || strings.Count(text, "gather:ore") != 40 {
				t.Errorf("the turn is\n%s", text)
			}
		}
	}
}

func TestWhatWasSaidToTheHeroOutlastsChatter(t *testing.T) {
	heard := []Speech{{"Bo", "first", true}, {"Cy", "only", false}, {"Di", "one", false}, {"Di", "two", false}, {"Di", "three", false}}
	if got, want := digest(heard, 3), []Speech{heard[0], heard[1], heard[4]}; !slices.Equal(got, want) {
		t.Errorf("it kept %v", got)
	}
}
