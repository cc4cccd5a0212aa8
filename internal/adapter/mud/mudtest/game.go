package mudtest

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"context"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Family is whose habits a game has.
type Family int

const (
	// Rom marks its prompts, hides its exits until asked, and leaves the dead in the game.
	Rom Family = iota
	// Circle marks nothing, has menus and a pager, and sends the dead to its menu.
	Circle
)

// Command is one that the game has been sent.
type Command struct {
	Text string
	At   time.Time
}

// Game is a world with one character in it. Its fields may be used before it is served, and afterwards only inside Do.
type Game struct {
	Family Family
	Rooms  map[string]*Room
	// Round is the time between blows, and a hit point comes back in each while the hero rests.
	Round time.Duration
	// Riddle, if set, is a further question for a new character, and Answer is what it was told.
	Riddle, Answer string
	// Mute is a command to which it says nothing at all.
	Mute string
	// Unknown holds those that it does not have.
	Unknown []string
	// Compress has it use MCCP2, and Numbers has it send each room's id by GMCP.
	Compress, Numbers bool

	// These are of the character. Name is empty until there is one.
	Name, Password, At string
	HP, Gained, Gold   int
	Bag, Worn          []string
	Deaths, Logins     int
	// Struck holds the names of those that it has attacked, and Leader is whom it follows.
	Struck   []string
	Leader   string
	Commands []Command

	mu       sync.Mutex
	link     *link
	foe      *Mob
	corpse   []string
	position string
	exits    bool
}

const fullHP = 30

// New returns a game in the Village.
func New(family Family) *Game {
	return &Game{Family: family, Rooms: Village(), Round: 2 * time.Second, At: "green", HP: fullHP, exits: family == Circle}
}

// Do calls f while the game stands still.
func (g *Game) Do(f func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	f()
}

// Dial serves a connection in memory.
func (g *Game) Dial(context.Context) (net.Conn, error) {
	client, server := net.Pipe()
	go g.Serve(server)
	return client, nil
}

// Listen serves on loopback until the test ends, through wrap if that is not nil, and returns the address.
func (g *Game) Listen(t testing.TB, wrap func(net.Listener) net.Listener) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	if wrap != nil {
		listener = wrap(listener)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go g.Serve(conn)
		}
	}()
	return listener.Addr().String()
}

// link is one connection. What is said waits in a queue, so that the game never waits for its reader.
type link struct {
	net.Conn
	in      *bufio.Reader
	queue   chan string
	playing bool
}

func (l *link) send(text string) {
	select {
	case l.queue <- strings.ReplaceAll(text, "\n", "\r\n"):
	default:
	}
}

func (l *link) write(compress bool, done <-chan struct{}) {
	var out io.Writer = l.Conn
	flush := func() error { return nil }
	if compress {
		_, _ = io.WriteString(out, "\xff\xfb\x56\xff\xfa\x56\xff\xf0")
		z := zlib.NewWriter(out)
		out, flush = z, z.Flush
	}
	for {
		select {
		case text := <-l.queue:
			if text == hangUp {
				_ = l.Close()
			}
			_, _ = io.WriteString(out, text)
			_ = flush()
		case <-done:
			return
		}
	}
}

const hangUp = "\x00"

// read returns the next line, without any telnet commands.
func (l *link) read() (string, bool) {
	line, err := l.in.ReadBytes('\n')
	for i := bytes.IndexByte(line, 0xff); i >= 0 && i+2 < len(line); i = bytes.IndexByte(line, 0xff) {
		end := i + 3
		if line[i+1] == 0xfa {
			end = max(bytes.Index(line, []byte{0xff, 0xf0})+2, end)
		}
		line = slices.Delete(line, i, end)
	}
	return strings.TrimRight(string(line), "\r\n"), err == nil
}

