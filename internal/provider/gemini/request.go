package gemini

import (
	"encoding/json"
	"strings"

	"google.golang.org/genai/interactions/models/interactions"
	"google.golang.org/genai/interactions/models/operations"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/provider/dialect"
)

// compose writes the request for a question on some chain, which is empty for a new one.
// It resends the master prompt and the schema, since a chain carries only the turns.
func (m *model) compose(q brain.Question, chain string) (operations.CreateInteractionRequest, brain.Trace) {
	body := interactions.CreateModelInteraction{
		Model: interactions.Model(m.name), Store: new(true),
		GenerationConfig: &interactions.GenerationConfig{MaxOutputTokens: new(m.Begin(maxOutput))},
	}
	level := m.Thinking(false)
	if level == brain.ThinkAuto && strings.HasPrefix(m.name, "gemini-") && !strings.Contains(m.name, "lite") {
		level = brain.ThinkLow // The lite models think least by default. The others would use up maxOutput.
	}
	if effort := m.Effort(level, "thinking_level", "minimal"); effort != "" {
		body.GenerationConfig.ThinkingLevel = new(interactions.ThinkingLevel(effort))
	}

	form := m.Format(q)
	if form.JSON {
		format := interactions.TextResponseFormat{MimeType: new(interactions.TextResponseFormatMimeType("application/json")), Schema: schemaParts(form.Schema)}
		body.ResponseFormat = new(interactions.NewCreateModelInteractionResponseFormat(interactions.NewResponseFormat(format)))
	}

	trace := brain.Trace{System: q.Preamble(form.System), Prompt: q.Opening, Schema: form.Schema, Chain: chain}
	if chain != "" {
		trace.Prompt, body.PreviousInteractionID = q.Text, &chain
	}
	input := trace.Prompt
	if m.Use(dialect.SystemRole) {
		body.SystemInstruction = &trace.System
	} else if chain == "" {
		input = trace.System + "\n\n" + input
	}
	body.Input = new(interactions.NewInteractionsInput(input))
	return operations.CreateInteractionRequest{Body: operations.NewCreateInteractionRequestBody(body)}, trace
}

// schemaParts is a schema as the SDK takes it, or nil for none. Raw JSON keeps the order of the fields.
func schemaParts(schema string) map[string]any {
	var raw map[string]json.RawMessage
	if json.Unmarshal([]byte(schema), &raw) != nil {
		return nil
	}
	parts := map[string]any{}
	for name, part := range raw {
		parts[name] = part
	}
	return parts
}
