package mud

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/adapter/mud/prose"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

const (
	// loginPause is how long a server may go on talking, before what it has said is taken for all.
	loginPause = 3 * time.Second
	// menuPatience is how long a menu that the profile does not know waits for a model or the owner, before its first entry is taken.
	menuPatience = 30 * time.Second
	// contextLines is how many lines before a question are read with it.
	contextLines = 40
	// mostAnswers ends a login that goes round in circles.
	mostAnswers = 80
)

var errReplaced = worldparse.Farewell{Code: worldparse.CodeReplaced, Message: "somebody else has logged in to the character"}

// login gets the hero into the game, and makes its character if need be.
type login struct {
	*session
	profile *profile.Profile
	// said is what the server has said since the latest answer, and prompt is the open line after that.
	said   []string
	prompt string
	// asked counts the times that each question has come, and used holds the entries that are for one time.
	asked map[string]int
	used  map[int]bool
	// gave is the latest answer as the profile writes it. answers counts them, and admitted is true once one has held the password.
	gave     string
	answers  int
	admitted bool
}

func newLogin(s *session) *login {
	return &login{session: s, profile: s.cfg.Profile, asked: map[string]int{}, used: map[int]bool{}}
}

// run returns once the hero is in the game, or the session has failed.
func (l *login) run() {
	l.term.playing, l.queue = false, nil
	for l.err == nil {
		b, more := l.next(time.Now().Add(loginPause), nil)
		if more && l.hear(b) {
			l.enter(b)
			return
		}
		switch {
		case l.err != nil, more && len(l.term.ready) > 0:
		case l.answers >= mostAnswers:
			l.refuse(worldparse.CodeProtocol, "the login goes round in circles; check it with errant doctor --server, and give a --profile")
		case l.answerOnce() || l.checkRefusal() || l.answerQuestion(!more):
		case more:
		case l.answerByPlace():
		case l.admitted && !l.questioned() && l.asked[""] == 0:
			l.asked[""]++
			l.reply(cmp.Or(append(l.profile.Commands(profile.Look), "")...))
		default:
			l.askOutside()
		}
	}
	l.explainEnd()
}

// hear takes in a block, and reports whether it shows the hero to be in the game.
func (l *login) hear(b block) bool {
	if l.prompt != "" {
		l.said = append(l.said, l.prompt)
	}
	for _, line := range b.lines {
		if !line.Blank() {
			l.said = append(l.said, strings.TrimSpace(line.Text))
		}
	}
	l.said, l.prompt = l.said[max(len(l.said)-contextLines, 0):], b.prompt
	if l.answers == 0 && l.lobby.Asked == 0 {
		return false
	}
	room, found := l.scene.reader.Read(b.lines, l.asked[""] > 0, l.scene.isNews)
	_, ranked := l.entryFor(l.question())
	return l.profile.Is(profile.Prompt, b.prompt) || !ranked && l.profile.Is(profile.Health, b.prompt) && !strings.HasSuffix(b.prompt, "?") ||
		found && !room.Dark && (!ranked || b.prompt == "")
}

func (l *login) enter(b block) {
	l.term.playing = true
	l.term.prompts.learn(b.prompt)
	l.scene.enter(b)
	l.lobby, l.busy = nil, true
}

// question is the prompt, or else the last line.
func (l *login) question() string {
	if l.prompt != "" || len(l.said) == 0 {
		return l.prompt
	}
	return l.said[len(l.said)-1]
}

// questioned reports whether the server seems to be waiting for an answer, and not for a command.
func (l *login) questioned() bool {
	q := l.question()
	return strings.HasSuffix(q, "?") || strings.HasSuffix(q, ":") || len(l.menu()) > 1
}

func (l *login) text() []string { return append(slices.Clone(l.said), l.prompt) }

func (l *login) menu() []prose.Choice { return prose.ReadMenu(l.text()) }

func (l *login) says(m profile.Message) (line string) {
	for _, line := range l.text() {
		if l.profile.Is(m, line) {
			return line
		}
	}
	return ""
}

func (l *login) answerOnce() bool {
	all := strings.Join(l.text(), " ")
	for i, q := range l.profile.Login {
		if q.Once && !l.used[i] && q.Ask.MatchString(all) {
			l.used[i] = true
			l.reply(q.Answers[0])
			return true
		}
	}
	return false
}

// checkRefusal ends a login that the server has turned down for good.
func (l *login) checkRefusal() bool {
	mayCreate := prose.Pick(l.menu(), "create")+prose.Pick(l.menu(), "new") != ""
	if line := l.says(profile.WrongPassword); line != "" && strings.Contains(l.gave, "{password}") && !mayCreate {
		l.refuse(worldparse.CodeDenied, fmt.Sprintf("%q; the character may be somebody else's, so try another --name", line))
	} else if line := l.says(profile.BadName); line != "" && strings.Contains(l.gave, "{name}") {
		l.refuse(worldparse.CodeNameTaken, fmt.Sprintf("%q; if the character is yours, set ERRANT_PASSWORD", line))
	}
	return errors.As(l.err, new(worldparse.Farewell))
}

