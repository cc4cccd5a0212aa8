package hero

import (
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/provider/local/reader"
)

// torn is a model that cannot tell whether the second word is to be fetched or dropped.
type torn struct{ reader.Bundled }

func (torn) Parse([]brain.Word) []brain.Parse {
	name := brain.Part{From: 1, To: 2}
	return []brain.Parse{{Parts: []brain.Part{{Symbol: "get"}, name}, P: 0.5}, {Parts: []brain.Part{{Symbol: "keep"}, name}, P: 0.4}}
}

func (a *match) lastReply() string { return a.mem.Conversation[len(a.mem.Conversation)-1].Text }

func (a *match) tellPlainly(text string) error { return a.Step(Command{Tell: &text}).Refusal }

func TestTheSmallModelReadsForAPlannerThatCannot(t *testing.T) {
	mission := "I could do with four reeds, but no fighting please"
	a := enter(t, Config{Mission: &mission, Parser: reader.Bundled{}}, marsh(), "r.@.s")
	a.tick()
	if got := a.mem.Mission; got.Orders != "get:reed 4, never:fight" || got.By != "local" || got.Text != mission {
		t.Fatalf("the mission is %+v", got)
	}
	if err := a.tellPlainly("you did well there"); err == nil || !strings.Contains(a.lastReply(), "does not sound like an order") || a.mem.Mission.Text != mission {
		t.Errorf("it says %q, with %v", a.lastReply(), err)
	}
	for text, want := range map[string]memory.Mission{
		"get 2 sand, then follow cyd": {Orders: "get:sand 2, follow:Cyd"},
		"go to Cyd and follow her":    {Orders: "follow:Cyd", By: "local"},
	} {
		if err := a.tellPlainly(text); err != nil || !strings.HasSuffix(a.mem.Mission.Orders, want.Orders) || a.mem.Mission.By != want.By {
			t.Errorf("%q gives %+v, %v", text, a.mem.Mission, err)
		}
	}
}

func TestAnUnsureReadingIsOfferedAndNotActedOn(t *testing.T) {
	for answer, want := range map[string]string{"2": "keep:rake", "the first one, please": "get:rake", "yes": "get:rake", "neither": ""} {
		mission := "a rake hmm"
		a := enter(t, Config{Mission: &mission, Parser: torn{}}, marsh(), "r.@.s")
		a.tick()
		if got := a.mem.Mission; got.Orders != "" || !strings.Contains(got.Question, "(1) get:rake or (2) keep:rake") || a.lastReply() != got.Question {
			t.Fatalf("the mission is %+v", got)
		}
		if err := a.tellPlainly(answer); err != nil || !strings.HasPrefix(a.mem.Mission.Orders, want) || want == "" && a.mem.Mission.Text != "" || a.mem.Mission.Question != "" {
			t.Errorf("after %q the mission is %+v, %v", answer, a.mem.Mission, err)
		}
	}
}

func TestAnOfferLeavesTheOrdersAndTakesOnlyAnAnswer(t *testing.T) {
	rule, vague := "never:fight", "a rake hmm"
	a := enter(t, Config{Mission: &rule, Parser: torn{}}, marsh(), "r.@.s")
	a.tick()
	a.feed(Command{Mission: &vague})
	for _, line := range []string{"is that right?", "which one?"} {
		_ = a.tellPlainly(line)
		if a.mem.Mission.Orders != rule {
			t.Fatalf("after %q the mission is %+v", line, a.mem.Mission)
		}
	}
	if err := a.tellPlainly("yes, the second"); err != nil || !strings.HasPrefix(a.mem.Mission.Orders, "keep:rake") {
		t.Errorf("the mission is %+v, %v", a.mem.Mission, err)
	}
}
