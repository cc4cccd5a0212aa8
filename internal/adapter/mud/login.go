package mud

import (
	"cmp"
	"errors"
	"fmt"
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
	// patience is how long a question that the profile does not know waits for a model or the owner, before an answer is guessed.
	patience = 15 * time.Second
	// mostAnswers ends a login that goes round in circles.
	mostAnswers = 80
)

var errReplaced = worldparse.Farewell{Code: worldparse.CodeReplaced, Message: "somebody else has logged in to the character"}

// creation is a stage of a login at which a name and a password are tried before a word such as "new" is.
type creation int

const (
	notOffered creation = iota
	offered
	wanted // the password has been turned down
	tried  // or the hero has been in the game
)

// login gets the hero into the game, and makes its character if need be.
type login struct {
	*session
	screen
	// asked counts the times that each question has come. picked holds the guesses that have been made, after their questions,
	// and used the profile's entries that are for one time.
	asked  map[string]int
	picked map[string]bool
	used   map[int]bool
	// looked is true once a look has been sent, to find out whether the hero is in the game already.
	looked bool
	// unattended is true once a question has waited for a model or the owner in vain.
	unattended bool
	// gave is the latest answer as the profile writes it. answers counts them, and admitted is true once one has held the password.
	gave     string
	answers  int
	admitted bool
}

func newLogin(s *session) *login {
	return &login{session: s, screen: screen{profile: s.cfg.Profile}, asked: map[string]int{}, picked: map[string]bool{}, used: map[int]bool{}}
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
		case l.answerOnce() || l.checkRefusal() || l.answerNew() || l.answerQuestion(!more):
		case more:
		case l.answerByPlace():
		case l.admitted && !l.questioned() && !l.looked:
			l.looked = true
			l.reply(cmp.Or(append(l.profile.Commands(profile.Look), "")...))
		default:
			l.askOutside()
		}
	}
	l.explainEnd()
}

// hear takes in a block, and reports whether it shows the hero to be in the game.
func (l *login) hear(b block) bool {
	l.add(b)
	if l.answers == 0 && l.lobby.Asked == 0 {
		return false
	}
	room, found := l.scene.reader.Read(b.lines, l.looked, l.scene.isNews)
	if found && len(room.Ways) == 0 && l.dueOnce() >= 0 {
		return false // It is a waiting room.
	}
	_, ranked := l.entryFor(l.question())
	return l.profile.Is(profile.Prompt, b.prompt) || !ranked && l.profile.Is(profile.Health, b.prompt) && !strings.HasSuffix(b.prompt, "?") ||
		found && !room.Dark && (!ranked || b.prompt == "")
}

func (l *login) enter(b block) {
	l.term.playing = true
	l.term.prompts.learn(b.prompt)
	l.scene.enter(b)
	l.lobby, l.busy, l.creation = nil, true, tried
}

// dueOnce is the index of an unused entry that is for one time and for this screen, or -1.
func (l *login) dueOnce() int {
	all := strings.Join(l.text(), " ")
	for i, q := range l.profile.Login {
		if q.Once && !l.used[i] && q.Ask.MatchString(all) {
			return i
		}
	}
	return -1
}

func (l *login) answerOnce() bool {
	i := l.dueOnce()
	if i >= 0 {
		l.used[i] = true
		l.reply(l.profile.Login[i].Answers[0])
	}
	return i >= 0
}

// answerNew notes a word for making a character, and gives it if that is wanted.
func (l *login) answerNew() bool {
	offer, found := l.profile.Match(profile.OffersNew, l.says(profile.OffersNew))
	if found && l.creation == wanted {
		l.creation = tried
		clear(l.asked)
		l.reply(strings.ToLower(offer["command"]))
		return true
	} else if found {
		l.creation = max(l.creation, offered)
	}
	return false
}

// checkRefusal ends a login that the server has turned down for good.
func (l *login) checkRefusal() bool {
	mayCreate := prose.Pick(l.menu(), "create")+prose.Pick(l.menu(), "new") != ""
	gavePassword := strings.Contains(l.gave, "{password}")
	again := l.says(profile.OffersNew) != "" && (gavePassword || l.gave == "{name}")
	if l.creation == offered && (again || gavePassword && (l.err != nil || l.says(profile.WrongPassword) != "")) {
		l.creation = wanted
	}
	if line := l.says(profile.WrongPassword); line != "" && gavePassword && !mayCreate && l.creation != wanted {
		l.refuse(worldparse.CodeDenied, fmt.Sprintf("%q; the character may be somebody else's, so try another --name", line))
	} else if line := l.says(profile.BadName); line != "" && strings.Contains(l.gave, "{name}") {
		l.refuse(worldparse.CodeNameTaken, fmt.Sprintf("%q; the game bars that name, or it is taken. If the character is yours, set ERRANT_PASSWORD, and otherwise choose another", line))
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

// answerQuestion gives the profile's next answer, if it has one. Until the server has paused, only a prompt or a plain question is one.
func (l *login) answerQuestion(paused bool) bool {
	question := l.question()
	if question == "" || l.prompt == "" && !paused && !l.questioned() || l.asksToDestroy() {
		return false
	}
	if own := prose.Pick(l.menu(), l.hello.Name); own != "" && l.admitted && !l.picked[l.hello.Name] && !l.picksHarm(own) {
		l.picked[l.hello.Name] = true
		l.reply(own) // It is a list of an account's characters.
		return true
	}
	entry, found := l.entryFor(question)
	if menu := l.menu(); len(menu) > 1 && (l.prompt == "" || !found) || !found && l.profile.Is(profile.Choice, question) {
		entry, found, question = l.entryAbove()
	}
	answers := l.fitting(entry)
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

// guess returns an answer that the screen suggests, and that has not been given to this question.
func (l *login) guess() (answer string, found bool) {
	for _, answer := range l.guesses() {
		if key := l.question() + "\n" + answer; !l.picked[key] && (answer == "" || l.harmless(answer)) {
			l.picked[key] = true
			return answer, true
		}
	}
	return "", false
}

// reply gives an answer as the profile writes it.
func (l *login) reply(answer string) {
	answer = strings.ReplaceAll(answer, "{again}", l.gave)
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
	due := time.Now()
	if !l.unattended {
		due = due.Add(patience)
	}
	for l.err == nil {
		if b, more := l.next(due, func() bool { return len(l.queue) > 0 }); more {
			l.term.ready, l.lobby.Question = slices.Insert(l.term.ready, 0, b), ""
			return
		}
		if len(l.queue) == 0 {
			if answer, found := l.guess(); found && !secret {
				l.unattended = true
				l.reply(answer)
				return
			}
			due = time.Now().Add(time.Hour)
			continue
		}
		act := l.queue[0]
		l.queue, l.unattended = l.queue[1:], false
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
