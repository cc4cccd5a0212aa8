// Package telnet is the client's end of a telnet connection, with the options that MUDs use.
//
// A [Conn] answers negotiations by itself, inflates a compressed stream, and hands on what is left as [Message]s.
package telnet

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"sync"
)

// The commands, each of which follows iac.
const (
	eor, se, ga, sb           = 239, 240, 249, 250
	will, wont, do, dont, iac = 251, 252, 253, 254, 255
)

const (
	// MaxSubnegotiation is the most bytes in one.
	MaxSubnegotiation = 256 << 10
	// InflationGrace is how many bytes any compressed stream may inflate to.
	InflationGrace = 1 << 20
	// MaxInflation is how many more it may for each byte that it has taken on the wire.
	MaxInflation = 100

	textChunk = 4096
)

// ErrLimit is wrapped by the error for a stream that is past one of the limits.
var ErrLimit = errors.New("past the limit")

// Message is a [Text], a [Mark], an [Echo], a [GMCP] or [Variables].
type Message any

// Text is some of the game's output, in its own character set. It may begin and end anywhere.
type Text []byte

// Mark says that the server has finished a prompt or a message.
type Mark struct{}

// Echo is true while the server hides what is typed, as it does for a password.
type Echo bool

// Conn is one connection. One goroutine may read while others write.
type Conn struct {
	wire *bufio.Reader
	// in is the wire, or the stream that is being inflated from it.
	in       *bufio.Reader
	inflater inflater
	options  options

	mu  sync.Mutex
	out io.Writer
}

// New returns a Conn that has read nothing yet. UTF8 is what the server is told of the character set.
func New(rw io.ReadWriter, utf8 bool) *Conn {
	wire := bufio.NewReader(rw)
	return &Conn{wire: wire, in: wire, inflater: inflater{wire: counter{Reader: wire}}, out: rw, options: options{utf8: utf8}}
}

// WriteLine sends a command, which must hold no line break.
func (c *Conn) WriteLine(line []byte) error { return c.write(append(escape(line), '\r', '\n')) }

func (c *Conn) write(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	_, err := c.out.Write(data)
	return err
}

func escape(data []byte) []byte { return bytes.ReplaceAll(data, []byte{iac}, []byte{iac, iac}) }

// Read returns the next message.
func (c *Conn) Read() (Message, error) {
	for {
		first, err := c.readByte()
		if err != nil {
			return nil, err
		}
		if first != iac {
			return c.text(first), nil
		}
		if msg, err := c.command(); msg != nil || err != nil {
			return msg, err
		}
	}
}

// readByte goes back to the wire when a compressed stream ends, as it does before a server restarts.
func (c *Conn) readByte() (byte, error) {
	b, err := c.in.ReadByte()
	if errors.Is(err, io.EOF) && c.in != c.wire {
		c.in = c.wire
		return c.in.ReadByte()
	}
	return b, err
}

// text takes as much as has already come, up to the next command.
func (c *Conn) text(first byte) Text {
	rest, _ := c.in.Peek(min(c.in.Buffered(), textChunk))
	rest, _, _ = bytes.Cut(rest, []byte{iac})
	text := append(Text{first}, rest...)
	_, _ = c.in.Discard(len(rest)) // They are in the buffer.
	return text
}

// command reads what follows an iac. The message is nil if there is nothing to hand on.
func (c *Conn) command() (Message, error) {
	verb, err := c.readByte()
	switch {
	case err != nil:
		return nil, err
	case verb == iac:
		return Text{iac}, nil
	case verb == ga, verb == eor:
		return Mark{}, nil
	case verb < sb:
		return nil, nil
	}
	option, err := c.readByte()
	if err != nil {
		return nil, err
	}
	if verb != sb {
		reply, msg := c.options.negotiate(verb, option)
		c.answer(reply)
		return msg, nil
	}
	body, err := c.subnegotiation()
	if err != nil {
		return nil, err
	}
	if option == optCompress && c.options.his[optCompress] && c.in == c.wire {
		c.inflater.stream = nil
		c.in = bufio.NewReader(&c.inflater)
		return nil, nil
	}
	reply, msg := c.options.subnegotiate(option, body)
	c.answer(reply)
	return msg, nil
}

// answer sends a reply of the protocol's own. If that fails, the server's last words are still to be read, and the reading then fails too.
func (c *Conn) answer(reply []byte) { _ = c.write(reply) }

func (c *Conn) subnegotiation() (body []byte, err error) {
	for escaped, n := false, 0; n <= MaxSubnegotiation; n++ {
		b, err := c.readByte()
		switch {
		case err != nil:
			return nil, err
		case escaped && b == se:
			return body, nil
		case b == iac && !escaped:
			escaped = true
		default:
			body, escaped = append(body, b), false
		}
	}
	return nil, fmt.Errorf("a telnet subnegotiation is %w of %d bytes", ErrLimit, MaxSubnegotiation)
}

// inflater reads zlib streams, for as long as all of them together stay within the limit.
type inflater struct {
	wire     counter
	stream   io.Reader
	inflated int64
}

func (z *inflater) Read(p []byte) (n int, err error) {
	if z.stream == nil {
		stream, err := zlib.NewReader(&z.wire)
		if err != nil {
			return 0, err
		}
		z.stream = stream
	}
	n, err = z.stream.Read(p)
	z.inflated += int64(n)
	if z.inflated > InflationGrace+MaxInflation*z.wire.n {
		return 0, fmt.Errorf("the compressed stream is %w of %d times its size", ErrLimit, MaxInflation)
	}
	return n, err
}

// counter counts the bytes read. Being an io.ByteReader keeps zlib from reading past the end of its stream.
type counter struct {
	*bufio.Reader
	n int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.n += int64(n)
	return n, err
}

func (c *counter) ReadByte() (byte, error) {
	c.n++
	return c.Reader.ReadByte()
}
