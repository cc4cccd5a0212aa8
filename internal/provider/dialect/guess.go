package dialect

import (
	"net/http"
	"slices"

	"github.com/errant/errant/internal/brain"
)

// patience is how many errors in a row are taken for passing ones, before the request's form is doubted.
const patience = 2

// guesses are what a Negotiator has tried against errors whose words tell nothing.
type guesses struct {
	// errors counts those since the last answer.
	errors int
	// unproven are features that were dropped and may be innocent. They are put back once, after the next answer.
	unproven []Feature
	retested bool
	// last are those that were dropped for the latest refusal. They are to blame if the next request is answered.
	last []Feature
	// length means that no plainer request helped, and a shorter one is being tried.
	length bool
}

// proven reports whether the server has answered a request of the present form.
func (n *Negotiator) proven() bool {
	return n.answered && slices.Equal(n.now.Without, n.learnt.Without)
}

// guess answers a refusal whose words tell nothing. It tries each cause in turn: what others said, chance, the form, and the length.
func (n *Negotiator) guess(e brain.APIError, q brain.Question) *brain.Fault {
	n.errors++
	doubtful, forbidden := n.doubtful(), is(e, http.StatusForbidden)
	switch {
	case q.Hearsay && (n.proven() || forbidden || n.errors == 1):
		return Blocked(e.Message)
	case forbidden && e.Page:
		return n.server.NoAPI(e.Status, "a web page forbids the request")
	case forbidden:
		return n.server.badKey(e)
	case e.Code == "failed_precondition":
		return brain.Faultf(brain.Barred, "its service will not serve this account; see to its billing, or choose another: %s", e.Message)
	case n.proven() && n.errors <= patience:
		return unavailable(e)
	case doubtful != nil:
		n.unproven, n.last = append(n.unproven, n.last...), doubtful
		return n.without(doubtful, e)
	case q.Brief != nil:
		n.length = true
		return brain.Faultf(brain.TooLong, "the request may have been too long: %s", e.Message)
	}
	n.now, n.guesses = n.learnt, guesses{}
	return brain.Faultf(brain.Refused, "its server refuses even the plainest request; check that the model is one for chat, and the server's log: %d %s", e.Status, e.Message)
}

// outage answers an error that may pass. A server that has never answered a request of this form may be failing on the schema, so that is made plainer for the next try.
func (n *Negotiator) outage(e brain.APIError) *brain.Fault {
	n.errors++
	if doubtful := n.doubtful(); !n.proven() && (n.errors >= patience || n.retested) && is(e, http.StatusOK, http.StatusBadRequest, http.StatusInternalServerError) &&
		doubtful != nil && doubtful[0].rank <= JSONMode.rank {
		n.unproven = append(n.unproven, doubtful...)
		n.drop(doubtful...)
	}
	return unavailable(e)
}

// Unreadable is the fault for a response that is neither an answer nor an error. Servers get streams wrong in many ways, so that is tried without first.
func (n *Negotiator) Unreadable(e brain.APIError, streamed bool) *brain.Fault {
	switch {
	case e.Page:
		return n.server.Misaddressed(e)
	case slices.Contains(n.used, Stream) && (streamed || !n.proven()):
		n.unproven = append(n.unproven, Stream)
		return brain.Faultf(brain.Adjusted, "its response could not be read, so it is asked again without %s", n.drop(Stream))
	case !n.answered:
		return n.server.NoAPI(e.Status, e.Message)
	}
	return brain.Faultf(brain.BadAnswer, "its response could not be read")
}

// Accepted notes that the server took the request.
func (n *Negotiator) Accepted() {
	if n.length {
		n.now.Without = n.learnt.Without // It was the length after all.
	}
	n.learnt, n.answered = n.now, true
	if !n.retested {
		n.now.Without = slices.DeleteFunc(slices.Clone(n.now.Without), func(name string) bool {
			return slices.ContainsFunc(n.unproven, func(f Feature) bool { return f.Name == name })
		})
	}
	n.guesses = guesses{retested: len(n.now.Without) < len(n.learnt.Without)}
}

// doubtful returns the features to drop when an error names none.
func (n *Negotiator) doubtful() []Feature {
	if len(n.used) == 0 {
		return nil
	}
	lowest := slices.MinFunc(n.used, func(a, b Feature) int { return a.rank - b.rank }).rank
	return slices.DeleteFunc(slices.Clone(n.used), func(f Feature) bool { return f.rank != lowest })
}
