// Package worldparse joins a game that is written in Go to a hero.
//
// A game in the same program implements [Conn], and is given to package client. A game that is a server
// reads and writes the lines of the protocol with [Decode] and [Encode]. The project's docs/protocol.md describes those.
package worldparse

import (
	"encoding/json"
	"fmt"

	inner "github.com/errant/errant/internal/world"
	wire "github.com/errant/errant/internal/worldparse"
	"github.com/errant/errant/world"
)

// Conn is one hero's connection to a game. An error from Join, Receive or Send ends it, and the hero then makes another, unless that is a final [Farewell].
//
// Join is called first, and once. After that one goroutine calls Receive while another calls Send.
// What Join or Receive returns is copied before the next call of Receive, and one that is past the protocol's limits ends the run.
// A Join that takes 10 seconds ends the connection, and so does a long silence from a game that is not in lockstep.
type Conn interface {
	// Join lets the hero in.
	Join(Hello) (Welcome, error)
	// Receive waits for the next tick. In lockstep, the first comes unasked and each of the others after an act.
	Receive() (world.Frame, error)
	// Send takes the act for the latest frame. It should not wait for the tick.
	Send(world.Act) error
	// Close makes any call that is waiting return. It may be called from any goroutine, and more than once.
	Close() error
}

// Hello is a hero's first message.
type Hello struct {
	Name string `json:"name"`
	// Token is the one that the game last gave this hero, if any. Password is the one that its owner has set.
	Token    string `json:"token,omitempty"`
	Password string `json:"password,omitempty"`
}

// Welcome is a game's answer to Hello.
type Welcome struct {
	// World names this world. The hero keeps its memories by that name, so a new map needs a new one.
	World string `json:"world"`
	// Token is any secret by which the game will know the hero again, or is empty.
	Token string `json:"token"`
	// TickMS is the milliseconds between ticks. Zero is lockstep, in which the game waits for each act.
	TickMS   float64        `json:"tick_ms"`
	Rulebook world.Rulebook `json:"rules"`
}

// Farewell is a game's last word to a hero. The codes "protocol", "name_taken", "bad_token", "denied", "replaced" and "bad_line"
// are final, and end the hero's run. After any other it tries again.
type Farewell struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Error gives the code and the message.
func (f Farewell) Error() string { return wire.Farewell(f).Error() }

// Encode writes a Hello, Welcome, Farewell, world.Frame or world.Act as one line of the protocol, without its newline.
func Encode(msg any) ([]byte, error) {
	switch msg.(type) {
	case Hello:
		return encode(msg, wire.Hello{Protocol: wire.Version})
	case Welcome:
		return encode(msg, wire.Welcome{Protocol: wire.Version})
	case Farewell:
		return encode(msg, wire.Farewell{})
	case world.Frame:
		return encode(msg, inner.Frame{})
	case world.Act:
		return encode(msg, inner.Act{})
	}
	return nil, fmt.Errorf("worldparse: the protocol has no message for %T", msg)
}

// Decode reads one line as a Hello, Welcome, Farewell, world.Frame or world.Act. It leaves out the fields that those lack.
// A message of any other type is nil, with no error, and is to be ignored.
func Decode(line []byte) (msg any, err error) {
	msg, err = wire.Decode(line)
	if err != nil {
		return nil, err
	}
	switch msg.(type) {
	case wire.Hello:
		return convert(msg, Hello{})
	case wire.Welcome:
		return convert(msg, Welcome{})
	case wire.Farewell:
		return convert(msg, Farewell{})
	case inner.Frame:
		return convert(msg, world.Frame{})
	case inner.Act:
		return convert(msg, world.Act{})
	}
	return nil, nil
}

func encode[T any](msg any, blank T) ([]byte, error) {
	full, err := convert(msg, blank)
	if err != nil {
		return nil, err
	}
	return wire.Encode(full)
}

// convert sets the fields of a message that have the same names in JSON as those of another.
func convert[T any](from any, to T) (T, error) {
	text, err := json.Marshal(from)
	if err == nil {
		err = json.Unmarshal(text, &to)
	}
	return to, err
}
