package interpret

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/world"
)

// Token is a word as a model is given it, and the bytes of the text that it stands for.
type Token struct {
	brain.Word
	From, To int
	// value is the number, the cell or the quotation that it is, in the form that an order has.
	value string
	// odd is true of a word that is not of the language. typed is the word before any respelling.
	odd   bool
	typed string
}

// Lexicon holds a game's names, with the marks for each.
type Lexicon map[string]brain.Marks

var (
	piece = regexp.MustCompile(`"[^"]+"|“[^”]+”|\B['‘][^'‘’]+(?:\b['’]\b[^'‘’]+)*['’]\B|` + cell.String() + `|\d{1,3},000\b|\d+|[\pL\pM]+|[^\s\pZ\pC_]|\n`)
	cell  = regexp.MustCompile(`(?i:[(\[]\s*)?(?i:\bx ?[=:]? ?(-?\d+),? (?:and )?y ?[=:]? ?(-?\d+)|(-?\d+) ?, ?(-?[1-9]\d*|0))\b(?:\s*[)\]])?`)
	// plainer has the marks that a model has met in the place of others.
	plainer = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "–", "-", "—", "-", "…", ".", "\n", ".")
)

// Gloss splits a text into words, mends their spelling, and marks those that are numbers, cells, quotations or a game's names.
func Gloss(text string, names Lexicon, speller brain.Speller) []Token {
	var tokens []Token
	for _, at := range piece.FindAllStringIndex(text, brain.MaxWords*2) {
		tokens = append(tokens, tokenOf(text, at[0], at[1], speller))
	}
	markNames(tokens, names)
	for i := range tokens {
		if t := &tokens[i]; t.odd && t.Marks&^brain.MarkCapital == 0 && (t.Marks == 0 || i == 0 || !isWord(tokens[i-1].Text)) {
			t.Text, _ = speller.Respell(t.Text)
		}
	}
	return joinNumbers(tokens)
}

func tokenOf(text string, from, to int, speller brain.Speller) Token {
	typed := text[from:to]
	t := Token{Word: brain.Word{Text: plainer.Replace(strings.ToLower(typed))}, From: from, To: to}
	first, size := utf8.DecodeRuneInString(typed)
	switch xy := cell.FindStringSubmatch(typed); {
	case strings.ContainsRune(`"“'‘`, first) && len(typed) > size:
		_, last := utf8.DecodeLastRuneInString(typed)
		t.Word, t.value = brain.Word{Text: "message", Marks: brain.MarkQuotation}, typed[size:len(typed)-last]
	case xy != nil:
		t.Word, t.value = brain.Word{Text: "location", Marks: brain.MarkCell}, xy[1]+xy[3]+","+xy[2]+xy[4]
	case unicode.IsDigit(first):
		t.Text = strings.ReplaceAll(t.Text, ",", "")
	case unicode.IsLetter(first):
		_, known := speller.Respell(t.Text)
		t.odd, t.typed = !known, t.Text
		if unicode.IsUpper(first) && typed != strings.ToUpper(typed) {
			t.Marks = brain.MarkCapital
		}
	}
	return t
}

func isWord(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// markNames takes the longest names first. A single word is also marked for a name that it is a slip for or a synonym of.
func markNames(tokens []Token, names Lexicon) {
	lengths := make([]int, len(tokens))
	for _, name := range world.Sorted(names) {
		words := world.Words(name)
		for i := 0; len(words) > 0 && i+len(words) <= len(tokens); i++ {
			run := tokens[i : i+len(words)]
			if !slices.EqualFunc(run, words, func(t Token, word string) bool { return sameWord(t, word) >= synonym }) {
				continue
			}
			for k := range run {
				if len(words) > lengths[i+k] {
					run[k].Marks &= brain.MarkCapital
				}
				if len(words) >= lengths[i+k] {
					lengths[i+k] = len(words)
					run[k].Marks |= names[name] | brain.Marks(min(k, 1))*brain.MarkInside
				}
			}
		}
	}
}

// joinNumbers makes one token of each number, such as "two hundred and ten". A model is not told which large number it is.
func joinNumbers(tokens []Token) (joined []Token) {
	const longest, largestTold = 8, 12
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		var words []string
		var ends []int
		for k, next := range tokens[i:min(i+longest, len(tokens))] {
			if next.Text != "-" || k == 0 || next.From > tokens[i+k-1].To {
				words, ends = append(words, next.Text), append(ends, i+k)
			}
		}
		if n, used := orders.ReadNumber(words); used > 0 && t.Text != "once" && t.Marks&brain.MarkInside == 0 {
			i = ends[used-1]
			t.Marks, t.value, t.To = brain.MarkNumber, strconv.Itoa(n), tokens[i].To
			if n > largestTold && t.Text != "dozen" {
				t.Text = "twenty"
			}
		}
		joined = append(joined, t)
	}
	return joined
}
