package brain

import "cmp"

// The sizes of a turn, in tokens by [Tokens].
const (
	// UsualTurn suits a hosted model.
	UsualTurn = 2500
	// LeastTurn holds the hero's state and its options' ids.
	LeastTurn = 500
	// MostTurn keeps fifteen requests, with their master prompts, under Gemini's 250,000 tokens a minute.
	MostTurn = 12_000
)

// Size is how much a language model is given to read, in tokens by [Tokens]. The zero Size suits a hosted model.
type Size struct {
	// Turn is the most in one turn, or zero for UsualTurn.
	Turn int
	// Request is the most in a turn and the master prompt together, or zero if the context has room for any.
	Request int
}

// Budget is the most tokens in a turn that goes with a master prompt.
func (s Size) Budget(master string) int {
	turn := cmp.Or(s.Turn, UsualTurn)
	if s.Request > 0 {
		turn = min(turn, max(s.Request-Tokens(master), LeastTurn))
	}
	return turn
}
