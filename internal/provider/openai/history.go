package openai

import (
	"slices"

	"github.com/errant/errant/internal/brain"
)

// Local servers give smallContext by default, and few hosted models have less than hostedContext.
const smallContext, hostedContext = 4096, 8192

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// history is the earlier turns of a conversation. It is dropped before a request and its answer could pass the context.
type history struct {
	messages []message
	// tokens are those of the master prompt and the messages, and room is the size of the context.
	tokens, room int
}

// before returns the turns that q is asked after, or nil.
func (h *history) before(q brain.Question) []message {
	if q.Fresh || !q.Converses() || h.tokens+brain.Tokens(q.Text)+answerLimit(q) > h.room {
		return nil
	}
	return h.messages
}

// keep adds a turn and its answer to those that they followed. Counted is the server's figure for the request.
func (h *history) keep(system string, earlier []message, turn, answer string, counted int) {
	h.messages, h.tokens = slices.Concat(earlier, []message{{"user", turn}, {"assistant", answer}}), brain.Tokens(system)
	for _, said := range h.messages {
		h.tokens += brain.Tokens(said.Content)
	}
	h.tokens = max(h.tokens, counted+brain.Tokens(answer))
}

// mend drops a history that a fault may be due to. One that was refused is not let grow so long again.
func (h *history) mend(cause brain.Cause) {
	if cause == brain.ChainLost {
		h.room = min(h.room, h.tokens+usualOutput)
	}
	if cause == brain.ChainLost || cause == brain.Censored {
		h.messages = nil
	}
}
