package quota

import (
	"crypto/sha256"
	"maps"
	"time"

	"github.com/errant/errant/internal/brain"
)

// refusalLife is how long a refusal is believed. The user may have mended the server since.
const refusalLife = time.Hour

// refusals are the questions that one model's server has refused for good, so that none is sent again.
type refusals map[[sha256.Size]byte]refusal

type refusal struct {
	fault *brain.Fault
	at    time.Time
}

func digest(q brain.Question) [sha256.Size]byte {
	return sha256.Sum256([]byte(q.System + q.Opening + q.ChoicePrompt.Text()))
}

// of returns the fault that a question has met before, or nil.
func (rs refusals) of(q brain.Question, now time.Time) *brain.Fault {
	maps.DeleteFunc(rs, func(_ [sha256.Size]byte, r refusal) bool { return now.Sub(r.at) >= refusalLife })
	if len(rs) == 0 {
		return nil
	}
	return rs[digest(q)].fault
}

// note keeps a question if its fault, which may be nil, is such a refusal.
func (rs refusals) note(q brain.Question, fault *brain.Fault, now time.Time) {
	if fault != nil && (fault.Cause == brain.Refused || fault.Cause == brain.Censored) {
		rs[digest(q)] = refusal{fault, now}
	}
}
