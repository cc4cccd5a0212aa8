package worldparse

import (
	"iter"

	"github.com/errant/errant/internal/world"
)

// Conn is a connection to a game, whatever is on its wire. It takes a [Hello] and then world.Acts, and gives a
// [Welcome], world.Frames and perhaps a [Farewell]. After an error that wraps [ErrBadLine] it is still usable.
//
// One goroutine may receive while another sends. Close may be called from anywhere, and unblocks both.
type Conn interface {
	Receive() (any, error)
	Send(msg any) error
	Close() error
}

// Recaller is a Conn that makes up positions and names itself, and so must know those that the hero remembers.
type Recaller interface {
	Recall(book *world.Book, cells iter.Seq2[world.Place, world.TileID], you world.You, tick, deaths int)
}
