package client

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/errant/errant/internal/adapter/line"
	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/provider/random"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// host is the server's end of one connection, under a test's control.
type host struct {
	*line.Wire
	raw   net.Conn
	game  *realm.Realm
	hello worldparse.Hello
	at    time.Time
	// missed counts the ticks that came before the hero's act.
	missed int
}

func (h *host) welcome(name string, tick time.Duration) {
	_ = h.Send(worldparse.Welcome{Protocol: 1, World: name, Token: "issued", TickMS: float64(tick.Milliseconds()), Rulebook: h.game.Rulebook()})
}

// play runs ticks that wait for nobody, or with a tick of zero for the hero.
func (h *host) play(ticks int, tick time.Duration) {
	for range ticks {
		sent := time.Now()
		if h.Send(h.game.Frame("Ada")) != nil {
			return
		}
		msg, _ := h.Receive()
		if tick > 0 && time.Since(sent) > tick {
			h.missed++
		}
		time.Sleep(tick - time.Since(sent))
		act, _ := msg.(world.Act)
		h.game.Tick(map[string]world.Act{"Ada": act})
	}
}

type live struct {
	hosts   []*host
	summary hero.Summary
	err     error
	log     strings.Builder
	worlds  []string
}

// session runs a hero in simulated time, over pipes. Each script serves one connection.
func session(t *testing.T, edit func(*Session), scripts ...func(*host)) (l *live) {
	t.Helper()
	l = &live{}
	synctest.Test(t, func(t *testing.T) {
		log := slog.New(slog.NewTextHandler(&l.log, nil))
		memories, err := store.Open(t.TempDir(), "Ada", log)
		if err != nil {
			t.Fatal(err)
		}
		defer memories.Close()
		laws := realmtest.Marsh()
		laws.Rulebook.Milestones = []world.Milestone{{ID: "lens", Have: world.Bag{"lens": 1}}}
		game := realmtest.Draw(t, laws, `
			r..........█.....n
			...........█......
			....@......█..██..
			.........≈≈≈..█s..
			..............██..
			..........l.......`)
		game.Join("Ada")
		var wg sync.WaitGroup
		defer wg.Wait()
		turn := make(chan struct{}, 1) // The scripts share one game.
		dial := func(context.Context) (worldparse.Conn, error) {
			if len(l.hosts) == len(scripts) {
				return nil, io.ErrClosedPipe
			}
			near, far := net.Pipe()
			h, script := &host{Wire: line.NewTCP(far), raw: far, game: game, at: time.Now()}, scripts[len(l.hosts)]
			l.hosts = append(l.hosts, h)
			wg.Go(func() {
				turn <- struct{}{}
				defer func() { <-turn }()
				defer far.Close()
				msg, _ := h.Receive()
				h.hello, _ = msg.(worldparse.Hello)
				script(h)
			})
			return line.NewTCP(near), nil
		}
		s := Session{Config: hero.Config{Name: "Ada"}, Server: Server{Address: "pipe", Host: "here", Dial: dial}, Store: memories, Log: log}
		if edit != nil {
			edit(&s)
		}
		ctx, stop := context.WithTimeout(t.Context(), time.Hour)
		defer stop()
		l.summary, l.err = Run(ctx, s)
		_ = memories.Flush()
		l.worlds, _ = memories.Worlds()
		time.Sleep(time.Second) // for the timer that closes a stalled connection
	})
	return l
}

const tick = 450 * time.Millisecond

func dismiss(code string) func(*host) {
	return func(h *host) { _ = h.Send(worldparse.Farewell{Code: code, Message: "Go away."}) }
}

