package openai

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/errant/errant/internal/brain"
)

// completion is a response, put together from the parts of a stream or from one whole body.
type completion struct {
	text, reasoning strings.Builder
	finish          string
	usage           usage
	// begun is true once a choice has come, and ended once all of it has. After failed, the client holds the error.
	begun, ended, failed, refused bool
	// recognised is true once something has had the form of a completion, and streamed if it came as events.
	recognised, streamed bool
}

type usage struct {
	In      int `json:"prompt_tokens"`
	Out     int `json:"completion_tokens"`
	Total   int `json:"total_tokens"`
	Details struct {
		Reasoning int `json:"reasoning_tokens"`
	} `json:"completion_tokens_details"`
}

// delta is a message, or the next part of one. Servers put thinking in any of three fields, or in parts of the content.
type delta struct {
	Content, Reasoning, Thinking any
	ReasoningContent             any `json:"reasoning_content"`
	Refusal                      string
	// A gateway may turn a schema into a tool, whose arguments are then the answer.
	ToolCalls []struct{ Function struct{ Arguments string } } `json:"tool_calls"`
}

// complete sends a request. Progress may be nil. The error is for a response that did not arrive whole.
func (m *model) complete(ctx context.Context, body object, progress func(brain.Progress)) (*completion, error) {
	c, client := new(completion), m.server.client
	req, err := m.server.request(ctx, "chat/completions", body)
	if err != nil {
		return c, err
	}
	if body["stream"] == true {
		c.streamed, err = client.Stream(req, func() bool { return c.addEvent(client, progress) })
	} else {
		_, err = client.Do(req) //nolint:bodyclose // Do has read and closed it.
	}
	if err == nil && !c.streamed {
		c.add(client)
		c.ended = true
	}
	return c, err
}

// addEvent reads one of a stream, and reports whether more should follow.
func (c *completion) addEvent(client *brain.HTTPClient, progress func(brain.Progress)) bool {
	if string(bytes.TrimSpace(client.Body)) == "[DONE]" {
		c.ended = true
		return false
	}
	c.add(client)
	if progress != nil && c.begun && !c.ended {
		progress(c.progress())
	}
	return !c.failed
}

// promptFiltered is in a response of Azure's that has no choice because of what was asked.
var promptFiltered = regexp.MustCompile(`"filtered": ?true`)

// add reads the client's last body.
func (c *completion) add(client *brain.HTTPClient) {
	var body struct {
		Choices []struct {
			Message, Delta delta
			Finish         string `json:"finish_reason"`
		}
		Usage *usage
	}
	_ = json.Unmarshal(client.Body, &body) // A field of a type that is not expected leaves the others to be read.
	c.failed = client.HoldsError()
	if body.Usage != nil {
		c.usage = *body.Usage
	}
	c.recognised = c.recognised || body.Choices != nil
	if len(body.Choices) == 0 {
		c.refused = c.refused || promptFiltered.Match(client.Body)
		return
	}
	choice := body.Choices[0]
	c.begun, c.finish = true, cmp.Or(strings.ToLower(choice.Finish), c.finish)
	c.ended = c.finish != ""
	for _, d := range [...]delta{choice.Message, choice.Delta} {
		c.addPart(d.Content, &c.text)
		for _, call := range d.ToolCalls {
			c.text.WriteString(call.Function.Arguments)
		}
		// Some servers send the same thinking under two names.
		before := c.reasoning.Len()
		for _, thinking := range [...]any{d.ReasoningContent, d.Reasoning, d.Thinking} {
			if c.reasoning.Len() == before {
				c.addPart(thinking, &c.reasoning)
			}
		}
		c.refused = c.refused || d.Refusal != ""
	}
}

// addPart takes a text, or a list of parts that may hold further lists.
func (c *completion) addPart(part any, to *strings.Builder) {
	switch part := part.(type) {
	case string:
		to.WriteString(part)
	case []any:
		for _, inner := range part {
			c.addPart(inner, to)
		}
	case map[string]any:
		kind, _ := part["type"].(string)
		if strings.Contains(kind, "think") || strings.Contains(kind, "reason") || kind == "thought" || part["thought"] == true {
			to = &c.reasoning
		}
		c.refused = c.refused || kind == "refusal"
		c.addPart([]any{part["text"], part["thinking"], part["reasoning"], part["summary"]}, to)
	}
}

// bytesPerToken is near enough for showing that a model is at work, and for a server that does not count.
const bytesPerToken = 4

func (c *completion) progress() brain.Progress {
	p := brain.Progress{Thought: c.reasoning.Len() / bytesPerToken, Written: c.text.Len() / bytesPerToken}
	if text := c.text.String(); strings.HasPrefix(strings.TrimSpace(text), "<think") && !strings.Contains(text, "</think") {
		p.Thought, p.Written = p.Thought+p.Written, 0
	}
	return p
}

// used counts thinking that a server has left out of the answer's tokens and put in the total.
func (c *completion) used() brain.Usage {
	return brain.Usage{In: c.usage.In, Out: max(c.usage.Out, c.usage.Total-c.usage.In)}
}

// cutShort is false of a model that finished its object and then wrote blanks up to the limit, as one that is held to JSON may.
func (c *completion) cutShort() bool {
	const manyBlanks = 20
	if text := c.text.String(); brain.IsObject(text) && len(text)-len(strings.TrimSpace(text)) > manyBlanks {
		return false
	}
	return strings.Contains(c.finish, "length") || c.finish == "max_tokens" || strings.Contains(c.finish, "context")
}

// answer returns what follows the thinking, and whether there was any. A server that held the model to
// the schema may have taken all that it wrote for thinking, but thinking that only contains an object is a draft.
func (c *completion) answer() (text string, thought bool) {
	text, thought = brain.CutThinking(c.text.String())
	if rest, _ := brain.CutThinking(c.reasoning.String()); text == "" && !c.cutShort() && brain.IsObject(rest) {
		text = rest
	}
	return text, thought || strings.TrimSpace(c.reasoning.String()) != "" || c.usage.Details.Reasoning > 0
}

// mostShown is how many bytes of thinking a trace keeps, from its end.
const mostShown = 4 << 10

// transcript is what the model wrote, for people. It is empty if there was an error.
func (c *completion) transcript() string {
	thinking := strings.TrimSpace(c.reasoning.String())
	switch {
	case c.failed:
		return ""
	case thinking == "":
		return c.text.String()
	}
	return "<think>" + strings.ToValidUTF8(thinking[max(len(thinking)-mostShown, 0):], "") + "</think>\n" + c.text.String()
}
