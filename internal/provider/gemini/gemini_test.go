package gemini

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/brain/braintest"
)

var question = brain.Question{System: "master", Text: "turn", Opening: "recap, turn", Options: []string{"go:a", "go:b"}, Later: []string{"go:b"}}

func instance(t *testing.T, name string, getenv func(string) string) *model {
	t.Helper()
	m, err := newModel(brain.Spec{Model: name}, brain.Setup{Getenv: getenv})
	if err != nil {
		t.Fatal(err)
	}
	return m.Brain.(*model)
}

func TestRequestsAreChainedAndTheChainIsRenewed(t *testing.T) {
	server := braintest.New(t, braintest.Prefers("go:b"))
	m := instance(t, "gemini-3.5-flash-lite", server.Getenv)
	for range 2*maxTurns + 1 {
		if answer, trace, err := m.Ask(t.Context(), question); err != nil || answer.Action != "go:b" || trace.Usage != (brain.Usage{In: 1000, Out: 100}) {
			t.Fatalf("got %+v, %+v and %v", answer, trace, err)
		}
	}
	for i, r := range server.Requests() {
		previous, input := fmt.Sprint("v1_", i), "turn"
		if i%maxTurns == 0 {
			previous, input = "", "recap, turn"
		}
		if r.Previous != previous || r.Input != input || r.System != "master" || len(r.Options) != 2 {
			t.Fatalf("request %d is %+v", i, r)
		}
	}
	if body := server.Requests()[0].Body; strings.Index(body, `"thoughts":`) > strings.Index(body, `"action":`) || !strings.Contains(body, `"max_output_tokens":2048`) {
		t.Errorf("the reasons must come before the choice, under a cap: %s", body)
	}
}

func TestFaults(t *testing.T) {
	const limit = "Rate limit exceeded for model m (limit: %s on Free Tier). Please retry %s or upgrade your tier at https://ai.dev/rate-limit."
	type reply = braintest.Reply
	fail := braintest.Error
	for name, c := range map[string]struct {
		reply *reply
		cause brain.Cause
		wait  time.Duration
		// drops is whether the next request opens a new chain.
		drops bool
	}{
		"minute":           {reply: fail(429, "too_many_requests", fmt.Sprintf(limit, "15 requests per minute", "in 39s")), cause: brain.MinuteLimit, wait: 39 * time.Second},
		"minute, no delay": {reply: fail(429, "too_many_requests", fmt.Sprintf(limit, "15 requests per minute", "later")), cause: brain.MinuteLimit},
		"header":           {reply: &reply{Status: 429, Header: map[string]string{"Retry-After": "3600"}}, cause: brain.MinuteLimit, wait: time.Hour},
		"tokens":           {reply: fail(429, "", fmt.Sprintf(limit, "250000 input tokens per minute", "in 1.5s.")), cause: brain.MinuteLimit, wait: 1500 * time.Millisecond, drops: true},
		"day":              {reply: fail(429, "too_many_requests", fmt.Sprintf(limit, "500 requests per day", "in 10h23m17s")), cause: brain.DayLimit, wait: 37397 * time.Second},
		"day, older form": {cause: brain.DayLimit, wait: 37 * time.Second, reply: &reply{Status: 429, Body: `{"error":{"code":429,"message":"Quota.",` +
			`"details":[{"violations":[{"quotaId":"GenerateRequestsPerDayPerProjectPerModel-FreeTier"}]},{"retryDelay":"37s"}]}}`}},
		"limit: 0":      {reply: fail(429, "", fmt.Sprintf(limit, "0 input tokens per minute", "later")), cause: brain.NoQuota, drops: true},
		"overload":      {reply: fail(503, "service_unavailable", "High demand."), cause: brain.Unavailable},
		"a proxy":       {reply: &reply{Status: 529, Header: map[string]string{"Content-Type": "text/html"}, Body: "<h1>No</h1>"}, cause: brain.Unavailable},
		"a redirect":    {reply: &reply{Status: 307, Header: map[string]string{"Location": "/v2/interactions"}}, cause: brain.Barred},
		"a hang":        {reply: &reply{Hang: true}, cause: brain.Unavailable},
		"expired chain": {reply: fail(404, "not_found", "Requested entity was not found."), cause: brain.ChainLost, drops: true},
		"deep chain":    {reply: &reply{Status: 400, Body: "words that nobody has seen"}, cause: brain.ChainLost, drops: true},
		"safety":        {reply: fail(400, "safety", "Request blocked due to safety violations."), cause: brain.Censored, drops: true},
		"the key":       {reply: fail(401, "authentication", "Bad key "+braintest.Key), cause: brain.BadKey},
		"cut":           {reply: braintest.Interaction("v1_x", "incomplete", `{"action":"go:a"}`), cause: brain.BadAnswer},
		"continuation":  {reply: braintest.Interaction("v1_x", "requires_continuation", ""), cause: brain.BadAnswer},
		"empty":         {reply: braintest.Interaction("v1_x", "completed", ""), cause: brain.BadAnswer},
		"outside":       {reply: braintest.Interaction("v1_x", "completed", `{"action":"go:z"}`), cause: brain.BadAnswer},
		"no body":       {reply: &reply{Status: 200, Body: "{}"}, cause: brain.BadAnswer},
		"not JSON":      {reply: &reply{Status: 200, Body: "{"}, cause: brain.BadAnswer},
	} {
		t.Run(name, func(t *testing.T) {
			server := braintest.New(t, braintest.Prefers())
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			server.Interfere(func(n int, _ braintest.Request) *reply {
				if n == 2 && c.reply.Hang {
					cancel()
				}
				return map[int]*reply{2: c.reply}[n]
			})
			m := instance(t, "m", server.Getenv)
			_, _, _ = m.Ask(ctx, question)
			_, trace, err := m.Ask(ctx, question)
			if fault, ok := errors.AsType[*brain.Fault](err); !ok || fault.Cause != c.cause || fault.Wait != c.wait {
				t.Errorf("got %#v", err)
			}
			if strings.Contains(fmt.Sprint(trace, err), braintest.Key) {
				t.Error("the key is in what is kept")
			}
			_, _, err = m.Ask(t.Context(), question)
			if all := server.Requests(); err != nil || len(all) != 3 || all[2].Previous != map[bool]string{false: "v1_1"}[c.drops] {
				t.Errorf("then %v, after %d requests, continuing %q", err, len(all), all[len(all)-1].Previous)
			}
		})
	}
}

func TestAWrongSetUpIsCertain(t *testing.T) {
	server := braintest.New(t, braintest.Prefers())
	wrongKey := func(name string) string { return strings.Replace(server.Getenv(name), braintest.Key, "wrong", 1) }
	for want, m := range map[string]*model{"set GEMINI_API_KEY": instance(t, "m", wrongKey), "no such model": instance(t, "unknown", server.Getenv)} {
		_, _, asked := m.Ask(t.Context(), question)
		for _, err := range []error{asked, m.Check(t.Context())} {
			if fault, ok := errors.AsType[*brain.Fault](err); !ok || !fault.Misconfigured() || !strings.Contains(fault.Text, want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
	if err := instance(t, "m", server.Getenv).Check(t.Context()); err != nil {
		t.Error(err)
	}
}
