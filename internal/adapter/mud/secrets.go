package mud

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/adapter/mud/prose"
)

const (
	mask = "********"
	// mostSecrets is how many are kept. The first is the hero's password, and always stays.
	mostSecrets = 16
	// telltale is how much of a secret at the end of a line shows that it has been broken there.
	telltale = 4
)

// secrets keeps passwords out of the game's text, in any letter case and whatever colours they are given.
type secrets struct {
	all []string
	any *regexp.Regexp
	// rest is what is left of one that the line before ended in the midst of.
	rest string
}

func (s *secrets) add(secret string) {
	if secret == "" || slices.Contains(s.all, secret) {
		return
	}
	if len(s.all) == mostSecrets {
		s.all = slices.Delete(s.all, 1, 2)
	}
	s.all = append(s.all, secret)
	quoted := make([]string, len(s.all))
	for i, secret := range s.all {
		quoted[i] = regexp.QuoteMeta(strings.ToValidUTF8(secret, "\ufffd"))
	}
	s.any = regexp.MustCompile("(?i)" + strings.Join(quoted, "|"))
	s.any.Longest()
}

// hide masks them in a text.
func (s *secrets) hide(text string) string {
	if s.any == nil {
		return text
	}
	return s.any.ReplaceAllLiteralString(text, mask)
}

// scrub masks them in the next line of the game's, and also one that is broken between two lines.
func (s *secrets) scrub(line prose.Line) prose.Line {
	text := s.hide(line.Text)
	if rest, broken := strings.CutPrefix(strings.TrimLeft(text, " "), s.rest); s.rest != "" && broken {
		text = mask + rest
	}
	s.rest = ""
	for _, secret := range s.all {
		for n := len(secret) - 1; n >= min(telltale, len(secret)); n-- {
			if head, broken := strings.CutSuffix(text, secret[:n]); broken && s.rest == "" && !isWord(secret[:n]) {
				text, s.rest = head+mask, secret[n:]
			}
		}
	}
	if text == line.Text {
		return line
	}
	return prose.Plain(text)
}

// isWord reports whether the start of a secret could as well be the game's own word, which must be left as it is.
func isWord(text string) bool { return strings.Trim(text, "abcdefghijklmnopqrstuvwxyz") == "" }
