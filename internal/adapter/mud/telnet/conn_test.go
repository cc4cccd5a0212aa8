package telnet

import (
	"bytes"
	"compress/zlib"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
)

// readAll joins neighbouring texts, and returns what the client has said too.
func readAll(r io.Reader) (all []Message, said string, err error) {
	var out bytes.Buffer
	c := New(struct {
		io.Reader
		io.Writer
	}{r, &out}, true)
	for {
		msg, err := c.Read()
		if err != nil {
			return all, out.String(), err
		}
		if text, isText := msg.(Text); isText && len(all) > 0 {
			if before, joins := all[len(all)-1].(Text); joins {
				all[len(all)-1] = append(before, text...)
				continue
			}
		}
		all = append(all, msg)
	}
}

func deflated(text string) string {
	var out strings.Builder
	z := zlib.NewWriter(&out)
	_, _ = io.WriteString(z, text)
	_ = z.Close()
	return "\xff\xfb\x56\xff\xfa\x56\xff\xf0" + out.String()
}

var streams = map[string]struct {
	wire string
	want []Message
	said string
}{
	"marks and an escaped byte": {"a\xff\xffb> \xff\xf9c\xff\xf1d\xff\xef", []Message{Text("a\xffb> "), Mark{}, Text("cd"), Mark{}}, ""},
	"a password":                {"\xff\xfb\x01\xff\xfb\x01?\xff\xfc\x01", []Message{Echo(true), Text("?"), Echo(false)}, "\xff\xfd\x01\xff\xfe\x01"},
	"a refusal is said once":    {"\xff\xfb\x5b\xff\xfb\x5b\xff\xfd\x27\xff\xfd\x27\xff\xfe\x27", nil, "\xff\xfe\x5b\xff\xfc\x27"},
	"the terminal's type":       {"\xff\xfd\x18\xff\xfa\x18\x01\xff\xf0", nil, "\xff\xfb\x18\xff\xfa\x18\x00ERRANT\xff\xf0"},
	"compression that ends":     {deflated("in\xff\xf9") + "out", []Message{Text("in"), Mark{}, Text("out")}, "\xff\xfd\x56"},
	"compression not offered":   {"\xff\xfa\x56\xff\xf0plain", []Message{Text("plain")}, ""},
	"GMCP": {
		"\xff\xfb\xc9\xff\xfa\xc9Room.Info {\"num\": 3}\xff\xf0", []Message{GMCP{"room.info", []byte(`{"num": 3}`)}}, "\xff\xfd\xc9" + string(opening(optGMCP)),
	},
	"MSDP with a table": {
		"\xff\xfb\x45\xff\xfa\x45\x01ROOM\x02\x03\x01VNUM\x0212\x04\x01health\x027\xff\xf0", []Message{Variables{"ROOM.VNUM": "12", "HEALTH": "7"}},
		"\xff\xfd\x45" + string(opening(optMSDP)),
	},
	"MSSP": {"\xff\xfb\x46\xff\xfa\x46\x01NAME\x02Dusk\x02Dawn\xff\xf0", []Message{Variables{"NAME": "Dusk"}}, "\xff\xfd\x46"},
}

func TestStreamsAreReadHoweverTheyAreCut(t *testing.T) {
	for name, c := range streams {
		for _, r := range []io.Reader{strings.NewReader(c.wire), iotest.OneByteReader(strings.NewReader(c.wire))} {
			if got, said, err := readAll(r); !reflect.DeepEqual(got, c.want) || said != c.said || !errors.Is(err, io.EOF) {
				t.Errorf("%s gives %q and %v, and the client says %q", name, got, err, said)
			}
		}
	}
}

func TestAStreamPastALimitIsRefusedBeforeItsEnd(t *testing.T) {
	for name, wire := range map[string]string{
		"subnegotiation":    "\xff\xfa\xc9" + strings.Repeat("a", 4*MaxSubnegotiation),
		"compressed stream": strings.Repeat(deflated(strings.Repeat("a", InflationGrace/2)), 64),
		"compressed":        deflated(strings.Repeat("a", 32*InflationGrace)),
	} {
		r := strings.NewReader(wire)
		if _, _, err := readAll(r); !errors.Is(err, ErrLimit) || !strings.Contains(err.Error(), name) || r.Len() < len(wire)/2 {
			t.Errorf("%s gives %v, with %d of %d bytes unread", name, err, r.Len(), len(wire))
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range streams {
		f.Add([]byte(c.wire))
	}
	f.Fuzz(func(t *testing.T, wire []byte) {
		whole, said, err := readAll(bytes.NewReader(wire))
		cut, saidThen, _ := readAll(iotest.OneByteReader(bytes.NewReader(wire)))
		if errors.Is(err, io.EOF) && (!reflect.DeepEqual(whole, cut) || said != saidThen) {
			t.Errorf("whole it gives %q, and by the byte %q", whole, cut)
		}
	})
}
