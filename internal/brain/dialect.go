package brain

// Dialect is what has been learnt of how one model on one server must be asked. It is stored.
type Dialect struct {
	// Without names the parts of a request that the server refuses.
	Without []string `json:"without,omitempty"`
	// Thinks is true of a model whose thinking has got in the way, and Room is the tokens that it has needed for that.
	Thinks bool `json:"thinks,omitempty"`
	Room   int  `json:"room,omitempty"`
	// MostOutput is the highest limit on tokens that the server takes, or zero if none is known.
	MostOutput int `json:"most_output,omitempty"`
}

// Adaptable is a Brain that learns its server's Dialect.
type Adaptable interface {
	// Learnt is the dialect of the last request that was answered.
	Learnt() Dialect
	// Adopt starts from what an earlier run learnt.
	Adopt(Dialect)
	// LessRoom halves the room for thinking, and reports whether there was any.
	LessRoom() bool
}
