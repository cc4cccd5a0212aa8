package world

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWay(t *testing.T) {
	for offset, want := range map[Pos]string{
		{0, 0}: "here", {0, -3}: "north", {9, 2}: "east", {5, 4}: "south-east", {-2, -3}: "north-west", {-1, 9}: "south",
	} {
		if got := offset.Way(); got != want {
			t.Errorf("%v lies %s, want %s", offset, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	w := Wrap{10, 5}
	if got := w.Neighbour(Pos{0, 0}, West); got != (Pos{9, 0}) {
		t.Errorf("west of the edge is %v", got)
	}
	if got := w.Delta(Pos{9, 4}, Pos{1, 0}); got != (Pos{2, 1}) {
		t.Errorf("the short way is %v", got)
	}
	if got := (Wrap{}).Dist(Pos{-9, 4}, Pos{1, 0}); got != 14 {
		t.Errorf("the plane's distance is %d", got)
	}
}

func TestChokes(t *testing.T) {
	for _, c := range []struct {
		around [3]string
		want   bool
	}{
		{[3]string{"...", "...", "..."}, false},
		{[3]string{"###", "...", "..."}, false},
		{[3]string{"###", "#..", "###"}, false},
		{[3]string{"###", "...", "###"}, true},
		{[3]string{"#.#", "#..", "###"}, true},
	} {
		if got := (Wrap{}).Chokes(Pos{1, 1}, func(p Pos) bool { return c.around[p.Y][p.X] == '.' }); got != c.want {
			t.Errorf("%q chokes: %v", c.around, got)
		}
	}
}

func TestTilesKeepTheirIDsAsTheRulebookGrows(t *testing.T) {
	rulebook := Rulebook{Tiles: map[string]Tile{"moss": {Glyph: "m", Walk: true}}, Milestones: []Milestone{{ID: "a"}, {ID: "b"}}}
	book := NewBook(rulebook, nil).Meet([]string{"m 🌲"})
	moss, stranger := book.ID("moss"), book.Glyph('🌲')
	if stranger == Unknown || book.Kinds[stranger].Walk {
		t.Fatal("an unlisted glyph must be numbered, and block")
	}
	rulebook = rulebook.Merge(Rulebook{
		Tiles:      map[string]Tile{"ash": {Glyph: "a"}, "pine": {Glyph: "🌲", Gives: "cone"}},
		Milestones: []Milestone{{ID: "c"}, {ID: "a", Text: "new"}},
	})
	book = NewBook(rulebook, book.Kinds)
	if book.ID("moss") != moss || book.ID("pine") != stranger || !book.Kinds[stranger].Notable || !book.IsItem("cone") {
		t.Errorf("after a merge the tiles are %+v", book.Kinds)
	}
	if diff := cmp.Diff([]Milestone{{ID: "a", Text: "new"}, {ID: "b"}, {ID: "c"}}, book.Milestones); diff != "" {
		t.Error(diff)
	}
}

func TestTextStaysText(t *testing.T) {
	const hostile = "é\x1b[2J\r\nnext\u202e\u009b"
	if got, want := Printable(hostile), `é\x1b[2J\r\nnext\u202e\u009b`; got != want {
		t.Errorf("Printable gives %s, want %s", got, want)
	}
	if got, want := Line(hostile, 8), "é [2J n…"; got != want {
		t.Errorf("Line gives %q, want %q", got, want)
	}
}
