package openai

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/provider/dialect"
)

// object is a request's body, or a part of one.
type object map[string]any

// compose writes the request for a question that follows some earlier turns, in the server's dialect.
func (m *model) compose(q brain.Question, earlier []message) (object, brain.Trace) {
	limit := m.Begin(answerLimit(q))
	body := object{"model": cmp.Or(m.name, "default")}
	if m.Allows(dialect.Stream) && m.Use(dialect.Usage) {
		body["stream_options"] = object{"include_usage": true}
	}
	if m.Use(dialect.Stream) {
		body["stream"] = true
	}
	// Ollama's default temperature is 1, at which a small model strays.
	if q.IsBrief() && m.Use(dialect.Temperature) {
		body["temperature"] = 0
	}
	m.setThinking(body, m.Thinking(q.IsBrief() || m.server.own), limit)

	form := m.Format(q)
	if form.Schema != "" {
		body["response_format"] = object{"type": "json_schema", "json_schema": object{"name": "answer", "strict": true, "schema": json.RawMessage(form.Schema)}}
	} else if form.JSON {
		body["response_format"] = object{"type": "json_object"}
	}

	trace := brain.Trace{System: q.Preamble(form.System), Prompt: q.Opening, Schema: form.Schema}
	if earlier != nil {
		trace.Prompt, trace.Chain = q.Text, fmt.Sprintf("the last %d turns", len(earlier)/2)
	}
	var messages []message
	for _, e := range q.Examples {
		messages = append(messages, message{"user", e.Turn}, message{"assistant", e.Answer})
	}
	messages = slices.Concat(messages, earlier, []message{{"user", trace.Prompt}})
	if m.Use(dialect.SystemRole) {
		messages = slices.Insert(messages, 0, message{"system", form.System})
	} else {
		messages[0].Content = form.System + "\n\n" + messages[0].Content
	}
	body["messages"] = messages

	if m.Use(dialect.UsualLimit) {
		body["max_tokens"] = limit
	} else {
		body["max_completion_tokens"] = limit
	}
	return body, trace
}

// thinkingField is the way in which a service is told how hard to think.
type thinkingField int

const (
	reasoningEffort thinkingField = iota
	reasoningObject
	thinkingType
	thinkingBudget
)

// leastBudget is the fewest tokens that a budget for thinking may have.
const leastBudget = 1024

func (m *model) setThinking(body object, level brain.Thinking, limit int) {
	if level == brain.ThinkAuto {
		return
	}
	on := level != brain.ThinkOff
	switch m.server.thinking {
	case reasoningEffort:
		if effort := m.Effort(level, "reasoning_effort", "none"); effort != "" {
			body["reasoning_effort"] = effort
		}
	case reasoningObject:
		if effort := m.Effort(level, "reasoning", "none"); effort != "" {
			body["reasoning"] = object{"effort": effort}
		}
	case thinkingType:
		if state := map[bool]string{true: "enabled", false: "disabled"}[on]; m.Use(dialect.Switch("thinking", state)) {
			body["thinking"] = object{"type": state}
		}
	case thinkingBudget:
		if budget := limit - ordersOutput; on && budget >= leastBudget && m.Use(dialect.Switch("thinking", "enabled")) {
			body["thinking"] = object{"type": "enabled", "budget_tokens": budget}
		}
	}
	// llama.cpp and vLLM leave thinking to the model's chat template.
	if m.server.selfHosted && m.server.kind != ollama && m.Use(dialect.Switch("chat_template_kwargs", "enable_thinking")) {
		body["chat_template_kwargs"] = object{"enable_thinking": on}
	}
}
