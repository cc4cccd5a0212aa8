package main

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
)

// crossfirePlayer is a person at a real Crossfire server, who types what the test says.
type crossfirePlayer struct {
	t    *testing.T
	name string
	conn net.Conn
	out  packet.Outbox
	// screen has each text that the server has shown, on a line of its own.
	screen    syncBuffer
	joined    atomic.Bool
	completed atomic.Uint32
}

const playerPassword = "sesame"

// joinCrossfire makes a character, which starts where the hero does.
func joinCrossfire(t *testing.T, url, name string) *crossfirePlayer {
	t.Helper()
	p := &crossfirePlayer{t: t, name: name, conn: must(net.Dial("tcp", strings.TrimPrefix(url, "crossfire://")))}
	context.AfterFunc(t.Context(), func() { _ = p.conn.Close() })
	go p.read()
	account := packet.Counted(name) + packet.Counted(playerPassword)
	character := account
	for _, choice := range []string{"race human_player", "class warrior_class", "starting_map map_scorn", "Str 18", "Dex 18", "Con 18", "Wis 8", "Int 8", "Pow 6", "Cha 8"} {
		character += packet.Counted(choice + "\x00")
	}
	for _, request := range []string{"version 1023 1029 test", "setup loginmethod 2 facecache 1", "accountnew " + account, "createplayer " + character} {
		p.out.Send(request)
	}
	must(p.conn.Write(p.out.Drain()))
	eventually(t, name+" joined", p.joined.Load)
	return p
}

func (p *crossfirePlayer) read() {
	for r := bufio.NewReader(p.conn); ; {
		data, err := packet.Read(r)
		if err != nil {
			return
		}
		parsed, _ := packet.Parse(data)
		switch parsed := parsed.(type) {
		case packet.Joined:
			p.joined.Store(true)
		case packet.Completed:
			p.completed.Store(uint32(parsed.Number))
		case packet.Text:
			fmt.Fprintln(&p.screen, parsed.Words)
		}
	}
}

// types sends commands, and waits until the server has dealt with each.
func (p *crossfirePlayer) types(commands ...string) {
	p.t.Helper()
	for _, command := range commands {
		p.out.Command(command)
		must(p.conn.Write(p.out.Drain()))
		eventually(p.t, "the server took "+command, func() bool { return p.completed.Load() == uint32(p.out.LastCommand()) })
	}
}

// reads waits until the player has been shown a text that matches a pattern.
func (p *crossfirePlayer) reads(pattern string) {
	p.t.Helper()
	awaitText(p.t, pattern, p.screen.String)
}

// administers types commands as the administrator of the server in dir, who can make items and move players.
func (p *crossfirePlayer) administers(dir string, commands ...string) {
	p.t.Helper()
	if err := os.WriteFile(filepath.Join(dir, "conf", "dm_file"), []byte(p.name+":"+playerPassword+":127.0.0.1\n"), 0o600); err != nil {
		p.t.Fatal(err)
	}
	p.types("dm " + playerPassword)
	p.types(commands...)
	p.types("nodm")
}
