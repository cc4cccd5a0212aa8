package mud

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/adapter/mud/prose"
	"github.com/errant/errant/internal/world"
)

// contextLines is how many lines before a question are read with it.
const contextLines = 40

// screen is what a server has said during a login since the latest answer. It finds the question in that, and the answers that fit or would do harm.
type screen struct {
	profile *profile.Profile
	// said holds the lines, and prompt is the open line after them.
	said   []string
	prompt string
}

func (s *screen) add(b block) {
	if s.prompt != "" {
		s.said = append(s.said, s.prompt)
	}
	for _, line := range b.lines {
		if !line.Blank() {
			s.said = append(s.said, strings.TrimSpace(line.Text))
		}
	}
	s.said, s.prompt = s.said[max(len(s.said)-contextLines, 0):], b.prompt
}

// question is the prompt, or else the last line.
func (s *screen) question() string {
	if s.prompt != "" || len(s.said) == 0 {
		return s.prompt
	}
	return s.said[len(s.said)-1]
}

// questioned reports whether the server seems to be waiting for an answer, and not for a command.
func (s *screen) questioned() bool {
	q := s.question()
	return strings.HasSuffix(q, "?") || strings.HasSuffix(q, ":") || len(s.menu()) > 1
}

func (s *screen) text() []string { return append(slices.Clone(s.said), s.prompt) }

// menu is the choices that have keys, or else those that the question itself lists.
func (s *screen) menu() []prose.Choice {
	if menu := prose.ReadMenu(s.text()); len(menu) > 0 {
		return menu
	}
	question := s.question()
	if len(s.said) > 0 && !strings.ContainsFunc(question, unicode.IsLetter) && strings.ContainsAny(s.said[len(s.said)-1], "?:]") {
		question = s.said[len(s.said)-1]
	} else if s.prompt == "" && !strings.HasSuffix(question, "?") {
		return nil
	}
	return prose.ReadAlternatives(question)
}

func (s *screen) says(m profile.Message) (line string) {
	for _, line := range s.text() {
		if s.profile.Is(m, line) {
			return line
		}
	}
	return ""
}

func (s *screen) entryFor(line string) (profile.Question, bool) {
	i := slices.IndexFunc(s.profile.Login, func(q profile.Question) bool { return !q.Once && q.Ask.MatchString(line) })
	if i < 0 {
		return profile.Question{}, false
	}
	return s.profile.Login[i], true
}

// entryAbove finds the question in the lines before a bare prompt: an entry of a menu that leads into the game, or else the nearest line that is no entry.
func (s *screen) entryAbove() (entry profile.Question, found bool, question string) {
	menu := s.menu()
	for _, inMenu := range [...]bool{true, false} {
		for _, line := range slices.Backward(s.said) {
			if inMenu && len(prose.ReadMenu([]string{line})) == 0 {
				continue
			}
			entry, found := s.entryFor(line)
			picks := slices.ContainsFunc(entry.Answers, func(a string) bool { return prose.Pick(menu, a) != "" })
			typed := slices.ContainsFunc(entry.Answers, func(a string) bool { return a == "{name}" || a == "{password}" })
			if found && (picks || !inMenu && (!typed || len(menu) <= 1)) {
				return entry, true, line
			}
		}
	}
	// No heading is known, but the choices may be: a menu with "Human" in it is of races.
	for _, entry := range s.profile.Login {
		if !entry.Once && slices.ContainsFunc(entry.Answers, func(a string) bool { return len(a) > len("yes") && prose.Pick(menu, a) != "" }) {
			return entry, true, s.question()
		}
	}
	return entry, false, ""
}

