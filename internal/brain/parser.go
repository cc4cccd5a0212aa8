package brain

// Parser is a model that reads an owner's plain words as orders. It knows no game: it chooses among some symbols, and points at words.
// It does no I/O, answers in milliseconds, and is safe for concurrent use.
type Parser interface {
	Speller
	// Kind is the brain that is credited with its readings.
	Kind() string
	// Parse returns the likeliest few readings of up to MaxWords, with the best first.
	Parse(words []Word) []Parse
	// Likeness says how near two words are in meaning, from about 0 to 1.
	Likeness(a, b string) float64
}

// Speller knows a language's words.
type Speller interface {
	// Respell returns a word in lower case as it is if it is known, and otherwise the common word that it is a slip for, if there is one.
	Respell(word string) (meant string, known bool)
}

// MaxWords is the most that a Parser reads, with each mark of punctuation counted as one.
const MaxWords = 120

// Word is one word or mark of punctuation, in lower case, with what code can tell of it.
type Word struct {
	Text  string `json:"text"`
	Marks Marks  `json:"marks"`
}

// Marks is a set. A model is trained on these values.
type Marks uint16

// The marks. The first few are for a word of one of a game's names.
const (
	MarkItem Marks = 1 << iota
	MarkBuilding
	MarkTile
	MarkGround // a tile that can be walked on
	MarkCreature
	MarkPlayer
	MarkStat
	MarkSelf   // the hero's own name
	MarkInside // a word of a name, after its first
	MarkNumber
	MarkCell
	MarkQuotation
	MarkCapital
)

// Parse is one reading, and its probability.
type Parse struct {
	Parts []Part
	P     float64
}

// Part is a symbol of the language that train/sentences/README.md describes, or, if that is empty, the words from From up to To.
type Part struct {
	Symbol string `json:"symbol,omitempty"`
	From   int    `json:"from,omitempty"`
	To     int    `json:"to,omitempty"`
}
