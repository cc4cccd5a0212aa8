package dialect

import (
	"net/http"

	"github.com/errant/errant/internal/brain"
)

// Diagnose says what an error means, and changes the dialect if that may help.
// It is for the latest request, which asked q, and was chained if it went with earlier turns.
func (n *Negotiator) Diagnose(e brain.APIError, q brain.Question, chained bool) *brain.Fault {
	if fault := n.content(e, chained); fault != nil {
		return fault
	}
	if fault := n.server.Account(e); fault != nil {
		return fault
	}
	text := said(e)
	// A server that fails to compile a schema or to fill a chat template may call that its own error.
	aboutForm := e.Status/100 == 4 || is(e, http.StatusOK, http.StatusInternalServerError, http.StatusNotImplemented)
	blamed := n.blamed(text)
	switch {
	case unusable.MatchString(text):
		return brain.Faultf(brain.BadAnswer, "its server could not make its answer fit the schema")
	case noModel.MatchString(text):
		return n.server.NoModel(e.Message)
	case aboutForm && blamed != nil:
		return n.without(blamed, e)
	case is(e, http.StatusNotFound) && anyModel.MatchString(text):
		return n.server.NoModel(e.Message)
	case chained && is(e, http.StatusBadRequest, http.StatusForbidden, http.StatusNotFound, http.StatusUnprocessableEntity):
		// A chain that has expired or grown too deep is refused in words that are not documented.
		return brain.Faultf(brain.ChainLost, "the earlier turns were refused: %d %s", e.Status, e.Message)
	}
	if fault := n.server.Misaddressed(e); fault != nil {
		return fault
	}
	if passing.MatchString(text) || !is(e, http.StatusBadRequest, http.StatusForbidden, http.StatusUnprocessableEntity) {
		return n.outage(e)
	}
	return n.guess(e, q)
}

// content returns the fault for an error about what the request said, or how much. Otherwise it returns nil.
// These come with nearly any status, a rate limit's among them.
func (n *Negotiator) content(e brain.APIError, chained bool) *brain.Fault {
	switch text := said(e); {
	case is(e, http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusNotFound), passing.MatchString(text) && !certainlyLong.MatchString(text):
	case limited.MatchString(text) || is(e, http.StatusTooManyRequests):
		if certainlyLong.MatchString(text) || is(e, http.StatusRequestEntityTooLarge) {
			return n.tooLong(e.Message, chained) // No wait would make room for it.
		}
	case blocked.MatchString(text):
		return Blocked(e.Message)
	case overLimit.MatchString(text) && !aboutInput.MatchString(text) && n.lowerLimit(e.Message):
		return brain.Faultf(brain.Adjusted, "it cannot write %d tokens, so it is asked again for %d: %s", n.limit, n.now.MostOutput, e.Message)
	case is(e, http.StatusRequestEntityTooLarge), certainlyLong.MatchString(text), tooLong.MatchString(text) && !Schema.clue.MatchString(text):
		return n.tooLong(e.Message, chained)
	}
	return nil
}

// TooLong is the fault for a request that the model has no room for. Earlier turns are the first to go.
func TooLong(why string, chained bool) *brain.Fault {
	if chained {
		return brain.Faultf(brain.ChainLost, "the earlier turns made the request too long: %s", why)
	}
	return brain.Faultf(brain.TooLong, "the request was too long: %s", why)
}

// tooLong first gives up some room for thinking, which servers count whether or not it is used.
func (n *Negotiator) tooLong(why string, chained bool) *brain.Fault {
	if !chained && n.LessRoom() {
		n.roomRefused = true
		return brain.Faultf(brain.Adjusted, "it is asked again with less room for thinking: %s", why)
	}
	return TooLong(why, chained)
}

func (n *Negotiator) without(features []Feature, e brain.APIError) *brain.Fault {
	return brain.Faultf(brain.Adjusted, "its server refused the request, so it is asked again without %s: %s", n.drop(features...), e.Message)
}