// fitting turns an entry's answers into those that suit the question: a menu's keys, or else first the words that it mentions.
func (s *screen) fitting(entry profile.Question) (fit []string) {
	menu, words := s.menu(), world.Words(strings.Join(s.text(), " "))
	var others []string
	for _, a := range entry.Answers {
		switch key := prose.Pick(menu, a); {
		case a == "{first}":
			if first := prose.FirstChoice(menu, s.question()); first != "" {
				fit = append(fit, first)
			}
		case key != "":
			fit = append(fit, key)
		case slices.Contains(words, a):
			fit = append(fit, a)
		default:
			others = append(others, a)
		}
	}
	fit = append(fit, others...)
	if form := pickForm.FindStringSubmatch(strings.Join(s.said, "\n")); form != nil && len(fit) > 0 && entry.Ask.MatchString(form[2]) {
		fit = slices.Insert(fit, 0, form[1]+" "+fit[0])
	}
	return slices.DeleteFunc(fit, s.picksHarm)
}

// pickForm is a game's word that an answer is a command, as in "pick RACE".
var pickForm = regexp.MustCompile(`\b(pick|choose|select) ([A-Z]{3,}|<\w+>)`)

var (
	example = regexp.MustCompile(`(?i)\b(?:for example|example|e\.g\.|as in|type)[:,]? ["']([\pL ]{1,40})["']|\b(?:for example|e\.g\.)[:,]? ([\pL ]{1,40})\.?$`)
	// An entry that leaves is never guessed, unless it only ends the making of a character.
	leaves   = regexp.MustCompile(`(?i)\b(?:quit|exit|leave|disconnect|log ?out|back|help|password|list)\b`)
	finishes = regexp.MustCompile(`(?i)\b(?:creation|done|finish)\b`)
	// polar is a question that takes a yes or a no, though it does not say so.
	polar = regexp.MustCompile(`(?i)(?:^|[.!?] )(?:is|are|do|does|did|will|would|shall)\b[^.!?]*\?\W*$`)
)

// guesses are the answers that the screen itself suggests: its examples, its choices, a yes, or a blank for a field.
func (s *screen) guesses() (answers []string) {
	if s.asksToDestroy() {
		return nil
	}
	for _, line := range s.text() {
		if found := example.FindStringSubmatch(line); found != nil && !leaves.MatchString(found[1]+found[2]) {
			answers = append(answers, found[1]+found[2])
		}
	}
	menu := s.menu()
	for _, c := range menu {
		if len(menu) > 1 && (!leaves.MatchString(c.Text) || finishes.MatchString(c.Text)) {
			answers = append(answers, c.Key)
		}
	}
	if polar.MatchString(s.question()) {
		answers = append(answers, "y", "yes")
	} else if strings.HasSuffix(s.question(), ":") {
		answers = append(answers, "")
	}
	return answers
}

// dangerous reports whether a question or a choice speaks of deleting the character or changing its password.
func dangerous(text string) bool {
	words := world.Words(text)
	return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(destructive, w) }) ||
		slices.Contains(words, "change") && slices.Contains(words, "password")
}

// asksToDestroy reports whether the question is a dangerous one, or asks for a yes to one just above it.
func (s *screen) asksToDestroy() bool {
	const above = 4
	return dangerous(s.question()) || yesOrNo.MatchString(s.question()) && slices.ContainsFunc(s.said[max(len(s.said)-above, 0):], dangerous)
}

var yesOrNo = regexp.MustCompile(`(?i)\by(?:es)?\W{0,3}(?:/|or|,)\W{0,3}no?\b|are you sure|confirm`)

var destructive = strings.Fields("delete deleted deletion erase destroy suicide retire")

// picksHarm reports whether an answer is such a choice.
func (s *screen) picksHarm(answer string) bool {
	return dangerous(answer) || slices.ContainsFunc(s.menu(), func(c prose.Choice) bool {
		return dangerous(c.Text) && strings.HasPrefix(strings.ToLower(strings.TrimSpace(answer)), strings.ToLower(c.Key))
	})
}

// atMenu reports whether some lines are a game's main menu, to which some send a character that has died.
func atMenu(p *profile.Profile, lines []string, prompt string) bool {
	const fewChoices = 3
	menu := prose.ReadMenu(lines)
	return len(menu) >= fewChoices && p.Is(profile.Choice, prompt) && !p.Is(profile.Health, prompt) && prose.Pick(menu, "game") != ""
}