// Serve plays one connection to its end.
func (g *Game) Serve(conn net.Conn) {
	l, done := &link{Conn: conn, in: bufio.NewReader(conn), queue: make(chan string, 4096)}, make(chan struct{})
	defer conn.Close()
	defer close(done)
	go l.write(g.Compress, done)
	go g.keepTime(l, done)
	if g.Numbers {
		l.send("\xff\xfb\xc9")
	}
	if !g.login(l) {
		l.send(hangUp)
	}
	for line, ok := l.read(); ok; line, ok = l.read() {
		g.Do(func() {
			g.Commands = append(g.Commands, Command{line, time.Now()})
			switch {
			case !l.playing:
				g.choose(l, line)
			case slices.Contains(g.Unknown, line):
				g.Tell("Huh?")
			case line == "" || line != g.Mute:
				g.Tell(g.obey(line))
			}
		})
	}
}

func (g *Game) keepTime(l *link, done <-chan struct{}) {
	ticker := time.NewTicker(g.Round)
	defer ticker.Stop()
	for {
		select {
		case <-done:
			return
		case <-ticker.C:
			g.Do(func() {
				if g.link == l && l.playing {
					g.round()
				}
			})
		}
	}
}

func (g *Game) mark() string {
	if g.Family == Rom {
		return "\xff\xf9"
	}
	return ""
}

func (g *Game) login(l *link) bool {
	ask := func(question string) string {
		l.send(question + g.mark())
		answer, _ := l.read()
		return answer
	}
	var known, password string
	g.Do(func() { known, password = g.Name, g.Password })
	name := ask("Welcome, traveller.\n\nBy what name do you wish to be known? ")
	if name == known && ask("\xff\xfb\x01Password: ") != password {
		l.send("\xff\xfc\x01\nWrong password.\n")
		return false
	}
	if name != known {
		ask("Did I get that right, " + name + " (Y/N)? ")
		password = ask("\xff\xfb\x01Give me a password for " + name + ": ")
		l.send("\xff\xfc\x01\nYour password is \x1b[1m" + password[:len(password)/2] + "\x1b[0m" + password[len(password)/2:] + ", so keep it safe.\n")
		class := ask([]string{"Select a class [mage thief warrior]: ", "Select a class:\n  [M]age\n  [W]arrior\n\nClass: "}[g.Family])
		if !strings.HasPrefix(strings.ToLower(class), "w") {
			return false
		}
		if g.Riddle != "" {
			answer := ask(g.Riddle)
			g.Do(func() { g.Answer = answer })
		}
	}
	ask("\xff\xfc\x01\nThe news is that there is none.\n" + []string{"[Hit Return to continue]", "*** PRESS RETURN: "}[g.Family])
	g.Do(func() {
		g.Name, g.Password, g.link = name, password, l
		g.Logins++
		if g.Family == Circle {
			l.send(menu)
		} else {
			g.choose(l, "1")
		}
	})
	return true
}

const menu = "\n0) Exit from the game.\n1) Enter the game.\n2) Change password.\n3) Delete this character.\n\n   Make your choice: "

func (g *Game) choose(l *link, choice string) {
	if choice != "1" {
		l.send("That is not a choice." + menu)
		return
	}
	l.playing = true
	g.Tell("May your visit be a pleasant one.\n\n" + g.look())
}

// Tell sends some lines and a prompt. It is for use inside Do.
func (g *Game) Tell(text string) {
	if g.link == nil || !g.link.playing {
		return
	}
	prompt := fmt.Sprintf([]string{"<%dhp 100m 90mv> ", "\n%dH 100M 90V > "}[g.Family], g.HP)
	g.link.send(strings.TrimLeft(text+"\n", "\n") + prompt + g.mark())
}

// Drop cuts the connection. It is for use inside Do.
func (g *Game) Drop() { _ = g.link.Close() }

// Sent lists the commands that begin with some text. It is for use inside Do.
func (g *Game) Sent(prefix string) (commands []string) {
	for _, c := range g.Commands {
		if strings.HasPrefix(c.Text, prefix) {
			commands = append(commands, c.Text)
		}
	}
	return commands
}
