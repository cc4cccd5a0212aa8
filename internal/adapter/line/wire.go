package line

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/coder/websocket"

	"github.com/errant/errant/internal/worldparse"
)

// Wire carries the line protocol over one connection. One goroutine may
// receive while another sends. Close may be called from anywhere, and
// unblocks both; neither has a deadline of its own.
type Wire struct {
	lines *bufio.Reader
	long  []byte // a line that outgrew the reader's buffer
	skip  bool   // the rest of an overlong line is still to come
	write func(line []byte) error
	close func() error
}

// NewTCP speaks the protocol over a byte stream.
func NewTCP(conn net.Conn) *Wire {
	return &Wire{
		lines: bufio.NewReaderSize(conn, 8<<10),
		write: func(line []byte) error {
			_, err := conn.Write(append(line, '\n'))
			return err
		},
		close: conn.Close,
	}
}

// NewWebSocket speaks the protocol with one line in each text message.
func NewWebSocket(conn *websocket.Conn) *Wire {
	conn.SetReadLimit(-1) // Receive bounds each line, and can skip a long one.
	return &Wire{
		lines: bufio.NewReaderSize(&messageStream{conn: conn}, 8<<10),
		write: func(line []byte) error { return conn.Write(context.Background(), websocket.MessageText, line) },
		close: conn.CloseNow,
	}
}

// Receive returns the next message, as [worldparse.Decode] does. After an error that
// wraps ErrBadLine it may be called again.
func (w *Wire) Receive() (any, error) {
	line, err := w.ReceiveLine()
	if err != nil {
		return nil, err
	}
	return worldparse.Decode(line)
}

// ReceiveLine is Receive without the decoding. Its bytes are valid until the next call.
func (w *Wire) ReceiveLine() ([]byte, error) {
	for {
		line, err := w.line()
		line = bytes.TrimSpace(line)
		if err != nil || len(line) > 0 {
			return line, err
		}
	}
}

// line returns bytes that are valid until the next call. A last line with no
// newline was cut, and is dropped.
func (w *Wire) line() ([]byte, error) {
	w.long = w.long[:0]
	for {
		part, err := w.lines.ReadSlice('\n')
		whole := err == nil
		if !whole && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
		if w.skip {
			w.skip = !whole
			continue
		}
		if whole && len(w.long) == 0 {
			return part, nil
		}
		w.long = append(w.long, part...)
		if len(w.long) > worldparse.MaxLine+len("\r\n") || len(bytes.TrimRight(w.long, "\r\n")) > worldparse.MaxLine {
			w.long, w.skip = nil, !whole
			return nil, fmt.Errorf("%w: it is longer than %d bytes", worldparse.ErrBadLine, worldparse.MaxLine)
		}
		if whole {
			return w.long, nil
		}
	}
}

// Send writes one message, as [Encode] does.
func (w *Wire) Send(msg any) error {
	line, err := worldparse.Encode(msg)
	if err != nil {
		return err
	}
	return w.write(line)
}

// Close drops the connection at once.
func (w *Wire) Close() error { return w.close() }

// Drain reads and drops what the peer still sends, until it closes or the timeout
// runs out. Closing a socket with unread bytes resets it, and a reset can
// overtake the last message written.
func (w *Wire) Drain(timeout time.Duration) {
	timer := time.AfterFunc(timeout, func() { _ = w.close() })
	defer timer.Stop()
	_, _ = io.Copy(io.Discard, w.lines)
}

// messageStream reads WebSocket messages as one stream, with a newline after each.
type messageStream struct {
	conn    *websocket.Conn
	message io.Reader
}

func (s *messageStream) Read(p []byte) (int, error) {
	if s.message == nil {
		_, r, err := s.conn.Reader(context.Background())
		if err != nil {
			return 0, err
		}
		s.message = io.MultiReader(r, bytes.NewReader([]byte{'\n'}))
	}
	n, err := s.message.Read(p)
	if err == io.EOF { // A wrapped EOF is a cut connection, not the end of a message.
		s.message, err = nil, nil
	}
	return n, err
}