func TestTheSameHeroComesBackThroughEveryKindOfTrouble(t *testing.T) {
	l := session(t, nil,
		func(h *host) {
			_, _ = io.WriteString(h.raw, "Welcome to the marsh!\r\n\n{\"type\":\"motd\"}\n")
			h.welcome("marsh", tick)
			h.play(30, tick)
			_, _ = io.WriteString(h.raw, "{\"type\":\"tick\",\"you\":7}\n{\"type\":\"tick\",\"n\":9")
		},
		dismiss(worldparse.CodeFull), dismiss("unheard_of"), dismiss(worldparse.CodeShutdown),
		func(h *host) {
			h.welcome("marsh", tick)
			h.play(30, tick)
			_, _ = io.Copy(io.Discard, h.raw) // silent, and never closing
		},
		func(h *host) {
			h.welcome("marsh", 0)
			h.play(10, 0)
			_, _ = io.WriteString(h.raw, "{\"type\":\"tick\",\"n\n")
			_, _ = h.Receive()           // The server waits for an act to its cut tick.
			time.Sleep(10 * time.Minute) // Lockstep has no silence timeout.
			h.play(300, 0)
			dismiss(worldparse.CodeReplaced)(h)
		})
	if l.err == nil || !strings.Contains(l.err.Error(), "Go away.") || l.summary.Ticks != 370 || len(l.summary.Milestones) != 1 || len(l.hosts) != 6 {
		t.Fatalf("%v, after %d connections: %+v", l.err, len(l.hosts), l.summary)
	}
	if l.hosts[0].hello.Token == "" || l.hosts[5].hello.Token != "issued" {
		t.Errorf("the tokens were %q and then %q", l.hosts[0].hello.Token, l.hosts[5].hello.Token)
	}
	gap := func(i int) time.Duration { return l.hosts[i+1].at.Sub(l.hosts[i].at) }
	if silence := gap(4) - 29*tick; gap(3) <= gap(1) || silence < 10*time.Second || silence > 11*time.Second {
		t.Errorf("it backed off %v and then %v, and bore %v of silence", gap(1), gap(3), silence)
	}
	if n := strings.Count(l.log.String(), "skipped a line"); n != 3 {
		t.Errorf("%d bad lines were logged:\n%s", n, &l.log)
	}
}

func TestANewWorldStartsEmptyMemoriesAndKeepsTheOld(t *testing.T) {
	visit := func(name string) func(*host) {
		return func(h *host) {
			h.welcome(name, 0)
			h.play(20, 0)
		}
	}
	l := session(t, func(s *Session) { s.Ticks = 60 }, visit("old"), visit("new"), visit("old"))
	if log := l.log.String(); l.err != nil || strings.Join(l.worlds, " ") != "old new" ||
		!strings.Contains(log, "new is a new world, so Ada starts with empty memories; those of old are kept") || !strings.Contains(log, "resumes in old") {
		t.Errorf("%v, remembering %v:\n%s", l.err, l.worlds, log)
	}
}

func TestARushOfTicksAfterAStallDoesNotCarryARunPastItsEnd(t *testing.T) {
	l := session(t, func(s *Session) { s.Ticks = 8 }, func(h *host) {
		h.welcome("marsh", tick)
		h.play(5, tick)
		time.Sleep(5 * tick)
		go func() { _, _ = io.Copy(io.Discard, h.raw) }()
		for range 10 {
			h.game.Tick(nil)
			_ = h.Send(h.game.Frame("Ada"))
		}
	})
	if l.err != nil || l.summary.Ticks != 8 {
		t.Errorf("it played %d ticks (%v), want 8", l.summary.Ticks, l.err)
	}
}

func TestTheEndOfTheGameEndsTheRun(t *testing.T) {
	l := session(t, nil, func(h *host) {
		h.welcome("marsh", tick)
		f := h.game.Frame("Ada")
		f.Events = []world.Event{{Kind: world.EventOver, Won: true}}
		_ = h.Send(f)
	})
	if l.err != nil || !l.summary.Won || len(l.hosts) != 1 {
		t.Errorf("%v: %+v", l.err, l.summary)
	}
}

func TestAServerThatWasNeverThereIsAnError(t *testing.T) {
	if l := session(t, nil); l.err == nil || !strings.Contains(l.err.Error(), "cannot reach pipe") {
		t.Errorf("got %v", l.err)
	}
}

// sluggard takes its time, and then names the first option.
type sluggard time.Duration

func (s sluggard) Ask(ctx context.Context, q brain.Question) (brain.Answer, brain.Trace, error) {
	select {
	case <-time.After(time.Duration(s)):
		return brain.Answer{Action: q.Options[0]}, brain.Trace{}, nil
	case <-ctx.Done():
		return brain.Answer{}, brain.Trace{}, brain.Faultf(brain.Unavailable, "it did not answer in time")
	}
}

