package orders

// Checklist is the orders with their progress, for people and models.
type Checklist struct {
	Steps []Entry `json:"steps"`
	Rules []Entry `json:"rules"`
	// Round counts from 1, and is zero if the steps are not repeated. Rounds is zero if they are repeated for ever.
	Round  int `json:"round,omitempty"`
	Rounds int `json:"rounds,omitempty"`
}

// Entry is one step or standing rule.
type Entry struct {
	// Text is in the canonical form.
	Text  string `json:"text"`
	State string `json:"state"`
	// Done counts toward Of, which is zero if there is nothing to count.
	Done int `json:"done,omitempty"`
	Of   int `json:"of,omitempty"`
	// Why explains a state of waiting, failed or broken.
	Why string `json:"why,omitempty"`
}

// The states of an Entry. A step has one of the first five. A rule is kept, broken to save the hero's life, or being done.
const (
	StateToDo    = "todo"
	StateDoing   = "doing"
	StateWaiting = "waiting"
	StateDone    = "done"
	StateFailed  = "failed"
	StateKept    = "kept"
	StateBroken  = "broken"
)
