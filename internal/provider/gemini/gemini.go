// Package gemini is the brain that asks Google's Interactions API, with each
// request chained to the last by its id.
package gemini

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	sdk "google.golang.org/genai/interactions"
	"google.golang.org/genai/interactions/models/components"
	"google.golang.org/genai/interactions/models/interactions"
	"google.golang.org/genai/interactions/models/operations"
	"google.golang.org/genai/interactions/retry"

	"github.com/errant/errant/internal/brain"
)

// KeyNames are the settings that may hold the key. The first wins, as in Google's own clients.
var KeyNames = []string{"GOOGLE_API_KEY", "GEMINI_API_KEY"}

// Provider makes Gemini brains. Its limits are the free tier's for the lite models.
var Provider = brain.Provider{
	Kind:   "gemini",
	Takes:  "[:MODEL]",
	Reads:  true,
	Models: []string{"gemini-3.5-flash-lite", "gemini-3.1-flash-lite"},
	Limits: brain.Limits{RPM: 15, Daily: 500},
	New:    newModel,
}

// prices are those of the paid tier. The free tier charges nothing.
var prices = map[string]brain.Price{
	"gemini-3.5-flash-lite": {In: 0.30, Out: 2.50},
	"gemini-3.1-flash-lite": {In: 0.25, Out: 1.50},
	"gemini-3.8-flash":      {In: 1.50, Out: 7.50}, // from 2027; half that before
	"gemini-4-hydrogen":     {In: 1.50, Out: 7.50},
	"gemini-2.5-flash-lite": {In: 0.10, Out: 0.40},
}

const (
	// A chain is renewed before a request would pass either limit. One has been seen to break near 100
	// turns, and 15 requests of 14,000 tokens, with their schemas, stay under 250,000 a minute.
	maxTurns       = 20
	maxChainTokens = 14_000
	// maxOutput leaves room for thinking, which is charged against it.
	maxOutput = 2048
)

type model struct {
	name, keyName string
	api           *url.URL // with the version
	client        *brain.HTTPClient
	genAI         *sdk.GenAI
	conversation  conversation
}

// conversation is the turns that the server holds, each chained to the last.
type conversation struct {
	id            string
	turns, tokens int
}

func newModel(spec brain.Spec, setup brain.Setup) (brain.Instance, error) {
	m := &model{name: strings.TrimPrefix(spec.Model, "models/"), keyName: KeyNames[1]}
	key := setup.Env(KeyNames...)
	if key == "" {
		return brain.Instance{}, errors.New("there is no key; get one at https://aistudio.google.com/apikey and set GEMINI_API_KEY")
	} else if setup.Env(KeyNames[0]) != "" {
		m.keyName = KeyNames[0]
	}
	server, err := brain.ServerURL(cmp.Or(spec.URL, setup.Env("GOOGLE_GEMINI_BASE_URL"), "https://generativelanguage.googleapis.com"))
	if err != nil {
		return brain.Instance{}, fmt.Errorf("GOOGLE_GEMINI_BASE_URL: %w", err)
	}
	version := setup.Env("GOOGLE_GENAI_API_VERSION")
	if version == "" && (strings.HasSuffix(m.name, "-latest") || strings.Contains(m.name, "preview")) {
		version = "v1beta" // Aliases and previews exist only there.
	}
	version = cmp.Or(version, "v1")
	m.api, m.client = server.JoinPath(version), &brain.HTTPClient{Key: key}
	m.genAI = sdk.New(
		sdk.WithServerURL(server.String()), sdk.WithAPIVersion(version),
		sdk.WithClient(m.client), sdk.WithSecurity(components.Security{APIKey: &key}))
	instance := brain.Instance{Brain: m, Hosted: !brain.Loopback(server), Account: "gemini:" + m.name}
	if spec.URL != "" {
		instance.Account += "@" + server.Host + server.Path
	}
	if price, known := prices[m.name]; known {
		instance.Price = &price
	}
	return instance, nil
}

// continues returns the chain that q is asked on, which is empty for a new one.
func (m *model) continues(q brain.Question) conversation {
	if q.Fresh || q.Purpose == brain.ForReflex || m.conversation.turns >= maxTurns || m.conversation.tokens+brain.Tokens(q.Text) > maxChainTokens {
		return conversation{}
	}
	return m.conversation
}

