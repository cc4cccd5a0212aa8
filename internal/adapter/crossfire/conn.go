package crossfire

import (
	"bufio"
	"iter"
	"net"
	"sync"
	"time"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

const writeTimeout = 10 * time.Second

// Conn is a connection to Crossfire that speaks Errant's messages. Receive and Send may be called at the same time.
type Conn struct {
	player *Player
	socket net.Conn
	reader *bufio.Reader
	// greeted is true once the server has shown that it is Crossfire. Only Receive uses it.
	greeted bool
	// writing keeps writes in order, since they are made without the player's lock.
	writing sync.Mutex

	out      *packet.Outbox
	login    *login
	inquirer *inquirer
	timer    tickTimer

	// What the server has sent.
	faces     *sight.Faces
	grid      *sight.Grid
	scene     *sight.Scene
	sprites   *spriteLoader
	inventory *inventory
	character *character

	// What is inferred from that.
	locator    *locator
	painter    *painter
	exits      *exitNamer
	tracker    *tracker
	people     *peopleNamer
	hostility  *hostility
	bestiary   *bestiary
	shop       *shop
	piles      *piles
	milestones *milestones
	gates      *gateWatcher
	events     *eventLog

	talker *talker
	pacer  *pacer
	runner *runner
}

// newConn joins the parts of a connection to each other, and to those that the player keeps.
func newConn(p *Player, socket net.Conn) *Conn {
	c := &Conn{
		player: p,
		socket: socket,
		reader: packet.NewReader(socket),
		out:    &packet.Outbox{},
		faces:  sight.NewFaces(p.archetypes),
		grid:   &sight.Grid{},
		scene:  &sight.Scene{},
		shop:   &shop{},
		events: &eventLog{},
	}
	c.login = &login{out: c.out}
	c.inquirer = &inquirer{out: c.out, strides: func() []*action { return c.runner.strides() }}
	c.sprites = &spriteLoader{out: c.out, faces: c.faces, book: p.book}
	c.inventory = &inventory{faces: c.faces}
	c.character = newCharacter(c.scene, c.inventory, p.book, c.sprites)

	c.locator = newLocator(c.out, &p.clock, c.grid, p.atlas, &p.trail)
	c.painter = newPainter(c.scene, c.locator, p.notes, p.book, c.sprites)
	c.exits = &exitNamer{inquirer: c.inquirer, scene: c.scene, locator: c.locator, notes: p.notes}
	c.tracker = &tracker{clock: &p.clock, ids: &p.creatureIDs}
	c.people = &peopleNamer{clock: &p.clock, scene: c.scene, locator: c.locator, tracker: c.tracker, inquirer: c.inquirer, login: c.login}
	c.hostility = newHostility(&p.clock, c.tracker, c.locator)
	c.bestiary = &bestiary{tracker: c.tracker, hostility: c.hostility, character: c.character, book: p.book, sprites: c.sprites}
	c.piles = &piles{
		scene: c.scene, locator: c.locator, inventory: c.inventory, character: c.character,
		shop: c.shop, book: p.book, sprites: c.sprites, junk: p.junk, stashes: p.stashes,
	}
	c.milestones = newMilestones(&p.progress)
	c.gates = &gateWatcher{scene: c.scene, locator: c.locator, milestones: c.milestones}

	c.talker = &talker{out: c.out, clock: &p.clock, login: c.login, tracker: c.tracker, milestones: c.milestones, events: c.events}
	walk := &walker{
		out: c.out, scene: c.scene, locator: c.locator, painter: c.painter, notes: p.notes,
		hostility: c.hostility, inventory: c.inventory, milestones: c.milestones,
	}
	fight := &fighter{
		out: c.out, scene: c.scene, locator: c.locator, inquirer: c.inquirer, tracker: c.tracker,
		hostility: c.hostility, bestiary: c.bestiary, milestones: c.milestones, events: c.events,
	}
	work := &applier{out: c.out, scene: c.scene, locator: c.locator, inventory: c.inventory, gates: c.gates}
	carry := &carrier{
		out: c.out, locator: c.locator, walker: walk, inventory: c.inventory,
		character: c.character, piles: c.piles, shop: c.shop, milestones: c.milestones,
	}
	dress := &equipper{out: c.out, inventory: c.inventory}
	c.pacer = &pacer{out: c.out, speed: c.character.speed}
	guard := &strideGuard{scene: c.scene, locator: c.locator, notes: p.notes, tracker: c.tracker, hostility: c.hostility, inventory: c.inventory}
	c.runner = &runner{out: c.out, locator: c.locator, window: c.pacer.window, mayFollow: guard.mayFollow, starters: map[world.Do]starter{
		world.DoMove:   walk.move,
		world.DoAttack: fight.attack,
		world.DoTalk:   c.talker.talk,
		world.DoApply:  work.apply,
		world.DoTake:   carry.fetch,
		world.DoBuy:    carry.fetch,
		world.DoUse:    carry.eat,
		world.DoDrop:   carry.drop,
		world.DoSell:   carry.sell,
		world.DoEquip:  dress.equip,
	}}
	return c
}

// Recall takes up what the hero remembers from an earlier run, so that maps and tiles keep their places and names.
// It is called between the first welcome and the first frame.
func (c *Conn) Recall(book *world.Book, cells iter.Seq2[world.Place, world.TileID], you world.You, tick, deaths int) {
	c.player.mu.Lock()
	defer c.player.mu.Unlock()
	c.player.recall(book, cells, you.Place(), tick)
	c.locator.extendDeadline()
	if !c.login.madeCharacter() {
		c.milestones.recall(you.Milestones, tick, deaths)
	}
}

// Close ends the connection. The server then saves the character.
func (c *Conn) Close() error { return c.socket.Close() }

// Send takes a worldparse.Hello, and then world.Acts.
func (c *Conn) Send(msg any) error {
	return c.update(func() {
		switch msg := msg.(type) {
		case worldparse.Hello:
			c.login.start(msg)
		case world.Act:
			c.talker.speak(msg)
			c.runner.submit(msg)
		}
	})
}

// Receive returns the next worldparse.Welcome, world.Frame or worldparse.Farewell. After
// an error that wraps worldparse.ErrBadLine, the connection is still usable.
func (c *Conn) Receive() (any, error) {
	for {
		if !c.greeted && packet.Foreign(c.reader) {
			return worldparse.Farewell{Code: worldparse.CodeProtocol, Message: "It is not a Crossfire server. Check the port."}, nil
		}
		data, err := packet.Read(c.reader)
		if err != nil {
			return nil, err
		}
		p, err := packet.Parse(data)
		if err != nil {
			return nil, err
		}
		if _, greeting := p.(packet.Version); greeting {
			c.greeted = true
		}
		var msg any
		writeErr := c.update(func() { msg, err = c.handle(p) })
		// What the packet has made matters more than a failed write, which the next read or write finds again.
		if msg != nil || err != nil {
			return msg, err
		}
		if writeErr != nil {
			return nil, writeErr
		}
	}
}

// update changes the parts under the player's lock, and then writes what they have put in the outbox.
func (c *Conn) update(change func()) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	c.player.mu.Lock()
	change()
	data := c.out.Drain()
	c.player.mu.Unlock()
	if len(data) == 0 {
		return nil
	}
	_ = c.socket.SetWriteDeadline(time.Now().Add(writeTimeout))
	_, err := c.socket.Write(data)
	return err
}
