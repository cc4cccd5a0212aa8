// Package jev is the brain that asks any /v1/systemone server: TypeSafe's Jev,
// laya-serve, Ollama, llama.cpp or a gateway to one of them.
package jev

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/wait"
)

// Provider makes brains for System-1 servers. The limit is the last that TypeSafe published.
var Provider = brain.Provider{Kind: "jev", Takes: "[:MODEL][@URL]", Judges: true, Limits: brain.Limits{RPM: 1200}, New: newModel}

const (
	hostedURL    = "https://api.typesafe.ai"
	defaultModel = "jev-latest"
	// jevBudget is the tokens that Jev takes of a state and its longest question, and layaBudget Laya's.
	jevBudget  = 32_000
	layaBudget = 512
	// Jev bills about so many tokens for a request, and for each question and option, beside their text.
	requestTokens = 300
	partTokens    = 8
	// Unless the server names a wait, the one after a rate limit doubles from minBackoff to maxBackoff.
	minBackoff = 500 * time.Millisecond
	maxBackoff = 64 * time.Second
)

// price is Jev's. What it writes is free.
var price = brain.Price{In: 0.042}

type model struct {
	name   string
	api    *url.URL
	client *brain.HTTPClient
	key    brain.Key
	budget int
	// backoff grows with each response that says to slow down, until one succeeds.
	backoff backoff.BackOff
}

func newModel(spec brain.Spec, setup brain.Setup) (brain.Instance, error) {
	key, err := setup.Key(spec, "TYPESAFE_API_KEY")
	if err != nil {
		return brain.Instance{}, err
	}
	address := cmp.Or(spec.URL, setup.Env("TYPESAFE_BASE_URL"), hostedURL)
	api, err := brain.ServerURL(address)
	switch {
	case err != nil:
		return brain.Instance{}, fmt.Errorf("TYPESAFE_BASE_URL: %w", err)
	case address == hostedURL && key.Value == "":
		return brain.Instance{}, errors.New("there is no key; set TYPESAFE_API_KEY, or name a server of your own, as in jev:english@http://localhost:8000")
	}
	api.Path, api.RawPath = strings.TrimSuffix(strings.TrimSuffix(api.Path, "/systemone"), "/v1")+"/v1", ""
	m := &model{
		name:    cmp.Or(spec.Model, setup.Env("TYPESAFE_DEFAULT_MODEL"), defaultModel),
		api:     api,
		client:  &brain.HTTPClient{Key: key.Value},
		key:     key,
		budget:  jevBudget,
		backoff: wait.Backoff(minBackoff, maxBackoff),
	}
	instance := brain.Instance{Brain: m, Hosted: !brain.Loopback(api), Host: api.Host, Key: key, Account: "jev@" + api.Host + path.Clean(api.Path), Asks: m.name}
	if isJev(m.name) {
		instance.Price = &price
	} else if !instance.Hosted {
		instance.Price = &brain.Price{}
	}
	instance.Unlimited = !instance.Hosted
	if instance.Hosted {
		instance.Timeout = 10 * time.Second
	}
	if isLaya(m.name) {
		m.budget = layaBudget
	}
	return instance, nil
}

func isJev(name string) bool { return strings.HasPrefix(path.Base(name), "jev") }

func isLaya(name string) bool {
	return strings.Contains(strings.ToLower(name), "laya") || slices.Contains([]string{"english", "multilingual", "typed-decisions"}, name)
}

// Ask implements brain.Brain.
func (m *model) Ask(ctx context.Context, q brain.Question) (brain.Answer, brain.Trace, error) {
	return brain.Weigh(ctx, m, q)
}

// Ceiling implements brain.Bounded.
func (m *model) Ceiling(q brain.Question) brain.Usage {
	in := requestTokens + brain.Tokens(brain.StateText(q.ChoicePrompt.State)) + len(q.Options)*tokens(q.ChoicePrompt.Choice)
	for _, item := range q.ChoicePrompt.Side {
		in += tokens(item)
	}
	return brain.Usage{In: in * 3 / 2}
}

