package prompts

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/orders"
)

func TestEveryExampleIsInTheLanguageOfOrders(t *testing.T) {
	bank := Default().examples()
	for _, e := range slices.Concat(bank.fixed, bank.others) {
		var answer struct{ Orders []string }
		if err := json.Unmarshal([]byte(e.Answer), &answer); err != nil || answer.Orders == nil {
			t.Fatalf("%+v: %v", e, err)
		}
		if list, err := orders.Parse(strings.Join(answer.Orders, ", ")); err != nil || len(list) != len(answer.Orders) {
			t.Errorf("%+v is %v, %v", e, list, err)
		}
	}
}

func TestWishesShareAPrefixAndEachHasExamplesLikeIt(t *testing.T) {
	fixed, first := len(Default().examples().fixed), Default().BriefOrders(orders.Guide{}, 0)
	for wish, want := range map[string][]string{
		"Quench your thirst, and withdraw 3 ore from 1,2": {"drink at", "take 6"},
		"Don't barter with anybody":                       {"never trade"},
	} {
		q := Default().BriefOrders(orders.Guide{Text: wish}, 0)
		if q.System != first.System || !slices.Equal(q.Examples[:fixed], first.Examples) || q.Tokens() > 900 {
			t.Errorf("%q has a prefix of its own, or %d tokens", wish, q.Tokens())
		}
		q.Examples = q.Examples[fixed:]
		for _, order := range want {
			if !strings.Contains(q.Preamble(""), order) {
				t.Errorf("%q is shown %v", wish, q.Examples)
			}
		}
		if again := Default().BriefOrders(orders.Guide{Text: wish}, 1); slices.Equal(again.Examples[fixed:], q.Examples) {
			t.Errorf("a second try at %q is the same question", wish)
		}
	}
}

func TestOnlyAChangedTemplateOfTheFullPromptShapesIt(t *testing.T) {
	for name, want := range map[string]bool{"": false, "brief-examples": false, "master": true} {
		dir := t.TempDir()
		for _, each := range Names() {
			text := Source(each)
			if each == name {
				text = append(text, "More."...)
			}
			if err := os.WriteFile(filepath.Join(dir, each+suffix), text, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if set, err := Load(dir); err != nil || set.ShapesFullPrompt() != want {
			t.Errorf("with %q changed: %v", name, err)
		}
	}
}
