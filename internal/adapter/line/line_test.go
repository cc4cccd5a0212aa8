package line

import (
	"errors"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/worldparse"
)

func TestAWireSkipsWhatItCannotRead(t *testing.T) {
	near, far := net.Pipe()
	act := `{"type":"act","id":1,"do":"wait"}`
	go func() {
		longest := act + strings.Repeat(" ", worldparse.MaxLine-len(act))
		_, _ = io.WriteString(far, "\r\n\n"+act+"\r\nrubbish\n"+strings.Repeat("x", 3*worldparse.MaxLine)+"\n"+longest+"\r\n"+longest+" \n"+act+"\n"+act)
		_ = far.Close()
	}()
	wire := NewTCP(near)
	var got []string
	for {
		_, err := wire.Receive()
		if errors.Is(err, io.EOF) {
			break
		}
		got = append(got, map[bool]string{false: "act", true: "bad"}[errors.Is(err, worldparse.ErrBadLine)])
	}
	if diff := cmp.Diff([]string{"act", "bad", "bad", "act", "bad", "act"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]string{
		"TCP://Example.org:7170":          "tcp://Example.org:7170 example.org",
		"[::1]:9":                         "tcp://[::1]:9 localhost",
		"wss://ada:secret@x.org/play?k=1": "wss://x.org/play x.org",
		"http://x.org":                    "does not speak",
		"tcp://x.org":                     "needs a port",
		"ws://x.org:99999":                "needs a port",
		"tcp://:1":                        "has no host",
	} {
		var got string
		if a, err := ParseAddress(text); err != nil {
			got = err.Error()
		} else {
			got = a.String() + " " + a.Host()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
