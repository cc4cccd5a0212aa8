// Package openai is the brain that asks any OpenAI-compatible server: Ollama,
// llama.cpp, vLLM, OpenRouter or OpenAI itself.
//
// It uses chat completions and keeps the history itself, because that is the
// one form in which all of them honour a schema.
package openai

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
)

// Provider makes brains for OpenAI-compatible servers.
var Provider = brain.Provider{Kind: "openai", Takes: "[:MODEL][@URL]", Reads: true, Limits: brain.Limits{RPM: 15}, New: newModel}

const (
	hostedURL = "https://api.openai.com/v1"
	// The history is dropped before a request and its answer could pass the context.
	// Local servers give smallContext by default, and few hosted models have less than hostedContext.
	smallContext, hostedContext = 4096, 8192
	maxOutput                   = 700
)

// small fits smallContext beside an answer, even if the server's tokenizer counts an eighth more than brain.Tokens does.
var small = brain.Size{Turn: 1500, Request: 3000}

type model struct {
	name    string
	api     *url.URL
	client  *brain.HTTPClient
	context int
	history []message
	tokens  int // of the master prompt and the history
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

func newModel(spec brain.Spec, setup brain.Setup) (brain.Instance, error) {
	address, key := cmp.Or(spec.URL, setup.Env("OPENAI_BASE_URL"), hostedURL), setup.Env("OPENAI_API_KEY")
	api, err := brain.ServerURL(address)
	switch {
	case err != nil:
		return brain.Instance{}, fmt.Errorf("OPENAI_BASE_URL: %w", err)
	case address == hostedURL && key == "":
		return brain.Instance{}, errors.New("there is no key; set OPENAI_API_KEY, or name a local server, as in openai:MODEL@http://localhost:11434")
	case address == hostedURL && spec.Model == "":
		return brain.Instance{}, errors.New("name a model, as in openai:MODEL")
	case api.Path == "":
		api = api.JoinPath("v1")
	}
	m := &model{name: spec.Model, api: api, client: &brain.HTTPClient{Key: key}, context: hostedContext}
	instance := brain.Instance{Brain: m, Hosted: !brain.Loopback(api)}
	if selfHosted(api) {
		m.context, instance.Size = smallContext, small
	}
	instance.Account = "openai:" + spec.Model + "@" + api.Host + path.Join("/", api.Path)
	if !instance.Hosted {
		instance.Price = &brain.Price{}
	}
	return instance, nil
}

// selfHosted reports whether a server is on this machine or its private network, as one in a container beside the hero's is.
func selfHosted(api *url.URL) bool {
	host := strings.ToLower(api.Hostname())
	if ip := net.ParseIP(host); ip != nil {
		return ip.IsLoopback() || ip.IsPrivate()
	}
	return slices.Contains([]string{"", ".local", ".lan", ".internal"}, path.Ext(host))
}

// continues reports whether q is asked after the history.
func (m *model) continues(q brain.Question) bool {
	return len(m.history) > 0 && !q.Fresh && q.Purpose != brain.ForReflex && m.tokens+brain.Tokens(q.Text)+outputLimit(q) <= m.context
}

// Ceiling implements brain.Bounded.
func (m *model) Ceiling(q brain.Question) brain.Usage {
	in := brain.Tokens(q.System + q.Opening + string(brain.Schema(q)))
	if m.continues(q) {
		in += m.tokens
	}
	return brain.Usage{In: in, Out: outputLimit(q)}
}

// Ask implements brain.Brain.
func (m *model) Ask(ctx context.Context, q brain.Question) (brain.Answer, brain.Trace, error) {
	trace := brain.Trace{System: q.System, Prompt: q.Opening, Schema: string(brain.Schema(q))}
	var history []message
	if m.continues(q) {
		history, trace.Prompt = m.history, q.Text
		trace.Chain = fmt.Sprintf("the last %d turns", len(history)/2)
	}
	turn := append(slices.Clip(history), message{"user", trace.Prompt})
	limit := "max_tokens"
	if m.api.String() == hostedURL {
		limit = "max_completion_tokens" // OpenAI's reasoning models refuse the older name.
	}
	err := m.send(ctx, http.MethodPost, "chat/completions", map[string]any{
		"model": cmp.Or(m.name, "default"), limit: outputLimit(q),
		"messages": append([]message{{"system", q.System}}, turn...),
		"response_format": map[string]any{
			"type": "json_schema", "json_schema": map[string]any{"name": "answer", "strict": true, "schema": json.RawMessage(trace.Schema)},
		},
	})
	trace.Raw = string(m.client.Body)
	if err != nil {
		return brain.Answer{}, trace, err
	}
	text, fault := m.read(&trace, len(history) > 0)
	if fault != nil {
		if fault.Cause == brain.ChainLost || fault.Cause == brain.Censored {
			m.history = nil
		}
		return brain.Answer{}, trace, fault
	}
	answer, err := brain.ParseAnswer(text, q)
	if err == nil && q.Purpose != brain.ForReflex {
		m.history, m.tokens = slices.Concat(turn, []message{{"assistant", text}}), brain.Tokens(q.System)
		for _, said := range m.history {
			m.tokens += brain.Tokens(said.Content)
		}
		m.tokens = max(m.tokens, trace.In+trace.Out)
	}
	return answer, trace, err
}

func (m *model) send(ctx context.Context, method, route string, body any) error {
	var payload bytes.Buffer
	var err error
	if body != nil {
		err = json.NewEncoder(&payload).Encode(body)
	}
	req, errRequest := http.NewRequestWithContext(ctx, method, m.api.JoinPath(route).String(), &payload)
	if cmp.Or(err, errRequest) != nil {
		return brain.Faultf(brain.Unavailable, "the request could not be made")
	}
	req.Header.Set("Content-Type", "application/json")
	if m.client.Key != "" {
		req.Header.Set("Authorization", "Bearer "+m.client.Key)
	}
	_, err = m.client.Do(req) //nolint:bodyclose // Do has read and closed it.
	return err
}

// read returns the text of the last response, and adds what it knows to the trace.
func (m *model) read(trace *brain.Trace, chained bool) (string, *brain.Fault) {
	if m.client.Status != http.StatusOK {
		return "", m.diagnose(chained)
	}
	var res struct {
		Choices []struct {
			Message struct{ Content, Refusal string }
			Finish  string `json:"finish_reason"`
		}
		Usage struct {
			In  int `json:"prompt_tokens"`
			Out int `json:"completion_tokens"`
		}
	}
	if json.Unmarshal(m.client.Body, &res) != nil || len(res.Choices) == 0 {
		return "", brain.Faultf(brain.BadAnswer, "its answer was not a chat completion")
	}
	choice := res.Choices[0]
	trace.Usage, trace.Raw = brain.Usage(res.Usage), cmp.Or(choice.Message.Content, trace.Raw)
	switch {
	case choice.Finish == "content_filter" || choice.Message.Refusal != "":
		return "", brain.Faultf(brain.Censored, "a request was blocked")
	case choice.Finish == "length":
		return "", brain.Faultf(brain.BadAnswer, "its answer was cut short")
	}
	return choice.Message.Content, nil
}

func (m *model) diagnose(chained bool) *brain.Fault {
	status, c := m.client.Status, m.client.APIError()
	aboutModel := c.Code == "model_not_found" || strings.Contains(c.Message, "not a valid model") ||
		status == http.StatusNotFound && strings.Contains(strings.ToLower(c.Message), "model")
	fault := brain.Faultf(brain.Unavailable, "its server answered %d: %s", status, c.Message)
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return brain.Faultf(brain.BadKey, "the key was refused; set OPENAI_API_KEY to a valid one: %s", c.Message)
	case status == http.StatusPaymentRequired, c.Code == "insufficient_quota":
		return brain.Faultf(brain.NoQuota, "the account cannot pay for it: %s", c.Message)
	case aboutModel:
		return brain.Faultf(brain.NoModel, "the server has no such model; name one that it has, as in openai:MODEL: %s", c.Message)
	case chained && (status == http.StatusBadRequest || status == http.StatusNotFound):
		return brain.Faultf(brain.ChainLost, "the history was refused: %d %s", status, c.Message)
	case status == http.StatusNotFound:
		return brain.Faultf(brain.NoModel, "%s%s has no chat completions; check the address, which usually ends in /v1", m.api.Host, m.api.Path)
	case status == http.StatusTooManyRequests && strings.Contains(strings.ReplaceAll(c.Message, "-", " "), "per day"):
		fault = brain.Faultf(brain.DayLimit, "it has reached its limit for the day: %s", c.Message)
	case status == http.StatusTooManyRequests:
		fault = brain.Faultf(brain.MinuteLimit, "it has reached its limit for the minute: %s", c.Message)
	}
	fault.Wait = m.client.RetryAfter()
	return fault
}

// Check implements brain.Checker by listing the server's models. A server with
// one model may answer to any name, so only a longer list is held against it.
func (m *model) Check(ctx context.Context) error {
	if err := m.send(ctx, http.MethodGet, "models", nil); err != nil {
		return err
	}
	if fault := m.diagnose(false); fault.Cause == brain.BadKey {
		return fault
	}
	var list struct{ Data []struct{ ID string } }
	if json.Unmarshal(m.client.Body, &list) != nil || len(list.Data) < 2 {
		return m.client.CheckResponse() // Not every server lists its models.
	}
	if !slices.ContainsFunc(list.Data, func(listed struct{ ID string }) bool {
		return strings.HasPrefix(listed.ID, m.name) || strings.HasPrefix(m.name, listed.ID)
	}) {
		return brain.Faultf(brain.NoModel, "the server has no such model; it has %s, among others", list.Data[0].ID)
	}
	return nil
}

// outputLimit leaves room for a long list of orders, in an answer that may hold one.
func outputLimit(q brain.Question) int {
	if len(q.Verbs) > 0 {
		return 2 * maxOutput
	}
	return maxOutput
}
