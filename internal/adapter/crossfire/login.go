package crossfire

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/worldparse"
)

// character is the sturdiest that a beginner can be. Its 84 points are the stock server's.
var character = []string{
	"race human_player", "class warrior_class", "starting_map map_scorn", "Str 18", "Dex 18", "Con 18", "Wis 8", "Int 8", "Pow 6", "Cha 8",
}

const (
	// "bot 1" keeps the hero out of the player count, and tags it in "who".
	options      = "map2cmd 1 tick 1 facecache 1 mapsize 25x25 darkness 1 loginmethod 2 bot 1"
	mostPassword = 60
)

var validName = regexp.MustCompile(`^[A-Za-z][A-Za-z_-]{0,39}$`)

// CheckName says why Crossfire would refuse a hero's name, which is also its account's.
func CheckName(name string) error {
	if !validName.MatchString(name) {
		return fmt.Errorf("%q is not a name that Crossfire takes; use letters, and after the first also - and _", name)
	}
	return nil
}

// login is the state of getting into the game.
type login struct {
	name, password string
	// refused is why the account could not be logged in to.
	refused string
	// greeted is true once the server has shown that it is Crossfire, and made if the character is new.
	greeted, made, playing bool
}

func (c *Conn) hello(h worldparse.Hello) {
	// A token is the hero's secret for a whole host, so a password is made from it and does not show it.
	secret := sha256.Sum256([]byte("crossfire " + h.Token))
	c.login = (login{name: h.Name, password: h.Password})
	if h.Password == "" {
		c.password = base32.StdEncoding.EncodeToString(secret[:10])
	}
	c.write("version 1023 1029 Errant")
	c.write("setup " + options)
}

func (l *login) farewell(code, words string) *worldparse.Farewell {
	return &worldparse.Farewell{Code: code, Message: strings.ReplaceAll(plain(words), l.password, "[password]")}
}

// enter takes the next step of logging in. It returns why it cannot go on, or nil.
func (c *Conn) enter(packet any) *worldparse.Farewell {
	credentials := counted(c.name) + counted(c.password)
	switch p := packet.(type) {
	case setup:
		if problem := c.agree(p.options); problem != "" {
			return c.farewell(worldparse.CodeProtocol, problem)
		}
		c.write("accountlogin " + credentials)
	case characters:
		if c.playing {
			return nil
		} else if i := slices.IndexFunc(p.names, func(name string) bool { return strings.EqualFold(name, c.name) }); i >= 0 {
			c.write("accountplay " + p.names[i])
			return nil
		}
		for _, option := range character {
			credentials += counted(option + "\x00")
		}
		c.made = true
		c.write("createplayer " + credentials)
	case failure:
		switch said := strings.ToLower(p.text); {
		case strings.Contains(said, "already logged in") || strings.Contains(said, "already playing"):
			return c.farewell(worldparse.CodeFull, p.text) // The server has yet to notice that the last connection is gone.
		case p.command == "accountlogin":
			c.refused = p.text
			c.write("accountnew " + credentials)
		case p.command == "accountnew" && !strings.Contains(strings.ToLower(c.refused), "no such"):
			return c.farewell(worldparse.CodeBadToken, "The account "+c.name+" has another password ("+c.refused+"). If it is yours, set ERRANT_PASSWORD.")
		default:
			return c.farewell(worldparse.CodeNameTaken, p.text)
		}
	}
	return nil
}

// agree reads the server's answer to the options, and says what is missing.
func (c *Conn) agree(answers []string) (problem string) {
	got := map[string]string{}
	for i := 1; i < len(answers); i += 2 {
		got[answers[i-1]] = answers[i]
	}
	for _, option := range [...][2]string{{"bot", "1"}, {"tick", "1"}, {"facecache", "1"}, {"loginmethod", "2"}, {"mapsize", "25x25"}} {
		if got[option[0]] != option[1] {
			return fmt.Sprintf("Errant needs a server that takes \"setup %s %s\", as Crossfire 1.75 does.", option[0], option[1])
		}
	}
	if len(c.password) > mostPassword {
		return fmt.Sprintf("ERRANT_PASSWORD has at most %d bytes here.", mostPassword)
	}
	return ""
}
