package brain

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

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

// Sizes are those of the largest and the smallest model in a list. A question is
// worded for both, since which will be asked is not known until it is.
type Sizes struct{ Largest, Smallest Size }

// SmallModel is the number of parameters below which a model is asked brief questions.
const SmallModel = 5e9

var sizeInName = regexp.MustCompile(`(?i)(?:^|[^a-z\d.])e?(\d+(?:\.\d+)?)([bm])(?:$|[^a-z\d])`)

// ParametersIn reads how many a model has from a name such as "qwen3:1.7b", or returns zero.
func ParametersIn(name string) (most float64) {
	const fewest = 50e6 // A lower figure, such as "1m", is the length of a context.
	for _, match := range sizeInName.FindAllStringSubmatch(name, -1) {
		n, _ := strconv.ParseFloat(match[1], 64)
		n *= map[string]float64{"b": 1e9, "m": 1e6}[strings.ToLower(match[2])]
		if n >= fewest {
			most = max(most, n)
		}
	}
	return most
}

// Tokens estimates the tokens in text, so that a budget needs no one model's
// tokenizer. A token is six letters of English, two of another alphabet, or
// any one other character.
func Tokens(text string) int {
	tokens, run := 0, 0
	for i, r := range text {
		each := 1 // characters of this sort in a token
		switch {
		case r == ' ':
			run = 0
			continue
		case unicode.IsLetter(r) && r < unicode.MaxASCII:
			each = 6
		case unicode.IsLetter(r) && r < 0x800:
			each = 2
		case unicode.IsDigit(r) && i > 0 && text[i-1] == ' ':
			tokens++ // A space joins a word, and not a number.
		}
		if run%each == 0 {
			tokens++
		}
		run++
		if each == 1 {
			run = 0
		}
	}
	return tokens
}
