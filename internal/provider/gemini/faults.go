package gemini

import (
	"bytes"
	"errors"
	"net/http"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/provider/dialect"
)

// blocks are the codes of a request that was refused for its content.
var blocks = []string{"safety", "recitation", "language", "prohibited_content", "spii", "blocklist", "content_blocked"}

// diagnose sorts a failed request by the response itself. The SDK's errors
// cannot be used for this: they lose the body of several real responses.
func (m *model) diagnose(err error, q brain.Question, chained bool) *brain.Fault {
	if fault, ok := errors.AsType[*brain.Fault](err); ok {
		return fault
	}
	switch e := m.client.APIError(); {
	case m.client.Status == 0:
		return brain.Faultf(brain.Unavailable, "it did not answer")
	case !m.client.HoldsError() && !brain.BeginsObject(string(m.client.Body)):
		return m.Unreadable(e, false)
	case !m.client.HoldsError():
		return brain.Faultf(brain.BadAnswer, "its answer was not an interaction")
	case e.Status == http.StatusNotFound && e.Code == "not_found" && !chained:
		return m.remedies.NoModel(e.Message)
	default:
		return m.Diagnose(e, q, chained)
	}
}

// unfinished sorts an interaction that came back with a status other than completed. Thought is whether most of its tokens went on thinking.
func (m *model) unfinished(status string, thought bool) *brain.Fault {
	for _, code := range blocks {
		if bytes.Contains(m.client.Body, []byte(`"`+code+`"`)) {
			return dialect.Blocked(code)
		}
	}
	switch {
	case status == "incomplete" && thought:
		return m.OutOfRoom()
	case status == "incomplete":
		return brain.Faultf(brain.BadAnswer, "its answer was cut short")
	}
	return brain.Faultf(brain.BadAnswer, "its answer was not completed (status %.40q)", status)
}
