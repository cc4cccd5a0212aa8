package packet

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

func TestParse(t *testing.T) {
	for data, want := range map[string]any{
		"version 1023 1029 Crossfire":             Version{},
		"setup bot 1 tick FALSE odd":              Setup{"bot": "1", "tick": "FALSE"},
		"failure accountlogin No such account":    Failure{Command: "accountlogin", Text: "No such account"},
		"accountplayers \x01\x04\x01Ada\x02\x02x": Characters{"Ada"},
		"comc \x01\x02":                           Completed{Number: 0x102},
		"face2 \x00\x07\x00\x00\x00\x00\x00a.111": FaceName{Face: 7, Name: "a.111"},
		"drawextinfo 0 19 5 You died.":            Text{Type: TextVictim, Subtype: VictimDied, Words: "You died."},
		"delinv 0":                                Emptied{Location: Ground},
		"delitem \x00\x00\x00\x05":                ItemsGone{5},
		"music none":                              nil,

		// A title and a skill lie between the two stats.
		"stats \x0e\xff\xfe" + "\x15\x02ab" + "\x8c123456789" + "\x01\x00\x09": Stats{StatArmour: -2, StatHP: 9},

		// A scroll east, and then a cell that is cleared, shaded and drawn.
		"map2 \x40\xf1" + "\x44\xf0" + "\x00" + "\x21\x80" + "\x53\x00\x07" + "\xff": MapUpdate{
			{Op: Scroll, By: world.Pos{X: 1}},
			{Op: Clear, At: world.Pos{X: 2}},
			{Op: Shade, At: world.Pos{X: 2}, Dark: true},
			{Op: Draw, At: world.Pos{X: 2}, Layer: 3, Face: 7},
		},
	} {
		if got, err := Parse([]byte(data)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q is %#v, %v; want %#v", data, got, err, want)
		}
	}
}

func TestABadPacketIsABadLine(t *testing.T) {
	for _, data := range []string{"comc \x01", "map2 \x44\xf0\x53", "drawextinfo 0", "drawextinfo 0 a b", "delinv x", "item2 \x00\x00\x00\x00\x01"} {
		if got, err := Parse([]byte(data)); got != nil || !errors.Is(err, worldparse.ErrBadLine) {
			t.Errorf("%q is %#v, %v", data, got, err)
		}
	}
}

func TestAChangeTouchesOnlyTheFieldsThatItNames(t *testing.T) {
	placed, err := Parse([]byte("item2 \x00\x00\x00\x09" + "\x00\x00\x00\x05" + "\x00\x00\x02\x00" + "\x00\x00\x00\x64" + "\x00\x00\x00\x07" +
		Counted("loaf\x00loaves") + "\x00\x00\x00" + "\x00\x00\x00\x00" + "\x02\x59"))
	want := Item{Location: 9, Tag: 5, Flags: FlagUnpaid, Grams: 100, Face: 7, Name: "loaf", Count: 1, Sort: 601}
	if err != nil || !reflect.DeepEqual(placed, ItemsPlaced{want}) {
		t.Fatalf("got %+v, %v", placed, err)
	}
	changed, err := Parse([]byte("upditem \x82" + "\x00\x00\x00\x05" + "\x00\x00\x00\x00" + "\x00\x00\x00\x03"))
	if err != nil {
		t.Fatal(err)
	}
	got := want
	changed.(ItemChanged).Apply(&got)
	want.Flags, want.Count = 0, 3
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestWhatIsSentCanBeReadBack(t *testing.T) {
	var o Outbox
	o.Command("north")
	o.LookAt(world.Pos{X: -1, Y: 2})
	o.Move(Ground, 5, WholeStack)
	r := bytes.NewReader(o.Drain())
	for _, want := range []string{"ncom \x00\x01\x00\x00\x00\x00north", "lookat -1 2", "move 0 5 0"} {
		if got, err := Read(r); err != nil || string(got) != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	if r.Len() > 0 || o.Drain() != nil {
		t.Error("something is left over")
	}
}

func TestACommandIsPendingUntilItsOwnAcknowledgement(t *testing.T) {
	var o Outbox
	o.Apply(1)
	if o.Pending(o.LastCommand()) {
		t.Error("it waits for a packet that is never acknowledged")
	}
	o.Command("north")
	o.Command("east")
	for number, pending := range []bool{true, true, false} {
		o.Acknowledge(uint16(number))
		if o.Pending(2) != pending {
			t.Errorf("after %d, pending is %v", number, !pending)
		}
	}
}

func TestForeign(t *testing.T) {
	for start, want := range map[string]bool{"\x00\x11version 1023 1029": false, "\x00\x11ver": false, "": false, "HTTP/1.1 400": true} {
		if Foreign(NewReader(strings.NewReader(start))) != want {
			t.Errorf("%q: want %v", start, want)
		}
	}
}
