package prose

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/errant/errant/internal/world"
)

// Phrase is the subject of a sentence, or an entry of a list.
type Phrase struct {
	// Text is the whole sentence without its flags and its count.
	Text  string
	Count int
	// Words are those that name the thing, in lower case. Noun is the one that a command most likely knows it by.
	Words []string
	Noun  string
	// Name is set if it begins with a proper name and no article.
	Name string
}

var (
	countMark = regexp.MustCompile(`^\s*(?:[(\[]\s*x?(\d+)x?\s*[)\]]|(\d+)x?\s)|[(\[]\s*x?(\d+)x?\s*[)\]]\s*$|\sx(\d+)\s*$`)
	flags     = regexp.MustCompile(`^(?:\s*(?:\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>))+|\s*(?:\([^()]*\)|\.\.\.?\s?[Ii]t .*)\s*$`)
	opening   = regexp.MustCompile(`(?i)^(?:there (?:is|are)|you (?:see|notice|spot)|here (?:is|lies|stands))\s+`)
	wordOrGap = regexp.MustCompile(`[\pL\d]+(?:['’-]\pL+)*|[,.;:!]`)

	articles = strings.Fields("a an the some your this")
	numerals = strings.Fields("one two three four five six seven eight nine ten")
	// measures come before "of" and the thing itself.
	measures = strings.Fields("pair loaf piece slice hunk chunk set suit bunch pile heap swarm pack flock group bit length coil")
	// breaks end a subject.
	breaks = strings.Fields(`, . ; : ! is are was has have seems looks lie lies stand sit rest hang wait here with in on at to from for
		who that which and by under near behind about around of called named`)
)

// ReadPhrase finds what a sentence or a list's entry is about. Its Noun is empty if it has no words.
func ReadPhrase(text string) Phrase {
	p := Phrase{Count: 1}
	if m := countMark.FindStringSubmatch(text); m != nil {
		n, _ := strconv.Atoi(strings.Join(m[1:], ""))
		p.Count, text = min(max(n, 1), 999), strings.Replace(text, m[0], "", 1)
	}
	p.Text = strings.TrimSpace(flags.ReplaceAllString(text, ""))
	if p.Text == "" {
		p.Text = strings.Trim(text, " []") // Some games put an item's name in brackets.
	}
	words := wordOrGap.FindAllString(opening.ReplaceAllString(p.Text, ""), 16)
	if len(words) == 0 {
		return p
	}
	first, _ := utf8.DecodeRuneInString(words[0])
	switch lower := strings.ToLower(words[0]); {
	case slices.Contains(numerals, lower):
		p.Count, words = slices.Index(numerals, lower)+1, words[1:]
	case slices.Contains(articles, lower):
		words = words[1:]
	case unicode.IsUpper(first):
		p.Name = words[0]
	}
	p.Words = subject(words)
	if len(p.Words) > 0 {
		p.Noun = p.Words[len(p.Words)-1]
	}
	return p
}

// subject returns the words up to the verb, or whatever else ends them.
func subject(words []string) (kept []string) {
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	for i, word := range words {
		next := ""
		if i+1 < len(words) {
			next = words[i+1]
		}
		switch {
		case word == "of" && len(kept) > 0 && slices.Contains(measures, kept[len(kept)-1]):
			kept = nil
		case word == "," && len(kept) == 1 && i+2 < len(words) && !slices.Contains(articles, next) && !strings.HasSuffix(next, "ing"):
			// It parts two adjectives.
		case slices.Contains(breaks, word) && len(kept) > 0, len(kept) > 0 && isVerb(word, next):
			return kept
		default:
			parts := world.Words(strings.TrimSuffix(word, "'s"))
			kept = append(kept, parts...)
		}
	}
	return kept
}

// isVerb guesses by a word's ending, and by the word after it.
func isVerb(word, next string) bool {
	ends := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(e string) bool { return strings.HasSuffix(word, e) })
	}
	switch {
	case next == "" || next == "." || next == "of" || slices.Contains([]string{"is", "are", "lie", "lies", "has", "have", "stands", "sits"}, next):
		return false
	case ends("ing", "ed", "ly"):
		// Before a noun it is an adjective.
		return len(word) > len("king") && !ends("ling", "fly") && (slices.Contains(breaks, next) || slices.Contains(articles, next) || ends("ly") && strings.HasSuffix(next, "s"))
	}
	return ends("s") && !ends("ss", "us", "'s")
}

// Keywords are the words by which a command may know the thing, likeliest first.
func (p Phrase) Keywords() []string {
	words := slices.Clone(p.Words)
	slices.Reverse(words)
	if p.Name != "" {
		words = slices.Insert(words, min(len(words), 1), strings.ToLower(p.Name))
	}
	var unique []string
	for _, word := range words {
		if !slices.Contains(unique, word) && !slices.Contains(articles, word) && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
			unique = append(unique, word)
		}
	}
	return unique
}

var listGap = regexp.MustCompile(`\s*(?:,\s*(?:and |or )?|\sand\s|\sor\s|;|\s{2,}|\|)\s*`)

// SplitList parts "a, b and c".
func SplitList(text string) []string {
	return slices.DeleteFunc(listGap.Split(strings.Trim(text, " ."), -1), func(s string) bool { return s == "" })
}

// Number reads digits that may have commas among them. It is at most world.MaxCoord.
func Number(text string) int {
	n, _ := strconv.Atoi(strings.ReplaceAll(text, ",", ""))
	return min(max(n, -world.MaxCoord), world.MaxCoord)
}
