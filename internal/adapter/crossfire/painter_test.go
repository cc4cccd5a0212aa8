package crossfire

import (
	"fmt"
	"strings"
	"testing"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

func TestATileTakesItsLabelAndItsDisguiseFromTheNotes(t *testing.T) {
	book, notes, l := newRulebook(), newMapNotes(), locatedOn("/house")
	p := newPainter(sceneOf(t, ".>##"), l, notes, book, &spriteLoader{out: &packet.Outbox{}, book: book})
	notes.setLabel(l.place(world.Pos{X: 1}), "cellar stairs")
	notes.unmask(l.place(world.Pos{X: 2}), world.Door)

	view := p.view()
	tiles := map[rune]string{}
	for _, tile := range book.drain().Tiles {
		tiles[[]rune(tile.Glyph)[0]] = fmt.Sprint(tile.Label, "/", tile.Fixture, "/", tile.Walk)
	}
	row := []rune(view.Rows[-view.Origin.Y])[-view.Origin.X:]
	for x, want := range []string{"grass//true", "cellar stairs/exit/true", "wall/door/true", "wall//false"} {
		if tiles[row[x]] != want {
			t.Errorf("cell %d is %q, want %q", x, tiles[row[x]], want)
		}
	}
	p.view()
	if book.drain() != nil || l.chart().Len() != 4 {
		t.Errorf("tiles were sent again, or %d cells are charted", l.chart().Len())
	}
}

func TestExitsAreLookedAtOneAtATimeAndOnce(t *testing.T) {
	e := &exitNamer{out: &packet.Outbox{}, clock: &clock{}, scene: sceneOf(t, ".>>"), locator: locatedOn("/house"), notes: newMapNotes()}
	looks := func(want string) {
		t.Helper()
		e.lookAround()
		if sent := string(e.out.Drain()); !strings.HasSuffix(sent, want) || want == "" && sent != "" {
			t.Errorf("it sent %q, want %q", sent, want)
		}
	}
	looks("lookat 1 0")
	looks("")
	e.hear("- cellar stairs.")
	looks("lookat 2 0")
	e.clock.set(lookTicks)
	looks("")
	if got := e.notes.label(e.locator.place(world.Pos{X: 1})); got != "cellar stairs" {
		t.Errorf("the first is called %q", got)
	}
}
