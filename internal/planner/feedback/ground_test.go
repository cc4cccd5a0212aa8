package feedback

import (
	"fmt"
	"strings"
	"testing"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// stride is one frame on a road: the move that it reports, where the hero then is, and any wound.
type stride struct {
	dir   world.Dir
	x     int
	wound int
	from  string
}

// believed plays some frames to a hero that starts at the west end of a road with one cell of moss, at 3,0.
func believed(strides ...stride) string {
	m, watch := memory.Restore(memory.Snapshot{}), new(groundWatch)
	rules := &world.Rulebook{Tiles: map[string]world.Tile{"road": {Glyph: ".", Walk: true}, "moss": {Glyph: "m", Walk: true}}}
	for n, s := range append([]stride{{}}, strides...) {
		f := world.Frame{
			N: n, Rulebook: rules, View: world.View{Rows: []string{"...m......"}}, Result: &world.Result{OK: true},
			You: world.You{At: world.Pos{X: s.x}, Stats: map[string]world.Stat{world.HP: {Now: 20, Most: 20}}},
		}
		if s.wound > 0 {
			f.Events = []world.Event{{Kind: world.EventHurt, Amount: s.wound, From: s.from}}
		}
		act := world.Act{Do: world.DoWait}
		if s.dir != "" {
			act = world.Act{Do: world.DoMove, Dir: s.dir}
		}
		m.Observe(f)
		watch.observe(m, act)
	}
	var beliefs []string
	for _, t := range m.Traps {
		beliefs = append(beliefs, fmt.Sprint(t.At.X, " ", t.Words()))
	}
	return strings.Join(beliefs, "; ")
}

func TestWhatIsPutDownToTheGround(t *testing.T) {
	east := func(x, wound int) stride { return stride{dir: world.East, x: x, wound: wound} }
	west := func(x int) stride { return stride{dir: world.West, x: x} }
	shot := stride{world.East, 2, 9, "c7"}
	for name, c := range map[string]struct {
		strides []stride
		want    string
	}{
		"a scratch on new ground":             {[]stride{east(1, 0), east(2, 0), east(3, 1)}, "3 hurts for 1"},
		"one that comes a tick late":          {[]stride{east(1, 0), east(2, 0), east(3, 0), east(4, 5)}, "3 hurts for 5"},
		"one that comes again while it stays": {[]stride{east(1, 0), east(2, 0), east(3, 2), {x: 3, wound: 2}}, "3 hurts for 2 a tick"},
		"a pad that acts a tick late":         {[]stride{east(1, 0), east(2, 0), east(3, 0), east(9, 0)}, "3 carries the hero to 9,0"},
		"poison on known ground":              {[]stride{east(1, 0), east(2, 1), {x: 2, wound: 1}, {x: 2, wound: 1}}, ""},
		"the same scratch twice":              {[]stride{east(1, 0), east(2, 1), west(1), east(2, 1)}, "2 hurts for 1"},
		"twice, but not in a row":             {[]stride{east(1, 0), east(2, 1), west(1), east(2, 0), west(1), east(2, 1)}, ""},
		"a blow from out of sight":            {[]stride{east(1, 0), shot}, ""},
		"being summoned while it stands":      {[]stride{east(1, 0), {x: 1}, {x: 9}}, ""},
	} {
		if got := believed(c.strides...); got != c.want {
			t.Errorf("%s: it believes %q, want %q", name, got, c.want)
		}
	}
}
