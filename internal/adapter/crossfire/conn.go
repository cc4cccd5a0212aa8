package crossfire

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

const (
	// timedTicks is how many ticks are timed before the welcome, since the server does not say how long one is.
	timedTicks = 6
	// A frame waits up to actTicks for the act of the one before, so that the hero never acts on old news.
	actTicks = 25
	// edgeTicks is how often the path is asked for outdoors, where crossing an edge brings no other sign.
	edgeTicks = 4
	// lostTicks is how long the server may take to name a new map.
	lostTicks  = 150
	writeLimit = 10 * time.Second
)

// Player is one hero on one server. It has one connection at a time.
type Player struct {
	address    string
	archetypes *Archetypes

	// mu guards the rest, and the state of its Conn.
	mu    sync.Mutex
	book  *rulebook
	atlas atlas
	progress
	labels map[world.Place]string
	junk   map[junk]bool
	// disguised holds the cells that are not what they look like.
	disguised map[world.Place]world.Fixture
	// ticks counts the server's ticks in play, and serial the creatures met.
	ticks, serial int
	// last is where the hero was, or was stepping to, before its latest new map.
	last     world.Place
	lastPath string
	// played is true once a connection has been welcomed.
	played bool
}

// NewPlayer returns one for the server at host:port. Archetypes may be nil.
func NewPlayer(address string, archetypes *Archetypes) *Player {
	return &Player{
		address: address, archetypes: archetypes, book: newRulebook(), atlas: atlas{arrivals: map[world.Place]world.Place{}},
		progress: progress{bought: world.Bag{}}, labels: map[world.Place]string{}, junk: map[junk]bool{}, disguised: map[world.Place]world.Fixture{},
	}
}

// Conn is a connection to Crossfire that speaks Errant's messages. Receive and Send may be called at the same time.
type Conn struct {
	*Player
	socket net.Conn
	reader *bufio.Reader
	// outbox holds what is to be written, which is done without the lock.
	outbox  []byte
	writing sync.Mutex

	login
	sight
	inventory
	stats stats

	// timed counts the ticks since timing, while the connection is not yet welcomed.
	timing   time.Time
	timed    int
	welcomed bool
	// lost is true from a new map until its path and its cells have come. Asked counts the questions for that path.
	lost          bool
	lostAt, asked int
	path          string
	chart         *chart
	origin        world.Pos
	scene         scene
	drawnAt       int
	tiles         map[tileKey]drawn
	looking       *world.Place
	lookedAt      int

	tracks      []*track
	provoked    map[string]bool
	confusedTil int
	pileAt      map[string]world.Pos

	shop, atTill, leftShop, paid bool
	dying, resuming              bool
	// beforeLever is the gates that were shut when a lever was last pulled on this map.
	beforeLever map[world.Pos]bool

	job                *job
	sent, acknowledged uint16
	// owed is the ticks for which the next frame still waits for an act.
	owed   int
	result *world.Result
	events []world.Event
	hp     int
}

// Dial connects. The context bounds the connecting only.
func (p *Player) Dial(ctx context.Context) (*Conn, error) {
	socket, err := new(net.Dialer).DialContext(ctx, "tcp", p.address)
	if err != nil {
		return nil, err
	}
	return p.over(socket), nil
}

func (p *Player) over(socket net.Conn) *Conn {
	return &Conn{
		Player: p, socket: socket, reader: bufio.NewReaderSize(socket, 1<<16), stats: stats{}, lost: true, resuming: true,
		tiles: map[tileKey]drawn{}, provoked: map[string]bool{}, pileAt: map[string]world.Pos{},
		sight: sight{archetypes: p.archetypes, faces: map[uint16]*face{}, animations: map[uint16]uint16{}, middle: world.Pos{X: viewSide / 2, Y: viewSide / 2}},
	}
}

// Recall takes up what the hero remembers from an earlier run, so that maps and tiles keep their places and names.
// It is called between the first welcome and the first frame.
func (c *Conn) Recall(book *world.Book, cells iter.Seq2[world.Place, world.TileID], you world.You, tick, deaths int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.book.recall(book.Rulebook)
	var into *chart
	for place, id := range cells {
		if into == nil || into.area != place.Area {
			into = c.atlas.chartOf(place.Area)
		}
		if k := &book.Kinds[id]; len(k.Look) > 0 {
			into.cells[place.At] = lookOf(k.Look, k.Part)
		}
	}
	// The things that it remembers have ids that must not come again.
	c.ticks, c.lostAt, c.serial, c.atlas.arrivals[world.Place{}] = tick, tick, tick*8, you.Place()
	if !c.made {
		c.reached, c.died, c.reconnected = slices.Clone(you.Milestones), deaths > 0, tick > 0
		c.reach(created)
	}
}

// Close ends the connection. The server then saves the character.
func (c *Conn) Close() error { return c.socket.Close() }

func (c *Conn) write(packet string) { c.outbox = append(c.outbox, framed(packet)...) }

// locked does some work under the lock, and then writes what that has put in the outbox.
func (c *Conn) locked(work func()) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	c.mu.Lock()
	work()
	out := c.outbox
	c.outbox = nil
	c.mu.Unlock()
	if len(out) == 0 {
		return nil
	}
	_ = c.socket.SetWriteDeadline(time.Now().Add(writeLimit))
	_, err := c.socket.Write(out)
	return err
}

