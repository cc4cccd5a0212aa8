package games

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/world"
)

func TestASlowReaderMissesTicksButNotTheirEvents(t *testing.T) {
	sess := &session{out: make(chan any, 1)}
	said := func(text string) []world.Event { return []world.Event{{Text: text}} }
	for n, text := range []string{"a", "b", "c"} {
		sess.sendFrame(world.Frame{N: n, Events: said(text)})
	}
	<-sess.out
	sess.sendFrame(world.Frame{N: 3, Events: said("d")})
	want := world.Frame{N: 3, Events: []world.Event{{Text: "b"}, {Text: "c"}, {Text: "d"}}}
	if diff := cmp.Diff(want, <-sess.out); diff != "" {
		t.Error(diff)
	}
}
