package world

import (
	"strconv"
	"strings"
	"unicode"
)

// Clip returns s cut to at most n characters, ending in "…" if it was cut.
func Clip(s string, n int) string {
	if len(s) <= n {
		return s
	}
	runes := []rune(s)
	if len(runes) <= n {
		return s
	}
	return string(runes[:n-1]) + "…"
}

// Line returns s as one line of at most n characters, with each run of
// spaces and control characters as one space.
func Line(s string, n int) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(s, "?"), func(r rune) bool {
		return unicode.IsSpace(r) || steers(r)
	})
	return Clip(strings.Join(words, " "), n)
}

// Printable escapes whatever in s could steer a terminal, newlines included.
func Printable(s string) string {
	var b strings.Builder
	for _, r := range strings.ToValidUTF8(s, "?") {
		if steers(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func steers(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Spaced turns a rulebook name such as "oak_door" into words.
func Spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

// Words splits s into lower-case runs of letters and digits.
func Words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// Slug turns words into a name of at most n characters, in the form that a rulebook and an option id use.
func Slug(s string, n int) string {
	ascii := strings.Map(func(r rune) rune {
		if r > 'z' {
			return -1
		}
		return r
	}, strings.Join(Words(s), "_"))
	ascii = strings.Trim(ascii, "_")
	return strings.Trim(ascii[:min(len(ascii), n)], "_")
}

// Alike reports whether two words in lower case are the same, or one is the other's plural.
func Alike(a, b string) bool { return a == b || pluralOf(a, b) || pluralOf(b, a) }

func pluralOf(many, one string) bool {
	for _, ending := range [...][2]string{{"", "s"}, {"", "es"}, {"y", "ies"}, {"f", "ves"}, {"fe", "ves"}, {"man", "men"}} {
		stem, isOne := strings.CutSuffix(one, ending[0])
		if same, isMany := strings.CutSuffix(many, ending[1]); isOne && isMany && same == stem && !strings.HasSuffix(many, "ss") {
			return true
		}
	}
	return false
}