// Send takes a worldparse.Hello, and then world.Acts.
func (c *Conn) Send(msg any) error {
	return c.locked(func() {
		switch msg := msg.(type) {
		case worldparse.Hello:
			c.hello(msg)
		case world.Act:
			c.owed = 0
			if result := c.begin(msg); result != nil && (c.result == nil || msg.Do != world.DoWait) && c.job == nil {
				c.result, result.ID = result, msg.ID
			}
		}
	})
}

// Receive returns the next worldparse.Welcome, world.Frame or worldparse.Farewell. After
// an error that wraps worldparse.ErrBadLine, the connection is still usable.
func (c *Conn) Receive() (msg any, err error) {
	for msg == nil {
		if !c.greeted && c.foreign() {
			return worldparse.Farewell{Code: worldparse.CodeProtocol, Message: "It is not a Crossfire server. Check the port."}, nil
		}
		data, err := readPacket(c.reader)
		if err != nil {
			return nil, err
		}
		packet, err := parse(data)
		if err != nil {
			return nil, err
		}
		if err := c.locked(func() { msg = c.handle(packet) }); err != nil && msg == nil {
			return nil, err
		}
	}
	if err, failed := msg.(error); failed && !errors.As(err, new(worldparse.Farewell)) {
		return nil, err
	}
	return msg, nil
}

// foreign reports whether the server has begun with something other than Crossfire's first word.
func (c *Conn) foreign() bool {
	const size, word = 2, "version"
	head, _ := c.reader.Peek(size + len(word))
	return len(head) > size && !bytes.HasPrefix([]byte(word), head[size:])
}

// handle takes in a packet, and returns what it makes for the hero, an error, or nil.
func (c *Conn) handle(packet any) any {
	switch p := packet.(type) {
	case version:
		c.greeted = true
	case setup, characters, failure:
		if farewell := c.enter(p); farewell != nil {
			return *farewell
		}
	case joined:
		c.playing = true
	case goodbye:
		return worldparse.Farewell{Code: worldparse.CodeShutdown, Message: "The server said goodbye."}
	case faceName:
		c.faces[p.face] = &face{number: p.face, name: world.Line(p.name, 60)}
	case faceImage:
		if f := c.faces[p.face]; f != nil && f.asked {
			c.book.sprite(f.name, p.png)
		}
	case animation:
		c.animations[p.id] = p.first &^ animated
	case newMap:
		c.leave()
	case mapUpdate:
		c.sight.update(p)
	case stats:
		maps.Copy(c.stats, p)
	case text:
		c.hear(p)
	case completed:
		c.acknowledged = p.number
	case ticked:
		return c.tick()
	default:
		c.inventory.update(p)
	}
	return nil
}

// leave begins a new map, whose path has to be asked for.
func (c *Conn) leave() {
	if !c.lost {
		s := c.scene.at(c.last.At.Sub(c.scene.hero))
		c.atTill = s.seen() && s.feature().fixture == world.Till
	}
	c.reset()
	if c.playing {
		c.lost, c.lostAt = true, c.ticks
		c.askPath()
	}
}

func (c *Conn) askPath() {
	c.asked++
	c.command("mapinfo")
}

func (c *Conn) tick() any {
	if !c.playing {
		return nil
	} else if !c.welcomed {
		return c.welcome()
	}
	c.ticks++
	if c.lost && c.ticks-c.lostAt > lostTicks {
		return errors.New("the server did not say which map the hero is on")
	} else if c.lost && (c.asked > 0 || !c.held || c.path == "") {
		return nil
	} else if c.owed > 0 && c.job == nil {
		c.owed--
		return nil
	}
	c.read(&c.scene)
	if c.lost {
		c.locate()
	}
	c.scene.hero = c.place(world.Pos{}).At
	if c.job == nil {
		c.last = c.place(world.Pos{})
	}
	if result := c.advance(); result != nil {
		c.result = result
	}
	if c.chart.path == outdoors && !c.edge && c.ticks%edgeTicks == 0 && c.asked == 0 {
		c.askPath()
	}
	c.nameExits()
	return c.frame()
}

func (c *Conn) welcome() any {
	c.timed++
	if c.timed == 2 {
		c.timing = time.Now() // The first may have waited behind the login.
	}
	if c.timed < 2+timedTicks {
		return nil
	}
	c.welcomed, c.lostAt, c.reconnected, c.played, c.steps = true, c.ticks, c.played, true, 0
	c.reach(created)
	if c.asked == 0 && c.path == "" {
		c.askPath()
	}
	tickMS := max(math.Round(float64(time.Since(c.timing))/float64(time.Millisecond)/timedTicks), 1)
	return worldparse.Welcome{Protocol: worldparse.Version, World: fmt.Sprint("crossfire-", c.address), TickMS: tickMS, Rulebook: baseRules()}
}

func (c *Conn) frame() world.Frame {
	f := world.Frame{N: c.ticks, View: c.view(), Things: slices.Concat(c.creatures(), c.piles()), You: c.you(), Result: c.result}
	c.judge(f.You)
	hp := f.You.Stats[world.HP].Now
	if hp < c.hp {
		c.tell(world.Event{Kind: world.EventHurt, Amount: c.hp - hp, Text: "You were hurt."})
	}
	if c.job != nil {
		f.You.Busy = 1 + c.job.wait
	}
	f.Events, f.Rulebook = c.events, c.book.drain()
	c.events, c.result, c.hp, c.drawnAt, c.owed = nil, nil, hp, c.ticks, actTicks
	return f
}
