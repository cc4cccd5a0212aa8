package hero

import (
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
)

// withSmallModel enters a hero whose model answers the brief question of each wish with some texts in turn.
func withSmallModel(t *testing.T, mission string, texts ...string) (a *match, wishes *[]brain.Question) {
	t.Helper()
	a, wishes = enter(t, Config{Planner: model, Mission: &mission}, marsh(), paddock), new([]brain.Question)
	a.think = func(whole brain.Question) brain.Result {
		q := *whole.Brief
		text := `{"action":"` + q.Options[0] + `"}`
		if q.Pattern != "" {
			text, *wishes = `{"orders":`+texts[min(len(*wishes), len(texts)-1)]+`}`, append(*wishes, q)
		}
		answer, err := brain.ParseAnswer(text, q)
		return brain.Result{Answer: answer, Err: err, Brief: true}
	}
	return a, wishes
}

func TestWhatComesOfASmallModelsOrders(t *testing.T) {
	for _, c := range []struct {
		wish           string
		texts          []string
		asked          int
		orders, status string
	}{
		{"I'd like two reeds", []string{`["get 2 reeds"]`}, 1, "get:reed 2", memory.MissionDone},
		{"I'd like two reeds and three sand", []string{`["get 2 reeds"]`, `["get 2 reeds","get 3 sand"]`}, 2, "get:reed 2, get:sand 3", memory.MissionDone},
		{"I'd like two diamonds", []string{`["get 2 diamonds"]`}, 2, "", memory.MissionImpossible},
		{"I'd like a leech slain, with no fighting", []string{`["hunt leech","never fight"]`, `["hunt leech"]`}, 1, "", memory.MissionImpossible},
		{"What a fine hero you are", []string{`[]`}, 1, "", memory.MissionWorking},
	} {
		a, wishes := withSmallModel(t, c.wish, c.texts...)
		a.run(150)
		if m := a.mem.Mission; len(*wishes) != c.asked || m.Orders != c.orders || m.Status != c.status || (m.Question != "") != (c.status == memory.MissionWorking) {
			t.Errorf("%q was asked %d times, and led to %+v", c.wish, len(*wishes), m)
		}
	}
}

func TestARuleInAMissionOutlastsTheOwnersAnswerAboutIt(t *testing.T) {
	a, _ := withSmallModel(t, "Fetch me the usual, and don't fight", `[]`, `["get 2 reeds"]`)
	a.until("asked", 50, func() bool { return a.mem.Mission.Question != "" })
	a.tell("I mean a couple of those reeds")
	a.until("ordered", 50, func() bool { return a.mem.Mission.Orders != "" })
	if got := a.mem.Mission.Orders; !strings.Contains(got, "never:fight") || !strings.Contains(got, "get:reed 2") {
		t.Errorf("the orders are %q", got)
	}
}

func TestABriefQuestionIsShortAndHasOneJob(t *testing.T) {
	a, _ := withSmallModel(t, "")
	a.meet("Cyd", 8, 4)
	a.outlook.Goal = false
	a.speak("Cyd", "Ada, nice hat")
	a.run(5)
	a.tell("Why is the sky blue?")
	a.run(2)
	a.outlook.Goal = true
	a.run(5)
	jobs := map[brain.Field]string{}
	for _, whole := range a.questions {
		q := whole.Brief
		jobs[q.Only[0]] += q.Opening
		offered := !slices.ContainsFunc(q.Options, func(id string) bool { return !slices.Contains(whole.Options, id) })
		if len(q.Only) != 1 || q.Tokens() > 600 || len(q.Options) > briefOptions || !offered {
			t.Errorf("%+v has %d tokens", q, q.Tokens())
		}
	}
	for job, want := range map[brain.Field]string{brain.FieldAction: "Options:", brain.FieldSay: "nice hat", brain.FieldReply: "sky blue"} {
		if !strings.Contains(jobs[job], want) || job == brain.FieldAction && strings.Contains(jobs[job], "hat") {
			t.Errorf("for %s it was told %q", job, jobs[job])
		}
	}
}

func TestModerationIsMetWithTurnsThatHoldLessOfOthers(t *testing.T) {
	a := enter(t, Config{Planner: model}, marsh(), paddock)
	a.meet("Rudeword", 8, 4)
	blocked := 0
	a.think = func(q brain.Question) brain.Result {
		if strings.Contains(strings.ToLower(q.Opening), "rudeword") {
			blocked++
			return brain.Result{Err: brain.Faultf(brain.Censored, "flagged")}
		}
		return brain.Result{Answer: brain.Answer{Action: q.Options[0]}}
	}
	a.run(100)
	if blocked != 1 || len(a.modelGoals()) == 0 {
		t.Errorf("a player's name blocked %d turns, and the model chose %v", blocked, a.modelGoals())
	}
	a.tell("I'd like a rudeword")
	a.run(20)
	if last := a.mem.Conversation[len(a.mem.Conversation)-1]; blocked != 2 || a.mem.Request != nil || !strings.Contains(last.Text, "will not read it") {
		t.Errorf("the owner's own words blocked %d turns, and it said %q", blocked-1, last.Text)
	}
}
