package mud

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/world"
)

// checkCommand says why a command that is not the owner's own may not be sent.
//
// No list could name every game's channels, so the verb must be one that is known to be harmless. Games take the start of a word
// for the whole, so it must not be the start of a harmful one either.
func checkCommand(p *profile.Profile, command string) error {
	verb, _, _ := strings.Cut(strings.ToLower(command), " ")
	switch {
	case command == "" || !plainText(command):
		return errors.New("a command is one line of plain words")
	case forbidden(p, command, 1):
		return fmt.Errorf("%q could reach deletion, a password or a public channel", verb)
	case !slices.Contains(p.Words(profile.Allowed), verb):
		return fmt.Errorf("%q is not among the verbs that may be tried, such as look, search, open, climb, push and enter", verb)
	}
	return nil
}

// plainText has none of the marks with which games join commands, repeat them or name a channel.
func plainText(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return utf8.RuneCountInString(text) <= world.MaxCommand && !strings.ContainsRune(" '-.,", first) && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" '-.,", r)
	})
}

// plainStart is how many letters of a forbidden word can hardly be meant for anything else.
const plainStart = 3

// forbidden reports whether a command begins with the start of a forbidden word, of at least so many letters.
func forbidden(p *profile.Profile, command string, letters int) bool {
	words := world.Words(command)
	return len(words) > 0 && len(words[0]) >= letters && slices.ContainsFunc(p.Words(profile.Forbidden), func(word string) bool { return strings.HasPrefix(word, words[0]) })
}

// speakable takes out of a speech the marks that some games read as the end of a command, or as a colour.
func speakable(text string) string {
	return strings.NewReplacer(";", ",", "~", "-", "|", "/", "{", "(", "}", ")", "&", "and", "`", "'", "$", "", "%", " percent").Replace(world.Line(text, world.MaxSay))
}
