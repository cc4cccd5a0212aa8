package mud

import (
	"cmp"
	"errors"
	"net"
	"slices"
	"time"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/adapter/mud/telnet"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

const (
	// mostPages is how many a pager is asked for before it is told to stop.
	mostPages = 20
	// mostQueued is how many acts may wait their turn.
	mostQueued = 32
	// healTime is about what a hit point takes to come back, in the common families.
	healTime = 4 * time.Second
)

const about = "A text MUD: rooms joined by exits, with creatures to fight for experience, loot to wear, and shops."

// session is the work of one connection: its clock, and the traffic in both directions.
// Once err is set nothing waits any more, so no caller need check for it but in a loop.
type session struct {
	*Player
	conn  *Conn
	hello worldparse.Hello
	inbox <-chan received
	term  terminal
	scene *scene
	err   error

	// tickAt is when the next frame is due, and sentAt when the latest command left.
	tickAt, sentAt time.Time
	// lobby is nil while the hero is in the game. busy is true while it is carrying out an act.
	lobby *world.Lobby
	busy  bool
	// queue holds the acts that have yet to be begun, and result is for the next frame.
	queue  []world.Act
	result *world.Result
	// usurped is true if the latest text says that somebody else has logged in. Anybody could write that, so it counts only if the link then ends.
	usurped bool
	// paged is what a pager has shown so far, in so many pages.
	paged block
	pages int
}

func newSession(c *Conn, wire *telnet.Conn, inbox <-chan received, hello worldparse.Hello) *session {
	p := c.player
	p.secrets.add(passwordOf(hello))
	return &session{
		Player: p, conn: c, hello: hello, inbox: inbox, lobby: &world.Lobby{}, tickAt: time.Now(), scene: newScene(p, hello.Name),
		term: terminal{profile: p.cfg.Profile, wire: wire, charset: p.cfg.Charset, secrets: &p.secrets},
	}
}

// run plays until the connection ends, and says why it has.
func (s *session) run() error {
	s.conn.deliver(worldparse.Welcome{
		Protocol: worldparse.Version, World: "mud-" + cmp.Or(s.cfg.World, s.cfg.Address), TickMS: float64(s.cfg.Pace) / float64(time.Millisecond),
		Rulebook: world.Rulebook{
			About: about, Tiles: map[string]world.Tile{fountainTile: {Glyph: "~", Restores: world.Bag{world.Water: sated}}},
			Rooms: true, Queues: true, Heals: max(int(healTime/s.cfg.Pace), 1), Acts: []world.Do{world.DoGive, world.DoEquip},
		},
	})
	a := &actor{dialogue: dialogue{session: s, mute: map[string]bool{}}}
	for s.err == nil {
		newLogin(s).run()
		a.play()
	}
	if s.usurped && !errors.Is(s.err, net.ErrClosed) {
		s.err = errReplaced
	}
	if len(s.term.transcript) > 0 && !errors.Is(s.err, net.ErrClosed) {
		s.emit() // The server's last words may say why.
	}
	return s.err
}

// next returns the next block. It is false at the deadline, or as soon as stop is true if that is not nil. Meanwhile it keeps the frames and acts flowing.
func (s *session) next(deadline time.Time, stop func() bool) (block, bool) {
	for s.err == nil {
		now, silentAt := time.Now(), s.term.silentAt()
		if !now.Before(s.tickAt) {
			s.emit()
		}
		if b, ok := s.term.pop(); ok {
			if b, whole := s.turnPage(b); whole {
				return b, true
			}
			deadline = later(deadline, now.Add(answerTimeout))
			continue
		}
		switch {
		case !silentAt.IsZero() && !now.Before(silentAt):
			s.term.silence()
		case !now.Before(deadline) || stop != nil && stop():
			return block{}, false
		default:
			s.wait(slices.MinFunc(slices.DeleteFunc([]time.Time{deadline, s.tickAt, silentAt}, time.Time.IsZero), time.Time.Compare))
		}
	}
	return s.term.pop()
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// wait takes in one message or act, unless the time comes first.
func (s *session) wait(until time.Time) {
	timer := time.NewTimer(time.Until(until))
	defer timer.Stop()
	select {
	case r := <-s.inbox:
		s.receive(r)
	case act := <-s.conn.acts:
		s.enqueue(act)
	case <-s.conn.closed:
		s.fail(net.ErrClosed)
	case <-timer.C:
	}
}

// fail keeps the first reason for which the session must end.
func (s *session) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *session) receive(r received) {
	switch msg := r.msg.(type) {
	case nil:
		s.term.mark()
		s.fail(r.err)
	case telnet.Text:
		s.fail(s.term.feed(msg, time.Now()))
	case telnet.Mark:
		s.term.mark()
	case telnet.Echo:
		s.term.hidden = bool(msg)
	case telnet.GMCP:
		s.scene.side.readGMCP(msg, &s.secrets)
	case telnet.Variables:
		s.scene.side.readVariables(msg, &s.secrets)
	}
}

// enqueue files an act. A plain wait is done as soon as there is nothing before it.
func (s *session) enqueue(act world.Act) {
	switch plain := act.Do == world.DoWait && act.Say == ""; {
	case !plain && len(s.queue) < mostQueued:
		s.queue = append(s.queue, act)
	case plain && !s.busy && len(s.queue) == 0 && s.result == nil:
		s.result = &world.Result{ID: act.ID, OK: true}
	}
}

// turnPage asks a pager for more, and joins its pages into one block.
func (s *session) turnPage(b block) (joined block, whole bool) {
	last := b.last()
	b.lines = append(s.paged.lines[max(len(s.paged.lines)-mostLines, 0):], b.lines...)
	if !s.cfg.Profile.Is(profile.Pager, last) || s.pages > mostPages {
		s.paged, s.pages = block{}, 0
		return b, true
	}
	s.paged, s.pages = b, s.pages+1
	select {
	case <-time.After(time.Until(s.sentAt.Add(s.cfg.Pace))):
	case <-s.conn.closed:
	}
	if s.pages > mostPages {
		s.write("q")
	} else {
		s.write("")
	}
	return block{}, false
}

// write sends a command at once.
func (s *session) write(command string) {
	if s.err == nil {
		s.sentAt = time.Now()
		s.fail(s.term.write(command))
	}
}

// emit sends a frame.
func (s *session) emit() {
	if time.Now().Before(s.scene.heldUntil) && s.err == nil && s.lobby == nil {
		s.tickAt = time.Now().Add(s.cfg.Pace)
		return
	}
	s.tick++
	f := world.Frame{}
	if s.lobby != nil || s.scene.place.Visit == 0 {
		f.Lobby = new(*cmp.Or(s.lobby, &world.Lobby{}))
	} else {
		f = s.scene.frame()
		f.Result, s.result = s.result, nil
		if s.busy {
			f.You.Busy = 1
		}
	}
	f.N, f.Text = s.tick, s.term.drain()
	s.tickAt = time.Now().Add(s.cfg.Pace)
	s.conn.deliver(f)
}
