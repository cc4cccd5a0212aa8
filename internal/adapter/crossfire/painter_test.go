package crossfire

import (
	"fmt"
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
	s := inPlay(t, picture(0, 0, ".>>"))
	if looks := s.answerLooks(map[string]string{"1 0": "cellar stairs"}); looks != "1 0" {
		t.Errorf("it first looked at %q", looks)
	}
	for _, want := range []string{"2 0", ""} {
		s.tick()
		if looks := s.answerLooks(nil); looks != want {
			t.Errorf("it looked at %q, want %q", looks, want)
		}
	}
	if got := s.player.notes.label(s.locator.place(world.Pos{X: 1})); got != "cellar stairs" {
		t.Errorf("the first is called %q", got)
	}
}
