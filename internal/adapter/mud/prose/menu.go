package prose

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// Choice is one entry of a menu, and the Key that picks it.
type Choice struct{ Key, Text string }

var (
	// keyed is "1) Human", "[a] Human", "2. Human" or "3 - Human", and initialled is "[W]arrior", "(M)ale" or "C)reate".
	keyed      = regexp.MustCompile(`(?:^|\s)(?:[(\[<]\s*(\d{1,2}|\pL)\s*[)\]>]:?|(\d{1,2}|\pL)\)|(\d{1,2})[.:]|(\d{1,2}|\pL) +[-=])\s+(\pL[\pL'-]*(?: \pL[\pL'-]+)*)`)
	initialled = regexp.MustCompile(`(\pL*?)[(\[]?(\pL)[)\]](\pL+)`)
	// tabled is a line of its own, such as "M : Male", "Hmn   Human" or "1   Brin   5".
	tabled = regexp.MustCompile(`^\s*(?:(\pL) : +(\pL+)|(\pL{3})\s{2,}(\pL+)|(\d{1,2})\s{2,}(\pL+)\b.*)\s*$`)
)

// ReadMenu finds the choices that some lines offer by a number or a letter.
func ReadMenu(lines []string) (menu []Choice) {
	for _, line := range lines {
		for _, m := range keyed.FindAllStringSubmatch(line, -1) {
			menu = append(menu, Choice{strings.Join(m[1:5], ""), m[5]})
		}
		for _, m := range initialled.FindAllStringSubmatch(line, -1) {
			menu = append(menu, Choice{strings.ToLower(m[2]), m[1] + m[2] + m[3]})
		}
		if m := tabled.FindStringSubmatch(line); m != nil {
			menu = append(menu, Choice{strings.ToLower(m[1] + m[3] + m[5]), m[2] + m[4] + m[6]})
		}
	}
	return menu
}

// Pick returns the key of the choice that has a word, or is empty. One that begins with the word comes first.
func Pick(menu []Choice, word string) string {
	key := ""
	for _, c := range menu {
		switch i := slices.Index(world.Words(c.Text), strings.ToLower(word)); {
		case i == 0:
			return c.Key
		case i > 0 && key == "":
			key = c.Key
		}
	}
	return key
}

var bracketed = regexp.MustCompile(`[\[(]\s*(\pL+)(?:\s*[/,| ]\s*\pL+)+\s*[\])]`)

// FirstChoice is the key of a menu's first entry, or else the first of the words that a question offers in brackets. It may be empty.
func FirstChoice(menu []Choice, question string) string {
	if len(menu) > 0 {
		return menu[0].Key
	}
	if m := bracketed.FindStringSubmatch(question); m != nil {
		return m[1]
	}
	return ""
}

var (
	alternatives = regexp.MustCompile(`\pL+(?:, (?:an? )?\pL+)+,? or (?:an? )?\pL+|\pL+(?:/\pL+){2,}|\(\pL+(?: or |(?:, \pL+)*, )\pL+\)`)
	alternative  = regexp.MustCompile(`\pL+`)
)

// ReadAlternatives finds the choices that a line offers in a sentence, as in "smith, hunter or monk". Each is its own key.
func ReadAlternatives(line string) (menu []Choice) {
	for _, word := range alternative.FindAllString(strings.ToLower(alternatives.FindString(line)), -1) {
		if word != "or" && word != "an" && (word != "a" || strings.Contains(line, "/")) {
			menu = append(menu, Choice{word, word})
		}
	}
	return menu
}
