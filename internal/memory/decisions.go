package memory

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
}

// Choice is one option of a decision, with the rule policy's score for it.
type Choice struct {
	ID    string  `json:"id"`
	Score float64 `json:"score"`
}

// RowID implements Row.
func (d Decision) RowID() int64 { return d.ID }
