package crossfire

import (
	"context"
	"io"
	"iter"
	"net"
	"sync"

	"github.com/errant/errant/internal/adapter/crossfire/archetype"
	"github.com/errant/errant/internal/adapter/crossfire/atlas"
	"github.com/errant/errant/internal/world"
)

// Archetypes is the game's table of what each picture is. A nil one knows nothing.
type Archetypes = archetype.Table

// ReadArchetypes reads the file of that name that a server installs.
func ReadArchetypes(r io.Reader) (*Archetypes, error) { return archetype.Read(r) }

// Player is one hero on one server. It has one connection at a time.
type Player struct {
	address    string
	archetypes *Archetypes

	// mu guards the rest, and the parts of its Conn.
	mu          sync.Mutex
	clock       clock
	creatureIDs idSource
	book        *rulebook
	atlas       *atlas.Atlas
	trail       trail
	notes       *mapNotes
	junk        junkSet
	stashes     stashSet
	progress    progress
}

// NewPlayer returns one for the server at host:port. Archetypes may be nil.
func NewPlayer(address string, archetypes *Archetypes) *Player {
	return &Player{
		address:    address,
		archetypes: archetypes,
		book:       newRulebook(),
		atlas:      atlas.New(),
		notes:      newMapNotes(),
		junk:       junkSet{},
		stashes:    stashSet{},
		progress:   progress{bought: world.Bag{}},
	}
}

// Dial connects. The context bounds the connecting only.
func (p *Player) Dial(ctx context.Context) (*Conn, error) {
	socket, err := new(net.Dialer).DialContext(ctx, "tcp", p.address)
	if err != nil {
		return nil, err
	}
	return newConn(p, socket), nil
}

// recall takes up the tiles, the maps and the time of an earlier run.
func (p *Player) recall(book *world.Book, cells iter.Seq2[world.Place, world.TileID], stood world.Place, tick int) {
	p.book.recall(book.Rulebook)
	p.atlas.Recall(book, cells, stood)
	p.clock.set(tick)
	p.creatureIDs.skip(tick)
}
