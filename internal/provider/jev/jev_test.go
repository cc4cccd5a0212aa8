package jev

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/testenv"
)

// question is the one that scripts/typesafe_peer.py asks.
var question = brain.Question{Purpose: brain.ForReflex, Options: []string{"run", "bite", "hide"}, ChoicePrompt: brain.ChoicePrompt{
	State: []string{"hp 3 of 20", "1 wolf <near> Zoë"}, Rotations: 1,
	Choice: brain.Item{ID: "choice", Type: brain.TypeChoice, Instructions: "What now?", Criteria: []brain.Criterion{
		{Label: "run", Text: "clear for 9 steps"}, {Label: "bite"}, {Label: "hide", Text: "in a bush"},
	}},
	Side: []brain.Item{
		{ID: "danger", Type: brain.TypeYesNo, Instructions: "In danger?", Criteria: []brain.Criterion{{Text: "safe"}, {Text: "hurt"}}},
		{ID: "severity", Type: brain.TypeScore, Instructions: "How bad?", Criteria: []brain.Criterion{{Text: "none"}, {Text: "some"}, {Text: "grave"}}},
	},
}}

func newChain(t *testing.T, server *braintest.SystemOne, edit func(*quota.Config)) *quota.FallbackChain {
	t.Helper()
	list, _ := brain.ParseList("jev", []brain.Provider{Provider})
	config := quota.Config{Setup: brain.Setup{Getenv: server.Getenv}, Ledger: &quota.MemoryLedger{}, RealLedger: &quota.MemoryLedger{}}
	if edit != nil {
		edit(&config)
	}
	r, err := quota.NewFallbackChain(list, config)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTheRequestIsTheOfficialSDKs(t *testing.T) {
	python, server := testenv.Python(t, "scripts/requirements.txt", "typesafe_sdk"), braintest.NewSystemOne(t, braintest.FirstSlot)
	sdk := exec.CommandContext(t.Context(), python, "../../../scripts/typesafe_peer.py")
	sdk.Env, sdk.Stderr = append(os.Environ(), "TYPESAFE_API_KEY="+braintest.Key, "TYPESAFE_BASE_URL="+server.URL, "TYPESAFE_DEFAULT_MODEL="), t.Output()
	out, err := sdk.Output()
	var read struct {
		Choice           string
		Danger, Severity float64
	}
	if err := errors.Join(err, json.Unmarshal(out, &read)); err != nil {
		t.Fatal(err)
	}
	res := newChain(t, server, nil).Ask(t.Context(), time.Now, false, question)
	if res.Err != nil || res.Action != read.Choice || res.Odds.Side["danger"] != read.Danger || res.Odds.Side["severity"] != read.Severity {
		t.Fatalf("the SDK read %+v, and we read %+v", read, res)
	}
	var sent [2][]any
	for i, call := range server.Calls() {
		var (
			whole any
			parts struct {
				Questions struct {
					Choice struct{ Criteria json.RawMessage }
				}
			}
		)
		_, _ = json.Unmarshal([]byte(call.Body), &whole), json.Unmarshal([]byte(call.Body), &parts)
		sent[i] = []any{whole, braintest.Keys(parts.Questions.Choice.Criteria), call.Header.Get("Authorization"), call.Header.Get("Content-Type")}
	}
	if diff := cmp.Diff(sent[0], sent[1]); diff != "" {
		t.Error(diff)
	}
}

func TestAnAnswerBringsItsVersionUsageAndCost(t *testing.T) {
	res := newChain(t, braintest.NewSystemOne(t, braintest.FirstSlot), nil).Ask(t.Context(), time.Now, false, question)
	if res.Version != braintest.Version || res.Request != "req-1" || res.In != 500 || math.Abs(res.Cost-500*0.042e-6) > 1e-12 || res.Odds.P[0] < 0.77 {
		t.Errorf("%+v", res)
	}
}

func TestEveryFaultHasItsCause(t *testing.T) {
	answers := func(choice string) string {
		return `{"model":"laya","answers":{"danger":{"noul":0},"severity":{"probabilities":{"0":0.33,"1":0.33,"2":0.33}},"choice":` + choice + `}}`
	}
	for _, c := range []struct {
		status     int
		body, says string
		cause      brain.Cause
	}{
		{400, `{"detail":{"error_type":"max_tokens_exceeded"}}`, "too long", brain.ChainLost},
		{400, `{"detail":{"error_type":"api_usage_error","message":"Unknown model jev-9"}}`, "jev-9", brain.NoModel},
		{400, `{"detail":"too many options"}`, "too many options", brain.Refused},
		{401, `{"detail":{"error_type":"authentication_error","message":"Bad key ` + braintest.Key + `"}}`, "Bad key [key]", brain.BadKey},
		{402, `{"error":{"message":"Insufficient credits"}}`, "Insufficient credits", brain.NoQuota},
		{403, `{"message":"No key"}`, "TYPESAFE_API_KEY", brain.BadKey},
		{404, `not found`, "check the address", brain.NoModel},
		{408, ``, "408", brain.Unavailable},
		{413, `<html>`, "Too Large", brain.Refused},
		{422, `{"detail":[{"type":"x","loc":["body","state"],"msg":"Field required","input":"echo"}]}`, "Field required at [body state]", brain.Refused},
		{429, `slow down`, "slow down", brain.MinuteLimit},
		{501, `{"error":"not a decision model"}`, "decision model", brain.NoModel},
		{529, `{}`, "529", brain.Unavailable},
		{200, `<html>`, "not the JSON", brain.BadAnswer},
		{200, answers(`null`), `no answer to the choice question`, brain.BadAnswer},
		{200, answers(`{"type":"noul","noul":1}`), `no answer to the choice question`, brain.BadAnswer},
		{200, answers(`{"choice":"run","probabilities":{"run":1,"hide":0}}`), `no probability for "bite"`, brain.BadAnswer},
		{200, answers(`{"probabilities":{"run":1,"hide":0,"bite":null}}`), `no probability for "bite"`, brain.BadAnswer},
		{200, answers(`{"probabilities":{"run":0,"hide":0,"bite":0}}`), "total one", brain.BadAnswer},
		{200, answers(`{"probabilities":{"run":2,"hide":-1,"bite":0}}`), "no probability", brain.BadAnswer},
		{200, answers(`{"probabilities":{"run":1,"hide":0,"bite":0,"fly":0}}`), "not offered", brain.BadAnswer},
		{200, strings.Replace(answers(`{"probabilities":{"run":1,"hide":0,"bite":0}}`), `"noul":0`, "", 1), `"danger" had no probability`, brain.BadAnswer},
	} {
		server := braintest.NewSystemOne(t, braintest.FirstSlot)
		server.Interfere(0, func(int) *braintest.Reply { return &braintest.Reply{Status: c.status, Body: c.body} })
		res := newChain(t, server, nil).Ask(t.Context(), time.Now, false, question)
		if f, _ := errors.AsType[*brain.Fault](res.Err); f == nil || f.Cause != c.cause || !strings.Contains(f.Text, c.says) || res.Action != "" {
			t.Errorf("%d %s gave %+v", c.status, c.body, f)
		}
	}
}

func TestAStateThatIsTooLongIsCutForTheNextTry(t *testing.T) {
	server := braintest.NewSystemOne(t, braintest.FirstSlot)
	server.Interfere(0, func(n int) *braintest.Reply {
		return map[int]*braintest.Reply{1: {Status: 400, Body: `{"detail":{"error_type":"max_tokens_exceeded"}}`}}[n]
	})
	res, err := newChain(t, server, nil).AskWithRetry(t.Context(), question)
	if err != nil || res.Retries != 1 || !slices.Equal(res.Cuts, []string{`left out "1 wolf <near> Zoë"`}) || strings.Contains(server.Calls()[1].Body, "wolf") {
		t.Errorf("%v: %+v", err, res)
	}
}

func TestRetriesPassThroughTheQuota(t *testing.T) {
	server := braintest.NewSystemOne(t, braintest.FirstSlot)
	server.Interfere(0, func(n int) *braintest.Reply {
		if n == 3 {
			return nil
		}
		return &braintest.Reply{Status: []int{503, 429}[n%2], Header: map[string]string{"retry-after-ms": "1"}}
	})
	r := newChain(t, server, func(config *quota.Config) { config.Daily = new(5) })
	if res, err := r.AskWithRetry(t.Context(), question); err != nil || res.Retries != 2 || res.Action != "run" {
		t.Fatalf("%v: %+v", err, res)
	}
	if _, err := r.AskWithRetry(t.Context(), question); err == nil || !strings.Contains(err.Error(), "5 real calls for the day are spent") || len(server.Calls()) != 5 {
		t.Errorf("%v, after %d calls", err, len(server.Calls()))
	}
}

func TestLimitsAreCheckedBeforeAnythingIsSent(t *testing.T) {
	for _, item := range []brain.Item{
		{Type: brain.TypeChoice, Criteria: make([]brain.Criterion, 256)},
		{Type: brain.TypeScore, Criteria: make([]brain.Criterion, 11)},
		{Type: brain.TypeScore, Criteria: make([]brain.Criterion, 1)},
	} {
		if _, err := encode("jev", "", []brain.Item{item}); err == nil {
			t.Errorf("a %s of %d was accepted", item.Type, len(item.Criteria))
		}
	}
}

func TestAnAddressWorksWithOrWithoutItsRoute(t *testing.T) {
	server := braintest.NewSystemOne(t, braintest.FirstSlot)
	for _, suffix := range []string{"", "/", "/v1", "/v1/systemone"} {
		instance, err := newModel(brain.Spec{URL: server.URL + suffix}, brain.Setup{Getenv: server.Getenv})
		if err == nil {
			_, _, err = instance.Ask(t.Context(), question)
		}
		if err != nil {
			t.Errorf("%q: %v", suffix, err)
		}
	}
	if _, err := newModel(brain.Spec{}, brain.Setup{Getenv: func(string) string { return " " }}); err == nil || !strings.Contains(err.Error(), "TYPESAFE_API_KEY") {
		t.Errorf("with no key: %v", err)
	}
}
