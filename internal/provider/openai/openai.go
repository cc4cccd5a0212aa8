// Package openai is the brain that asks any OpenAI-compatible server: Ollama, LM Studio,
// llama.cpp, vLLM, or a hosted service. Those that have names of their own are rows of one table.
//
// It uses chat completions and keeps the history itself, because that is the
// one form in which all of them honour a schema.
package openai

import (
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/provider/dialect"
)

// The most tokens in an answer: to a brief question, to a whole turn, and to one that may hold a long list of orders.
const briefOutput, usualOutput, ordersOutput = 300, 700, 1400

// small fits smallContext beside an answer, even if the server's tokenizer counts an eighth more than brain.Tokens does.
var small = brain.Size{Turn: 1500, Request: 3000}

type model struct {
	*dialect.Negotiator
	server  *server
	name    string
	history history
}

func (s service) newModel(spec brain.Spec, setup brain.Setup) (brain.Instance, error) {
	sv, err := s.server(spec, setup)
	if err != nil {
		return brain.Instance{}, err
	}
	if spec.Model == "" && !s.anyModel && (s.kind != generic || sv.official) {
		return brain.Instance{}, fmt.Errorf("name a model, as in %s:MODEL", s.kind)
	}
	without := s.without
	if s.kind == generic && sv.official {
		without = []dialect.Feature{dialect.UsualLimit} // OpenAI's reasoning models refuse the older name.
	}
	m := &model{dialect.New(sv.remedies(spec.Model), setup.Thinking, without...), sv, spec.Model, history{room: hostedContext}}
	instance := brain.Instance{
		Brain: m, Hosted: !brain.Loopback(sv.api), Slow: sv.selfHosted, Host: sv.api.Host, Key: sv.key,
		Account: "openai:" + spec.Model + "@" + sv.api.Host + path.Join("/", sv.api.Path),
	}
	if sv.selfHosted {
		m.history.room, instance.Size = smallContext, small
	}
	if sv.selfHosted && (s.own || !instance.Hosted) {
		instance.Price = &brain.Price{}
	}
	return instance, nil
}

func answerLimit(q brain.Question) int {
	switch {
	case q.IsBrief():
		return briefOutput
	case len(q.Verbs) > 0:
		return ordersOutput
	}
	return usualOutput
}

// Ceiling implements brain.Bounded.
func (m *model) Ceiling(q brain.Question) brain.Usage {
	in := q.Tokens()
	if m.history.before(q) != nil {
		in += m.history.tokens
	}
	return brain.Usage{In: in, Out: m.Limit(answerLimit(q))}
}

// Ask implements brain.Brain.
func (m *model) Ask(ctx context.Context, q brain.Question) (brain.Answer, brain.Trace, error) {
	earlier := m.history.before(q)
	body, trace := m.compose(q, earlier)
	c, err := m.complete(ctx, body, q.Progress)
	trace.Usage, trace.Raw, trace.Ran = c.used(), c.transcript(), c.begun
	if trace.Raw == "" {
		trace.Raw = string(m.server.client.Body)
	}
	var text string
	if err == nil {
		text, err = m.read(c, q, earlier != nil)
	}
	if fault, ok := errors.AsType[*brain.Fault](err); ok {
		m.history.mend(fault.Cause)
		return brain.Answer{}, trace, err
	}
	answer, err := brain.ParseAnswer(text, q)
	if err == nil && q.Converses() {
		m.history.keep(q.System, earlier, trace.Prompt, text, trace.In)
	}
	return answer, trace, err
}

// The reasons that servers give for the end of an answer that was not finished.
var (
	filtered  = regexp.MustCompile(`filter|refusal|safety|sensitive|prohibited|blocklist|spii|recitation|guardrail`)
	brokenOff = regexp.MustCompile(`error|abort|cancel|resource`)
)

// read returns the answer in a completion, without its thinking. Its error is a *brain.Fault.
func (m *model) read(c *completion, q brain.Question, chained bool) (string, error) {
	switch client := m.server.client; {
	case c.failed:
		return "", m.Diagnose(client.APIError(), q, chained)
	case c.refused || filtered.MatchString(c.finish):
		return "", dialect.Blocked("its server's filter stopped the answer")
	case !c.begun && !c.recognised:
		return "", m.Unreadable(client.APIError(), c.streamed)
	case !c.begun:
		return "", brain.Faultf(brain.BadAnswer, "its answer was empty")
	case !c.ended || brokenOff.MatchString(c.finish):
		return "", brain.Faultf(brain.Unavailable, "its answer broke off")
	}
	text, thought := c.answer()
	// Not every server says that it stopped the model.
	if limit := m.Limit(answerLimit(q)); c.cutShort() || c.usage.Out == limit && !brain.IsObject(text) {
		return "", m.cutShort(c, text, thought, limit, chained)
	}
	m.Accepted()
	if text == "" && thought {
		return "", m.OnlyThought()
	}
	return text, nil
}

// cutShort is the fault for a model that was stopped, by the limit on its tokens or the end of its context.
func (m *model) cutShort(c *completion, text string, thought bool, limit int, chained bool) *brain.Fault {
	contextFull := c.finish == "model_length" || strings.Contains(c.finish, "context") || c.usage.Out > 0 && c.usage.Out < limit*3/4
	// Prose where JSON was asked for is thinking whose opening mark was in the chat template.
	thought = thought || !brain.BeginsObject(text)
	m.Accepted()
	switch {
	case thought && contextFull:
		return m.ContextFull(chained)
	case thought:
		return m.OutOfRoom()
	case contextFull:
		return dialect.TooLong("the model's context had no room for the answer", chained)
	}
	return brain.Faultf(brain.BadAnswer, "its answer was cut short")
}
