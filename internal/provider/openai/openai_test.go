package openai

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/brain/braintest"
)

func instance(t *testing.T, spec brain.Spec, getenv func(string) string) brain.Brain {
	t.Helper()
	m, err := services[0].newModel(spec, brain.Setup{Getenv: getenv})
	if err != nil {
		t.Fatal(err)
	}
	return m.Brain
}

func TestTheHistoryIsKeptHereAndDroppedBeforeItOutgrowsASmallContext(t *testing.T) {
	server := braintest.New(t, braintest.Prefers())
	m := instance(t, brain.Spec{Model: "m", URL: server.URL}, server.Getenv)
	turn := strings.Repeat("word ", 550)
	var turns []int
	for range 7 {
		if _, _, err := m.Ask(t.Context(), brain.Question{System: turn + turn, Text: turn, Opening: "recap " + turn, Options: []string{"go:a"}}); err != nil {
			t.Fatal(err)
		}
		r := server.Requests()[len(turns)]
		turns = append(turns, r.Turns/2)
		if strings.HasPrefix(r.Input, "recap") != (r.Turns == 0) || len(r.Options) != 1 {
			t.Errorf("after %d messages the turn is %.20q, with the options %v", r.Turns, r.Input, r.Options)
		}
	}
	if got := fmt.Sprint(turns); got != "[0 1 2 3 0 1 2]" {
		t.Errorf("the earlier turns sent were %s", got)
	}
}

func TestAServerOfOnesOwnIsGivenWhatFitsASmallContext(t *testing.T) {
	master := strings.Repeat("word ", 2000)
	for address, want := range map[string]int{
		"http://localhost:11434": 1000, "http://[::1]:8080": 1000, "http://ollama:11434": 1000, "http://192.168.1.5": 1000, "http://den.local": 1000,
		"https://models.example": brain.UsualTurn, "http://203.0.113.5": brain.UsualTurn,
	} {
		// Making a brain sends nothing.
		m, err := services[0].newModel(brain.Spec{Model: "m", URL: address}, brain.Setup{Getenv: func(string) string { return "" }})
		if got := m.Size.Budget(master); err != nil || got != want {
			t.Errorf("%s gets %d tokens, and %v", address, got, err)
		}
	}
}

func TestFaults(t *testing.T) {
	type reply = braintest.Reply
	says := func(content, finish string) *reply {
		return &reply{Status: 200, Body: fmt.Sprintf(`{"choices":[{"message":{"content":%q},"finish_reason":%q}]}`, content, finish)}
	}
	for name, c := range map[string]struct {
		reply *reply
		cause brain.Cause
		wait  time.Duration
	}{
		"overflow":  {reply: &reply{Status: 400, Body: `{"error":{"code":400,"type":"exceed_context_size_error","message":"Too long."}}`}, cause: brain.ChainLost},
		"no model":  {reply: &reply{Status: 404, Body: `{"error":"model \"m\" not found, try pulling it first"}`}, cause: brain.NoModel},
		"the key":   {reply: braintest.Error(401, "invalid_api_key", "Incorrect key: "+braintest.Key), cause: brain.BadKey},
		"no credit": {reply: braintest.Error(429, "insufficient_quota", "Pay."), cause: brain.NoQuota},
		"minute":    {reply: &reply{Status: 429, Header: map[string]string{"Retry-After": "7"}}, cause: brain.MinuteLimit, wait: 7 * time.Second},
		"day":       {reply: braintest.Error(429, "", "Rate limit exceeded: free-models-per-day"), cause: brain.DayLimit},
		"loading":   {reply: braintest.Error(503, "", "Loading model"), cause: brain.Unavailable},
		"filtered":  {reply: says("", "content_filter"), cause: brain.Censored},
		"cut":       {reply: says(`{"action":"go:a"}`, "length"), cause: brain.BadAnswer},
		"empty":     {reply: says("", "stop"), cause: brain.BadAnswer},
		"a web app": {reply: &reply{Status: 200, Body: "<html>"}, cause: brain.Barred},
	} {
		server := braintest.New(t, braintest.Prefers())
		server.Interfere(func(n int, _ braintest.Request) *reply { return map[int]*reply{2: c.reply}[n] })
		m, q := instance(t, brain.Spec{Model: "m"}, server.Getenv), brain.Question{Options: []string{"go:a"}}
		_, _, _ = m.Ask(t.Context(), q)
		_, trace, err := m.Ask(t.Context(), q)
		if fault, ok := errors.AsType[*brain.Fault](err); !ok || fault.Cause != c.cause || fault.Wait != c.wait || strings.Contains(fmt.Sprint(trace, err), braintest.Key) {
			t.Errorf("%s: got %#v", name, err)
		}
	}
}
