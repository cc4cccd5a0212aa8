package memory

import "github.com/errant/errant/internal/world"

// The two slots that a brain can fill.
const (
	SlotPlanner = "planner"
	SlotReflex  = "reflex"
)

// Decision is one question and what came of it.
type Decision struct {
	ID   int64  `json:"id"`
	Tick int    `json:"tick"`
	Slot string `json:"slot"`
	// By is the kind of brain that decided, or that was asked and failed.
	By    string `json:"by"`
	Model string `json:"model"`
	// StandsIn names the slot's own brain when the rules decided in its place.
	StandsIn string   `json:"stands_in"`
	Options  []Choice `json:"options"`
	// Choice is the id chosen. It is empty if the answer could not be used.
	Choice  string   `json:"choice"`
	Then    []string `json:"then"`
	Outcome string   `json:"outcome"`
	Error   string   `json:"error"`

	Thoughts string `json:"thoughts"`
	Goal     string `json:"goal"`
	Plan     string `json:"plan"`

	// System, Prompt and Schema are exactly what was sent, and Answer exactly
	// what came back. Chain is the id of the turn that it continued.
	System string `json:"system"`
	Prompt string `json:"prompt"`
	Schema string `json:"schema"`
	Chain  string `json:"chain"`
	Answer string `json:"answer"`

	Millis    int     `json:"millis"`
	TokensIn  int     `json:"tokens_in"`
	TokensOut int     `json:"tokens_out"`
	Cost      float64 `json:"cost"`

	Weighing
	// Case is nil for a choice that nobody could learn from, such as one with no other option.
	Case *Case `json:"-"`
}

// Weighing is what a System-1 model's decision has besides.
type Weighing struct {
	// State is what the model was told, and Cuts what was left out to fit it.
	State string   `json:"state,omitempty"`
	Cuts  []string `json:"cuts,omitempty"`
	// Spread is the farthest that an option's probability moved between rotations.
	Spread *float64 `json:"order_spread,omitempty"`
	// Side holds the answers to the side questions.
	Side    map[string]float64 `json:"side,omitempty"`
	Request string             `json:"request,omitempty"`
}

// Case is a question's facts. It is kept unworded, so that an old decision can teach a model in any wording.
type Case struct {
	Situation world.Situation `json:"situation"`
	Options   []world.Option  `json:"options"`
}

// Choice is one option of a decision, with the rule policy's score for it.
type Choice struct {
	ID    string  `json:"id"`
	Score float64 `json:"score"`
	// Text, P and Spread are how a System-1 model was told of it, and what it answered.
	Text   string   `json:"text,omitempty"`
	P      *float64 `json:"p,omitempty"`
	Spread *float64 `json:"spread,omitempty"`
}

// RowID implements Row.
func (d Decision) RowID() int64 { return d.ID }
