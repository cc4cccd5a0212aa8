// Package gemini is the brain that asks Google's Interactions API, with each
// request chained to the last by its id.
package gemini

import (
	"cmp"
	"context"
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
	"github.com/errant/errant/internal/provider/dialect"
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
	*dialect.Negotiator
	remedies     dialect.Server
	name         string
	api          *url.URL // with the version
	client       *brain.HTTPClient
	genAI        *sdk.GenAI
	conversation conversation
}

// conversation is the turns that the server holds, each chained to the last.
type conversation struct {
	id            string
	turns, tokens int
}

func newModel(spec brain.Spec, setup brain.Setup) (brain.Instance, error) {
	m := &model{name: strings.TrimPrefix(spec.Model, "models/")}
	key, err := setup.Key(spec, KeyNames...)
	if err != nil {
		return brain.Instance{}, err
	} else if key.Value == "" && spec.KeyName == "" {
		return brain.Instance{}, errors.New("there is no key; get one at https://aistudio.google.com/apikey and set GEMINI_API_KEY")
	}
	server, err := brain.ServerURL(cmp.Or(spec.URL, setup.Env("GOOGLE_GEMINI_BASE_URL"), "https://generativelanguage.googleapis.com"))
	if err != nil {
		return brain.Instance{}, fmt.Errorf("GOOGLE_GEMINI_BASE_URL: %w", err)
	}
	version := apiVersion(setup.Env("GOOGLE_GENAI_API_VERSION"), m.name)
	m.api, m.client = server.JoinPath(version), &brain.HTTPClient{Key: key.Value}
	m.remedies = dialect.Server{
		Address: m.api.Host + "/" + strings.TrimPrefix(m.api.Path, "/"), AddressHint: "and GOOGLE_GEMINI_BASE_URL and GOOGLE_GENAI_API_VERSION if they are set",
		ModelHint: `check the name, or use plain "gemini"`, Key: key,
	}
	m.Negotiator = dialect.New(m.remedies, setup.Thinking)
	options := []sdk.SDKOption{sdk.WithServerURL(server.String()), sdk.WithAPIVersion(version), sdk.WithClient(m.client)}
	if key.Value != "" {
		options = append(options, sdk.WithSecurity(components.Security{APIKey: &key.Value}))
	}
	m.genAI = sdk.New(options...)
	instance := brain.Instance{Brain: m, Hosted: !brain.Loopback(server), Host: server.Host, Key: key, Account: "gemini:" + m.name}
	if spec.URL != "" {
		instance.Account += "@" + server.Host + server.Path
	}
	if price, known := prices[m.name]; known {
		instance.Price = &price
	}
	return instance, nil
}

// apiVersion reads the user's setting as Google's own clients do.
func apiVersion(set, model string) string {
	set = strings.ToLower(strings.Trim(set, "/"))
	switch {
	case set == "alpha" || set == "beta":
		return "v1" + set
	case set == "" && (strings.HasSuffix(model, "-latest") || strings.Contains(model, "preview")):
		return "v1beta" // Aliases and previews exist only there.
	}
	return cmp.Or(set, "v1")
}

// continues returns the chain that q is asked on, which is empty for a new one.
func (m *model) continues(q brain.Question) conversation {
	if q.Fresh || !q.Converses() || m.conversation.turns >= maxTurns || m.conversation.tokens+brain.Tokens(q.Text) > maxChainTokens {
		return conversation{}
	}
	return m.conversation
}

// Ceiling implements brain.Bounded.
func (m *model) Ceiling(q brain.Question) brain.Usage {
	return brain.Usage{In: m.continues(q).tokens + q.Tokens(), Out: m.Limit(maxOutput)}
}

// Ask implements brain.Brain.
func (m *model) Ask(ctx context.Context, q brain.Question) (brain.Answer, brain.Trace, error) {
	on := m.continues(q)
	request, trace := m.compose(q, on.id)
	m.client.Status = 0
	// Left to itself the SDK retries and continues, past the quota's back.
	res, err := m.genAI.Interactions.Create(ctx, request,
		operations.WithRetries(retry.Config{Strategy: "none"}), operations.WithAutomaticContinuation(false))
	trace.Raw = string(m.client.Body)
	if err != nil || res.Interaction == nil || m.client.HoldsError() {
		fault := m.diagnose(err, q, on.id != "")
		if fault.Cause == brain.ChainLost || fault.Cause == brain.Censored || strings.Contains(trace.Raw, "tokens per minute") {
			m.conversation = conversation{}
		}
		return brain.Answer{}, trace, fault
	}

	m.Accepted()
	trace.Ran = true
	got, thinking := res.Interaction, 0
	if u := got.Usage; u != nil {
		thinking = value(u.TotalThoughtTokens)
		trace.Usage = brain.Usage{In: value(u.TotalInputTokens), Out: value(u.TotalOutputTokens) + thinking}
	}
	text := value(got.OutputText)
	trace.Raw = cmp.Or(text, trace.Raw)
	if got.Status != interactions.InteractionStatusCompleted {
		fault := m.unfinished(string(got.Status), text == "" || thinking > trace.Out/2)
		if fault.Cause == brain.Censored {
			m.conversation = conversation{}
		}
		return brain.Answer{}, trace, fault
	}
	answer, err := brain.ParseAnswer(text, q)
	if err == nil && q.Converses() {
		// The server's count may or may not include the history, so the larger of its count and ours is kept.
		ours := max(on.tokens, brain.Tokens(q.System)) + brain.Tokens(trace.Prompt+text)
		m.conversation = conversation{value(got.ID), on.turns + 1, max(trace.In+trace.Out, ours)}
	}
	return answer, trace, err
}

// Check implements brain.Checker by looking the model up.
func (m *model) Check(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, m.api.JoinPath("models", m.name).String(), nil)
	if err != nil {
		return err
	}
	if m.client.Key != "" {
		req.Header.Set("X-Goog-Api-Key", m.client.Key)
	}
	if _, err := m.client.Do(req); err != nil { //nolint:bodyclose // Do has read and closed it.
		return err
	}
	switch e := m.client.APIError(); {
	case !m.client.HoldsError() && brain.IsObject(string(m.client.Body)):
		return nil
	case !m.client.HoldsError():
		return m.remedies.NoAPI(e.Status, "its response is no JSON")
	case e.Status == http.StatusNotFound && strings.Contains(e.Message, m.name):
		return m.remedies.NoModel(e.Message)
	case e.Status == http.StatusNotFound, e.Status == http.StatusBadRequest && m.remedies.Account(e) == nil:
		// A proxy may pass on nothing but requests for answers.
		return brain.Faultf(brain.Unlisted, "%s cannot look the model up; check the address, %s: %d %s", m.remedies.Address, m.remedies.AddressHint, e.Status, e.Message)
	case e.Status >= http.StatusInternalServerError:
		return m.client.CheckResponse()
	default:
		return m.remedies.Standing(e)
	}
}

// Parameters implements brain.Measurer. Only the open models have a size in their names.
func (m *model) Parameters(context.Context) (float64, error) { return brain.ParametersIn(m.name), nil }

func value[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}