func (l *login) refuse(code, message string) {
	l.err = worldparse.Farewell{Code: code, Message: message}
}

// explainEnd reads the last words of a server that has hung up.
func (l *login) explainEnd() {
	if errors.As(l.err, new(worldparse.Farewell)) {
		return
	}
	for b, more := l.term.pop(); more; b, more = l.term.pop() {
		l.hear(b)
	}
	if line := l.says(profile.Barred); !l.checkRefusal() && line != "" {
		l.refuse(worldparse.CodeProtocol, fmt.Sprintf("%q; ask those who run the game", line))
	}
}

func (l *login) entryFor(line string) (profile.Question, bool) {
	i := slices.IndexFunc(l.profile.Login, func(q profile.Question) bool { return !q.Once && q.Ask.MatchString(line) })
	if i < 0 {
		return profile.Question{}, false
	}
	return l.profile.Login[i], true
}

// answerQuestion gives the profile's next answer, if it has one. Until the server has paused, only a prompt or a plain question is one.
func (l *login) answerQuestion(paused bool) bool {
	question := l.question()
	if question == "" || l.prompt == "" && !paused && !l.questioned() || l.asksToDestroy() {
		return false
	}
	if own := prose.Pick(l.menu(), l.hello.Name); own != "" && l.admitted && l.asked[own] == 0 && !l.picksHarm(own) {
		l.asked[own]++
		l.reply(own) // It is a list of an account's characters.
		return true
	}
	entry, found := l.entryFor(question)
	if menu := l.menu(); len(menu) > 1 && (l.prompt == "" || !found) || !found && l.profile.Is(profile.Choice, question) {
		entry, found, question = l.entryAbove()
	}
	answers := l.fitting(entry.Answers)
	if n := l.asked[question]; found && n < len(answers) {
		l.asked[question]++
		l.reply(answers[n])
		return true
	}
	return false
}

// answerByPlace takes the first question of all for the name's, and the first whose answer the game hides for the password's, whatever their words.
func (l *login) answerByPlace() bool {
	switch {
	case l.question() == "" || len(l.menu()) > 1 || l.asksToDestroy():
		return false
	case l.answers == 0 && l.lobby.Asked == 0 && (l.prompt != "" || l.questioned()):
		l.reply("{name}")
	case l.term.hidden && (!l.admitted || l.gave == "{password}" && l.asked[l.question()] == 0):
		l.asked[l.question()]++
		l.reply("{password}")
	default:
		return false
	}
	return true
}

// firstEntry is the key of a menu's first entry that neither harms nor leaves. Each is given once.
func (l *login) firstEntry() string {
	menu := l.menu()
	for _, c := range menu {
		if len(menu) > 1 && !l.asksToDestroy() && !l.picksHarm(c.Key) && !leaves.MatchString(c.Text) && l.asked[c.Text] == 0 {
			l.asked[c.Text]++
			return c.Key
		}
	}
	return ""
}

var leaves = regexp.MustCompile(`(?i)\b(?:quit|exit|leave|disconnect|log ?out|back|help|password)\b`)

// entryAbove finds the question in the lines before a bare prompt: an entry of a menu that leads into the game, or else the nearest line that is no entry.
func (l *login) entryAbove() (entry profile.Question, found bool, question string) {
	menu := l.menu()
	for _, inMenu := range [...]bool{true, false} {
		for _, line := range slices.Backward(l.said) {
			if inMenu && len(prose.ReadMenu([]string{line})) == 0 {
				continue
			}
			entry, found := l.entryFor(line)
			picks := slices.ContainsFunc(entry.Answers, func(a string) bool { return prose.Pick(menu, a) != "" })
			typed := slices.ContainsFunc(entry.Answers, func(a string) bool { return a == "{name}" || a == "{password}" })
			if found && (picks || !inMenu && (!typed || len(menu) <= 1)) {
				return entry, true, line
			}
		}
	}
	// No heading is known, but the choices may be: a menu with "Human" in it is of races.
	for _, entry := range l.profile.Login {
		if !entry.Once && slices.ContainsFunc(entry.Answers, func(a string) bool { return len(a) > len("yes") && prose.Pick(menu, a) != "" }) {
			return entry, true, l.question()
		}
	}
	return entry, false, ""
}