// Ceiling implements brain.Bounded.
func (m *model) Ceiling(q brain.Question) brain.Usage {
	return brain.Usage{In: m.continues(q).tokens + brain.Tokens(q.System+q.Opening+string(brain.Schema(q))), Out: maxOutput}
}

// Ask implements brain.Brain.
func (m *model) Ask(ctx context.Context, q brain.Question) (brain.Answer, brain.Trace, error) {
	on := m.continues(q)
	trace := brain.Trace{System: q.System, Prompt: q.Text, Schema: string(brain.Schema(q)), Chain: on.id}
	if on.id == "" {
		trace.Prompt = q.Opening
	}
	m.client.Status = 0
	// Left to itself the SDK retries and continues, past the quota's back.
	res, err := m.genAI.Interactions.Create(ctx, m.request(trace),
		operations.WithRetries(retry.Config{Strategy: "none"}), operations.WithAutomaticContinuation(false))
	trace.Raw = string(m.client.Body)
	if err != nil || res.Interaction == nil {
		fault := m.diagnose(err, on.id != "")
		if fault.Cause == brain.ChainLost || fault.Cause == brain.Censored || strings.Contains(trace.Raw, "tokens per minute") {
			m.conversation = conversation{}
		}
		return brain.Answer{}, trace, fault
	}

	got := res.Interaction
	if u := got.Usage; u != nil {
		trace.Usage = brain.Usage{In: value(u.TotalInputTokens), Out: value(u.TotalOutputTokens) + value(u.TotalThoughtTokens)}
	}
	text := value(got.OutputText)
	trace.Raw = cmp.Or(text, trace.Raw)
	if got.Status != interactions.InteractionStatusCompleted {
		fault := unfinished(string(got.Status), m.client.Body)
		if fault.Cause == brain.Censored {
			m.conversation = conversation{}
		}
		return brain.Answer{}, trace, fault
	}
	answer, err := brain.ParseAnswer(text, q)
	if err == nil && q.Purpose != brain.ForReflex {
		// The server's count may or may not include the history, so the larger of its count and ours is kept.
		ours := max(on.tokens, brain.Tokens(q.System)) + brain.Tokens(trace.Prompt+text)
		m.conversation = conversation{value(got.ID), on.turns + 1, max(trace.In+trace.Out, ours)}
	}
	return answer, trace, err
}

// request resends the master prompt and the schema, since a chain carries only the turns.
func (m *model) request(t brain.Trace) operations.CreateInteractionRequest {
	var parts map[string]json.RawMessage
	_ = json.Unmarshal([]byte(t.Schema), &parts) // brain.Schema wrote it.
	schema := map[string]any{}
	for name, raw := range parts {
		schema[name] = raw // Raw JSON keeps the order of the fields.
	}
	body := interactions.CreateModelInteraction{
		Model:             interactions.Model(m.name),
		Input:             new(interactions.NewInteractionsInput(t.Prompt)),
		SystemInstruction: &t.System,
		Store:             new(true),
		GenerationConfig:  &interactions.GenerationConfig{MaxOutputTokens: new(maxOutput)},
		ResponseFormat: new(interactions.NewCreateModelInteractionResponseFormat(interactions.NewResponseFormat(
			interactions.TextResponseFormat{MimeType: new(interactions.TextResponseFormatMimeType("application/json")), Schema: schema}))),
	}
	if t.Chain != "" {
		body.PreviousInteractionID = &t.Chain
	}
	if strings.HasPrefix(m.name, "gemini-") && !strings.Contains(m.name, "lite") {
		// The lite models think least by default. The others would use up maxOutput.
		body.GenerationConfig.ThinkingLevel = new(interactions.ThinkingLevel("low"))
	}
	return operations.CreateInteractionRequest{Body: operations.NewCreateInteractionRequestBody(body)}
}

// Check implements brain.Checker by looking the model up.
func (m *model) Check(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, m.api.JoinPath("models", m.name).String(), nil)
	if err != nil {
		return err
	}
	req.Header.Set("X-Goog-Api-Key", m.client.Key)
	if _, err := m.client.Do(req); err != nil || m.client.Status == http.StatusOK { //nolint:bodyclose // Do has read and closed it.
		return err
	}
	c := m.client.APIError()
	if fault := m.diagnose(nil, false); fault.Cause == brain.BadKey || fault.Cause == brain.NoModel && strings.Contains(c.Message, m.name) {
		return fault
	}
	return m.client.CheckResponse()
}

func value[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}
