package quota

import "github.com/errant/errant/internal/brain"

// sizer settles how much one language model is given to read. The chain's lock guards it.
type sizer struct {
	size, usual brain.Size
	// small is true of a model that is asked brief questions, and measured once that is settled.
	// Cramped means that it is asked them because its server takes nothing longer.
	small, measured, cramped bool
}

func newSizer(size brain.Size, brief *bool) sizer {
	return sizer{size: size, usual: size, small: brief != nil && *brief, measured: brief != nil}
}

// fit returns the form of q that suits the model, in a list whose largest size is given.
func (s *sizer) fit(q brain.Question, largest brain.Size) brain.Question {
	if q.Brief != nil && (s.small || s.cramped) {
		return *q.Brief
	}
	if s.size != largest && q.ShortText != "" {
		q.Text, q.Opening = q.ShortText, q.ShortOpening
	}
	return q
}

// shrink answers a server that found q too long: first with turns of half the length, and then with brief questions.
// It returns the fault to report, which is a refusal if there is nothing shorter.
func (s *sizer) shrink(q brain.Question, tooLong *brain.Fault) *brain.Fault {
	turn := min(brain.Tokens(q.Opening), s.size.Budget(q.System))
	switch {
	case !q.IsBrief() && turn > brain.LeastTurn:
		s.size = brain.Size{Turn: max(turn/2, brain.LeastTurn)}
		return brain.Faultf(brain.TooLong, "its turns are cut to %d tokens, since %s", s.size.Turn, tooLong.Text)
	case q.Brief != nil:
		s.cramped = true
		return brain.Faultf(brain.TooLong, "it is given the short prompts of a small model, since %s", tooLong.Text)
	}
	s.size, s.cramped = s.usual, false
	return brain.Faultf(brain.Refused, "its server has no room for the shortest request; give it a context of 4096 tokens or more: %s", tooLong.Text)
}
