package trace

import (
	"bytes"
	"compress/gzip"
	"encoding/gob"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/errant/errant/internal/adapter/crossfire"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/needs"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

var (
	server   = flag.String("record", "", "record a run on the Crossfire server at this HOST:PORT")
	heroName = flag.String("hero", "Brin", "the hero of that run")
)

// recording is all that a real server sent, and the act that answered each frame.
type recording struct {
	Name     string
	Received []byte
	Acts     []world.Act
}

// relay gives an address at which a client reads from, and writes to, these. Wait returns when the client has left.
func relay(t *testing.T, from io.Reader, to io.Writer) (address string, wait func()) {
	ln, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer ln.Close()
		conn, err := ln.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		go func() { _, _ = io.Copy(conn, from) }()
		_, _ = io.Copy(to, conn)
	}()
	return ln.Addr().String(), func() { <-done }
}

// visit plays through the adapter on one goroutine, so that the bytes received decide everything.
func visit(t *testing.T, address, name string, ticks int, welcome func(world.Rulebook), answer func(world.Frame) world.Act) {
	f, err := os.Open("/usr/share/games/crossfire/archetypes")
	if err != nil {
		needs.Missing(t, "run \"scripts/crossfire install\"")
	}
	defer f.Close()
	table, _ := crossfire.ReadArchetypes(f)
	conn, err := crossfire.NewPlayer(address, table).Dial(t.Context())
	if err == nil {
		defer conn.Close()
		err = conn.Send(worldparse.Hello{Name: name, Password: "sesame"})
	}
	for err == nil && ticks > 0 {
		var msg any
		msg, err = conn.Receive()
		switch msg := msg.(type) {
		case worldparse.Welcome:
			welcome(msg.Rulebook)
		case world.Frame:
			ticks, err = ticks-1, conn.Send(answer(msg))
		case worldparse.Farewell:
			err = msg
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func (p *player) welcome(rules world.Rulebook) {
	p.feed(hero.Arrival{TickMS: 120, Rulebook: rules, Memory: memory.Restore(memory.Snapshot{})})
}

func TestRecord(t *testing.T) {
	if *server == "" {
		t.Skip("give -record")
	}
	conn, err := net.Dial("tcp", *server)
	if err != nil {
		t.Fatal(err)
	}
	var received bytes.Buffer
	address, wait := relay(t, io.TeeReader(conn, &received), conn)
	p, rec := newPlayer(t, discard, *heroName, rules, "", 0), recording{Name: *heroName}
	visit(t, address, rec.Name, 25_000, p.welcome, func(f world.Frame) world.Act {
		rec.Acts = append(rec.Acts, p.tick(f))
		return rec.Acts[len(rec.Acts)-1]
	})
	_ = conn.Close()
	wait()
	t.Log(p.Summary())
	var file bytes.Buffer
	zipped := gzip.NewWriter(&file)
	rec.Received = received.Bytes()
	if gob.NewEncoder(zipped).Encode(rec) != nil || zipped.Close() != nil || os.WriteFile("testdata/"+rec.Name+".gz", file.Bytes(), 0o644) != nil {
		t.Fatal("it cannot be written")
	}
}

// TestCrossfire pins the adapter's frames and packets, and what each brain's hero makes of those frames.
func TestCrossfire(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.gz")
	for _, file := range files {
		var rec recording
		data, _ := os.ReadFile(file)
		zipped, _ := gzip.NewReader(bytes.NewReader(data))
		if err := gob.NewDecoder(zipped).Decode(&rec); err != nil {
			t.Fatal(err)
		}
		var (
			book   world.Rulebook
			frames []world.Frame
			sent   strings.Builder
		)
		address, wait := relay(t, bytes.NewReader(rec.Received), &sent)
		visit(t, address, rec.Name, len(rec.Acts), func(rules world.Rulebook) { book = rules }, func(f world.Frame) world.Act {
			frames = append(frames, f)
			return rec.Acts[len(frames)-1]
		})
		wait()
		t.Run(rec.Name+"-adapter", func(t *testing.T) {
			p := &player{t: t, out: tracer(t)}
			for _, f := range frames {
				p.write(f)
			}
			// The last few bytes may be lost as the connection closes.
			p.write(fmt.Sprintf("%q", sent.String()[:sent.Len()/4096*4096]))
		})
		for kind, ticks := range map[string]int{rules: len(frames), bundled: 3000, writer: 3000} {
			t.Run(rec.Name+"-"+kind, func(t *testing.T) {
				t.Parallel()
				p, same := newPlayer(t, tracer(t), rec.Name, kind, "", 0), 0
				p.welcome(book)
				for i, f := range frames[:ticks] {
					if p.tick(f) == rec.Acts[i] {
						same++
					}
				}
				t.Logf("%d of %d acts are the recorded ones", same, ticks)
			})
		}
	}
}