func TestNoBrainMakesTheHeroMissATick(t *testing.T) {
	for _, takes := range []time.Duration{4 * time.Second, 24 * time.Hour} {
		l := session(t, func(s *Session) {
			s.Ticks, s.Brains, s.Slots = 300, map[string]*quota.FallbackChain{}, map[string]string{}
			for _, slot := range []string{memory.SlotPlanner, memory.SlotReflex} {
				list, _ := brain.ParseList("slow:"+slot, []brain.Provider{{Kind: "slow", Reads: true, Limits: brain.Limits{RPM: 15, Daily: 500}, New: func(brain.Spec, brain.Setup) (brain.Instance, error) {
					return brain.Instance{Brain: sluggard(takes)}, nil
				}}})
				s.Brains[slot], _ = quota.NewFallbackChain(list, quota.Config{Ledger: &quota.MemoryLedger{}})
				s.Slots[slot] = slot
			}
		}, func(h *host) {
			h.welcome("marsh", tick)
			h.play(300, tick)
		})
		s, hung := l.summary, takes > time.Minute
		if l.err != nil || l.hosts[0].missed > 0 || s.IdleTicks > 2 || s.ModelCalls < 3 || (s.TicksBy["slow"] == 0) != hung {
			t.Errorf("taking %v: %v, %d missed, %+v", takes, l.err, l.hosts[0].missed, s)
		}
		if n := strings.Count(l.log.String(), "slow:planner is resting until"); (n == 1) != hung {
			t.Errorf("taking %v, its rest was told %d times", takes, n)
		}
	}
}

func TestASwapStopsWaitingForABrainThatHangs(t *testing.T) {
	var orders chan Order
	l := session(t, func(s *Session) {
		list, _ := brain.ParseList("slow", []brain.Provider{{Kind: "slow", Reads: true, New: func(brain.Spec, brain.Setup) (brain.Instance, error) {
			return brain.Instance{Brain: sluggard(time.Hour)}, nil
		}}})
		quick, _ := brain.ParseList("random", []brain.Provider{random.Provider})
		orders, s.Brains, s.Slots, s.Ticks = make(chan Order), map[string]*quota.FallbackChain{}, map[string]string{memory.SlotPlanner: "slow"}, 20
		s.Brains["slow"], _ = quota.NewFallbackChain(list, quota.Config{})
		s.Brains["random"], _ = quota.NewFallbackChain(quick, quota.Config{})
		s.Orders = orders
	}, func(h *host) {
		h.welcome("marsh", tick)
		h.play(5, tick)
		orders <- Order{Slot: memory.SlotPlanner, Brain: "random", Verdict: make(chan error, 1)}
		h.play(15, tick)
	})
	if l.summary.TicksBy["random"] < 12 || strings.Contains(l.log.String(), "resting") {
		t.Errorf("%+v\n%s", l.summary, &l.log)
	}
}

func TestABugEndsOneHerosRunAndNotTheProcess(t *testing.T) {
	l := session(t, func(s *Session) { s.Publish = func(*View) { panic("a bug") } }, func(h *host) {
		h.welcome("marsh", tick)
		h.play(5, tick)
	})
	if !errors.Is(l.err, ErrCrashed) || !strings.Contains(l.err.Error(), "a bug") {
		t.Errorf("it ended with %v", l.err)
	}
}

func TestAfterAStallOnlyTheNewestTickIsAnsweredAndNoEventIsLost(t *testing.T) {
	var acts []world.Act
	l := session(t, func(s *Session) { s.Ticks, s.Owners = 25, []string{"Bo"} }, func(h *host) {
		h.welcome("marsh", tick)
		h.play(5, tick)
		time.Sleep(20 * tick)
		for i := range 20 {
			frame := h.game.Frame("Ada")
			if i == 3 {
				frame.Events = []world.Event{{Kind: world.EventSpeech, Name: "Bo", Text: "Ada, get 7 sand"}}
			}
			_ = h.Send(frame)
			time.Sleep(time.Millisecond)
			h.game.Tick(nil)
		}
		for msg, err := h.Receive(); err == nil; msg, err = h.Receive() {
			acts = append(acts, msg.(world.Act))
		}
	})
	if len(acts) != 1 || acts[0].ID != 6 || l.summary.Orders != "get:sand 7" {
		t.Errorf("the rush was answered with %+v, and the orders are %q", acts, l.summary.Orders)
	}
}

func TestAServerThatTakesConnectionsAndNeverAnswersIsGivenUp(t *testing.T) {
	l := session(t, nil, slices.Repeat([]func(*host){func(*host) {}}, 100)...)
	took := l.hosts[len(l.hosts)-1].at.Sub(l.hosts[0].at)
	if l.err == nil || !strings.Contains(l.err.Error(), "check the address") || took < contactTimeout || took > contactTimeout+2*time.Second {
		t.Errorf("after %v it said %v", took, l.err)
	}
}
