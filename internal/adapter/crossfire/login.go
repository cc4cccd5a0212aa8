package crossfire

import (
	"cmp"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"regexp"
	"strings"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/worldparse"
)

// warrior is the sturdiest that a beginner can be. Its 84 points are the stock server's.
var warrior = []string{
	"race human_player", "class warrior_class", "starting_map map_scorn", "Str 18", "Dex 18", "Con 18", "Wis 8", "Int 8", "Pow 6", "Cha 8",
}

const (
	// "bot 1" keeps the hero out of the player count, and tags it in "who".
	options = "map2cmd 1 tick 1 facecache 1 mapsize 25x25 darkness 1 loginmethod 2 bot 1"
	// mostPassword is in bytes. A password that is made from a token encodes secretBytes of its hash.
	mostPassword, secretBytes = 60, 10
)

// requiredOptions are those that the hero does not play without.
var requiredOptions = []struct{ name, value string }{
	{"bot", "1"}, {"tick", "1"}, {"facecache", "1"}, {"loginmethod", "2"}, {"mapsize", "25x25"},
}

var validName = regexp.MustCompile(`^[A-Za-z][A-Za-z_-]{0,39}$`)

// CheckName says why Crossfire would refuse a hero's name, which is also its account's.
func CheckName(name string) error {
	if !validName.MatchString(name) {
		return fmt.Errorf("%q is not a name that Crossfire takes; use letters, and after the first also - and _", name)
	}
	return nil
}

// login gets the hero into the game, and makes its account and its character
// if need be. It alone knows the password, and keeps that out of every farewell.
type login struct {
	out *packet.Outbox

	name, password string
	// refusal is why the account could not be logged in to.
	refusal      string
	made, joined bool
}

// characterName is the hero's name as the server spells it.
func (l *login) characterName() string { return l.name }

// madeCharacter reports whether the character is new on this connection.
func (l *login) madeCharacter() bool { return l.made }

// playing reports whether the character is in the game.
func (l *login) playing() bool { return l.joined }

// start opens the exchange.
func (l *login) start(h worldparse.Hello) {
	*l = login{out: l.out, name: h.Name, password: cmp.Or(h.Password, passwordFrom(h.Token))}
	l.out.Send("version 1023 1029 Errant")
	l.out.Send("setup " + options)
}

// passwordFrom makes a password that does not show the token, which is the hero's secret for a whole host.
func passwordFrom(token string) string {
	secret := sha256.Sum256([]byte("crossfire " + token))
	return base32.StdEncoding.EncodeToString(secret[:secretBytes])
}

// handle takes the next step. It returns why the login cannot go on, or nil.
func (l *login) handle(p any) *worldparse.Farewell {
	switch p := p.(type) {
	case packet.Setup:
		return l.enterAccount(p)
	case packet.Characters:
		l.chooseCharacter(p)
	case packet.Failure:
		return l.handleFailure(p)
	case packet.Joined:
		l.joined = true
	}
	return nil
}

func (l *login) enterAccount(answers packet.Setup) *worldparse.Farewell {
	for _, option := range requiredOptions {
		if answers[option.name] != option.value {
			return l.farewell(worldparse.CodeProtocol,
				fmt.Sprintf("Errant needs a server that takes \"setup %s %s\", as Crossfire 1.75 does.", option.name, option.value))
		}
	}
	if len(l.password) > mostPassword {
		return l.farewell(worldparse.CodeProtocol, fmt.Sprintf("ERRANT_PASSWORD has at most %d bytes here.", mostPassword))
	}
	l.out.Send("accountlogin " + l.credentials())
	return nil
}

func (l *login) chooseCharacter(names packet.Characters) {
	if l.joined {
		return
	}
	for _, name := range names {
		if strings.EqualFold(name, l.name) {
			l.name = name
			l.out.Send("accountplay " + name)
			return
		}
	}
	request := "createplayer " + l.credentials()
	for _, choice := range warrior {
		request += packet.Counted(choice + "\x00")
	}
	l.made = true
	l.out.Send(request)
}

// aboutName matches the refusals of a new account that another name would mend.
var aboutName = regexp.MustCompile(`exists|\bname\b|in use|taken`)

// handleFailure answers a refused login by making the account. If that is refused too, the first refusal says why.
func (l *login) handleFailure(p packet.Failure) *worldparse.Farewell {
	said := strings.ToLower(p.Text)
	switch {
	case strings.Contains(said, "already logged in") || strings.Contains(said, "already playing"):
		return l.farewell(worldparse.CodeFull, p.Text) // The server has yet to notice that the last connection is gone.
	case p.Command == "accountlogin":
		l.refusal = p.Text
		l.out.Send("accountnew " + l.credentials())
		return nil
	case p.Command == "accountnew" && !strings.Contains(strings.ToLower(l.refusal), "no such"):
		return l.farewell(worldparse.CodeBadToken, "The account "+l.name+" has another password ("+l.refusal+"). If it is yours, set ERRANT_PASSWORD.")
	case p.Command == "accountnew" && !aboutName.MatchString(said):
		return l.farewell(worldparse.CodeDenied, "The server makes no account for "+l.name+" ("+p.Text+"). Get one from its operator, and give its name with --name.")
	}
	return l.farewell(worldparse.CodeNameTaken, p.Text)
}

func (l *login) credentials() string { return packet.Counted(l.name) + packet.Counted(l.password) }

func (l *login) farewell(code, words string) *worldparse.Farewell {
	return &worldparse.Farewell{Code: code, Message: strings.ReplaceAll(plain(words), l.password, "[password]")}
}