// fitting turns an entry's answers into those that suit the question: a menu's keys, or else first the words that it mentions.
func (l *login) fitting(answers []string) (fit []string) {
	menu, words := l.menu(), world.Words(strings.Join(l.text(), " "))
	var others []string
	for _, a := range answers {
		switch key := prose.Pick(menu, a); {
		case a == "{first}":
			if first := prose.FirstChoice(menu, l.question()); first != "" {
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
	return slices.DeleteFunc(append(fit, others...), l.picksHarm)
}

// dangerous reports whether a question or a choice speaks of deleting the character or changing its password.
func (l *login) dangerous(text string) bool {
	words := world.Words(text)
	return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(destructive, w) }) ||
		slices.Contains(words, "change") && slices.Contains(words, "password")
}

// asksToDestroy reports whether the question is a dangerous one, or asks for a yes to one just above it.
func (l *login) asksToDestroy() bool {
	const above = 4
	return l.dangerous(l.question()) || yesOrNo.MatchString(l.question()) && slices.ContainsFunc(l.said[max(len(l.said)-above, 0):], l.dangerous)
}

var yesOrNo = regexp.MustCompile(`(?i)\by(?:es)?\W{0,3}(?:/|or|,)\W{0,3}no?\b|are you sure|confirm`)

var destructive = strings.Fields("delete deleted deletion erase destroy suicide retire")

// picksHarm reports whether an answer is such a choice.
func (l *login) picksHarm(answer string) bool {
	return l.dangerous(answer) || slices.ContainsFunc(l.menu(), func(c prose.Choice) bool {
		return l.dangerous(c.Text) && strings.HasPrefix(strings.ToLower(strings.TrimSpace(answer)), strings.ToLower(c.Key))
	})
}

// reply gives an answer as the profile writes it.
func (l *login) reply(answer string) {
	l.admitted = l.admitted || strings.Contains(answer, "{password}")
	l.give(strings.NewReplacer("{name}", l.hello.Name, "{password}", passwordOf(l.hello)).Replace(answer))
	l.gave = answer
}

func (l *login) give(text string) {
	for b, more := l.next(l.sentAt.Add(l.cfg.Pace), nil); more; b, more = l.next(l.sentAt.Add(l.cfg.Pace), nil) {
		l.hear(b)
		if time.Since(l.sentAt) > l.cfg.Pace {
			break
		}
	}
	l.write(text)
	l.said, l.prompt, l.gave, l.answers = nil, "", "", l.answers+1
	l.lobby.Question = ""
}

// askOutside puts the question to a model or the owner, and waits until one of them answers or the server says more.
func (l *login) askOutside() {
	const shown = 20
	text := l.text()
	question := cmp.Or(strings.TrimSpace(strings.Join(text[max(len(text)-shown, 0):], "\n")), "(The server says nothing.)")
	secret := l.term.hidden || strings.Contains(strings.ToLower(l.question()), "pass")
	*l.lobby = world.Lobby{Question: question, Asked: l.lobby.Asked + 1, Secret: secret}
	for due := time.Now().Add(menuPatience); l.err == nil; {
		if b, more := l.next(due, func() bool { return len(l.queue) > 0 }); more {
			l.term.ready, l.lobby.Question = slices.Insert(l.term.ready, 0, b), ""
			return
		}
		if len(l.queue) == 0 {
			if key := l.firstEntry(); key != "" {
				l.reply(key)
				return
			}
			due = time.Now().Add(time.Hour)
			continue
		}
		act := l.queue[0]
		l.queue = l.queue[1:]
		if words := strings.Fields(act.Command); act.Do == world.DoType && len(words) > 2 && strings.Contains(strings.ToLower(question), "password") {
			l.secrets.add(words[len(words)-1]) // as in "connect NAME PASSWORD"
		}
		switch {
		case act.Do == world.DoType && secret:
			l.secrets.add(act.Command)
			l.admitted = true
			fallthrough
		case act.Do == world.DoType, act.Do == world.DoTry && !secret && l.harmless(act.Command):
			l.give(act.Command)
			return
		case act.Do == world.DoTry:
			l.lobby.Asked++ // It is asked again, so that the owner hears of it in the end.
		}
	}
}

// harmless reports whether a model's answer may be given. The hero may be in the game already, where that would be a command,
// so only a word of the question's own, or an article, may have others after it.
func (l *login) harmless(answer string) bool {
	words := world.Words(answer)
	if !plainText(answer) || l.asksToDestroy() || l.picksHarm(answer) || forbidden(l.profile, answer, plainStart) {
		return false
	}
	return len(words) < 2 || !l.admitted || slices.Contains(world.Words(strings.Join(l.text(), " ")+" a an the"), words[0])
}

// atMenu reports whether some lines are a game's main menu, to which some send a character that has died.
func atMenu(p *profile.Profile, lines []string, prompt string) bool {
	const fewChoices = 3
	menu := prose.ReadMenu(lines)
	return len(menu) >= fewChoices && p.Is(profile.Choice, prompt) && !p.Is(profile.Health, prompt) && prose.Pick(menu, "game") != ""
}
