package orders

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type tokenKind int

const (
	end tokenKind = iota
	word
	number
	quoted
	colon
	separator
)

// token is one piece of an order. A position such as "3,-4" is a word.
type token struct {
	kind tokenKind
	// text is as it was typed, but for the quotes. Key is that of a word or a separator in lower case.
	text, key string
	value     int
}

func (t token) is(keys ...string) bool { return t.kind != quoted && slices.Contains(keys, t.key) }

var (
	lexeme = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|“[^”]*”|'[^']*'|\(\s*-?\d+\s*,\s*-?\d+\s*\)|-?\d+, ?-?\d+\b|[<>]=?|` +
		`[^\s\pZ\x{feff},;:"“<>!.%]+(?:\.[^\s\pZ,;:"“<>!.%]+)*|[^\s\pZ\x{feff}]|\n`)
	position = regexp.MustCompile(`^\(?\s*(-?\d+)\s*,\s*(-?\d+)\s*\)?$`)
	digits   = regexp.MustCompile(`^-?\d+$`)

	escaper   = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
)

// fillers mean nothing in an order, and keywords end a name.
var (
	fillers  = []string{"a", "an", "the", "my", "your", "please", "now", "always", "first", "finally", "also", "again", "forever"}
	keywords = []string{"to", "at", "from", "about", "until", "when", "whenever", "if", "do", "all", "for", "within", "of", "in",
		"is", "are", "no", "not", "out", "below", "above", "under", "over", "less", "fewer", "more", "see", "full", "empty"}
)

func lex(text string) (tokens []token, err error) {
	for _, piece := range lexeme.FindAllString(text, -1) {
		t := token{kind: word, text: piece, key: strings.ToLower(piece)}
		switch first := piece[0]; {
		case piece == `"` || piece == "“":
			return nil, errors.New("a quotation is not closed")
		case first == '"':
			t = token{kind: quoted, text: unescaper.Replace(piece[1 : len(piece)-1])}
		case first == '\'' && len(piece) > 1 && strings.HasSuffix(piece, "'"), strings.HasPrefix(piece, "“"):
			runes := []rune(piece)
			t = token{kind: quoted, text: string(runes[1 : len(runes)-1])}
		case piece == ":":
			t.kind = colon
		case t.is(",", ";", "\n", ".", "!", "then", "and", "but"):
			t.kind = separator
		case position.MatchString(piece):
			t.text = position.ReplaceAllString(piece, "$1,$2")
			t.key = t.text
		case digits.MatchString(piece):
			t.kind = number
			t.value, _ = strconv.Atoi(piece) // One that is too long becomes the largest, and so is out of bounds.
		}
		tokens = append(tokens, t)
	}
	return tokens, nil
}

func quote(text string) string { return `"` + escaper.Replace(text) + `"` }

// spell writes a name so that it is read back as one, in quotes if need be.
func spell(name string) string {
	tokens, _ := lex(name)
	if len(tokens) != 1 || tokens[0].kind != word || tokens[0].text != name || strings.ContainsAny(name, "'<>%()") {
		return quote(name)
	}
	if _, isNumber := numberWords[tokens[0].key]; isNumber || tokens[0].is(fillers...) || tokens[0].is(keywords...) || tokens[0].is(units...) {
		return quote(name)
	}
	return name
}