func tokens(item brain.Item) int {
	return brain.Tokens(brain.Transcript("", item)) + partTokens*(1+len(item.Criteria))
}

// Fits implements brain.Judge.
func (m *model) Fits(state string, items []brain.Item) bool { return size(state, items) <= m.budget }

// size is the tokens of a state and its longest question.
func size(state string, items []brain.Item) (n int) {
	for _, item := range items {
		n = max(n, brain.Tokens(brain.Transcript(state, item)))
	}
	return n
}

// Judge implements brain.Judge.
func (m *model) Judge(ctx context.Context, state string, items []brain.Item) ([][]float64, brain.Trace, error) {
	body, err := encode(m.name, state, items)
	trace := brain.Trace{Prompt: string(body)}
	if err != nil {
		return nil, trace, err
	}
	err = m.send(ctx, http.MethodPost, "systemone", body)
	trace.Raw, trace.Request = string(m.client.Body), m.client.Header.Get("X-Typesafe-Request-Id")
	if err != nil {
		return nil, trace, err
	} else if m.client.Status/100 != 2 {
		return nil, trace, m.fault(size(state, items))
	}
	m.backoff.Reset()
	odds, err := decode(m.client.Body, items, &trace)
	// laya-serve takes Jev's names and answers for nothing.
	trace.Free = trace.Version != "" && !isJev(trace.Version) && isJev(m.name)
	return odds, trace, err
}

// Check implements brain.Checker. The list of models holds aliases only, so it can show a bad key and no more.
func (m *model) Check(ctx context.Context) error {
	err := m.send(ctx, http.MethodGet, "models", nil)
	if m.client.Status == http.StatusUnauthorized || m.client.Status == http.StatusForbidden {
		return m.fault(0)
	}
	return cmp.Or(err, m.client.CheckResponse())
}

func (m *model) send(ctx context.Context, method, route string, body []byte) error {
	req, err := http.NewRequestWithContext(ctx, method, m.api.JoinPath(route).String(), bytes.NewReader(body))
	if err != nil {
		return brain.Faultf(brain.Refused, "its address is not usable")
	}
	req.Header.Set("Accept", "application/json")
	if body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	if m.client.Key != "" {
		req.Header.Set("Authorization", "Bearer "+m.client.Key)
	}
	_, err = m.client.Do(req) //nolint:bodyclose // Do has read and closed it.
	return err
}

// fault reads a response that is an error, to a request of some tokens.
func (m *model) fault(sent int) *brain.Fault {
	c, status := m.client.APIError(), m.client.Status
	said := strings.ToLower(c.Message)
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return brain.Faultf(brain.BadKey, "the key was refused (%s); %s", c.Message, m.key.Remedy())
	case status == http.StatusPaymentRequired:
		return brain.Faultf(brain.NoQuota, "its account is out of credit: %s", c.Message)
	case status == http.StatusTooManyRequests:
		f := brain.Faultf(brain.MinuteLimit, "its rate limit was reached: %s; --rpm sets a lower one", c.Message)
		f.Wait = cmp.Or(m.client.RetryAfter(), m.backoff.NextBackOff())
		return f
	case c.Code == "max_tokens_exceeded":
		m.budget = sent * 3 / 4
		return brain.Faultf(brain.ChainLost, "the question was too long for it, and the next will be cut shorter")
	case status == http.StatusNotImplemented, status/100 == 4 && status != http.StatusUnprocessableEntity && strings.Contains(said, "model"):
		return brain.Faultf(brain.NoModel, "its server has no decision model %q (%s); name one, as in jev:MODEL", m.name, c.Message)
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed, status/100 == 3:
		return brain.Faultf(brain.NoModel, "%s has no %s/systemone (status %d); check the address", m.api.Host, m.api.Path, status)
	case status == http.StatusRequestTimeout, status >= http.StatusInternalServerError:
		f := brain.Faultf(brain.Unavailable, "its server failed: status %d, %s", status, c.Message)
		f.Wait = m.client.RetryAfter()
		return f
	}
	return brain.Faultf(brain.Refused, "its server refused the question: status %d, %s; a lower --shortlist or --rotations makes it smaller", status, c.Message)
}
