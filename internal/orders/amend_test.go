package orders_test

import (
	"testing"

	"github.com/errant/errant/internal/orders"
)

func TestASmallModelsUsualSlipsAreMendedAndNothingElseIsChanged(t *testing.T) {
	reader := orders.Reader{Env: inMarsh(t).Env}
	for _, c := range [][3]string{
		{"Find Bo and stay for 9 ticks", "wait, follow Bo, wait 9", "go:Bo, wait 9"},
		{"Fetch 2 sand out of the store at 3,4", "get 2 sand, go to 3,4", "take:sand 2 from 3,4"},
		{"Make glass and take it to Cyd", "get glass, go to Cyd", "give:glass to Cyd"},
		{"Put a hut at 3,4", "get hut, go to 3,4", "build:hut at 3,4"},
		{"See that the kiln always has 5 sand", "keep 5 sand", "stock:sand 5 at kiln, repeat"},
		{"Without ever attacking anything, get sand", "get sand", "get:sand, never:fight"},
		{"Get glass, and then find Cyd", "get glass, go to Cyd", "get:glass, go:Cyd"},
		{"Get a hut and go to 3,4", "get hut, go to 3,4", "get:hut, go:3,4"},
		{"Keep 5 sand in your bag for the kiln", "keep 5 sand", "keep:sand 5"},
		{"Do not rest. Fight leeches.", "hunt leech", "hunt:leech"},
		{"Anything", "no order at all", "no order at all"},
	} {
		if got := reader.Amend(c[1], c[0]); got != c[2] {
			t.Errorf("for %q, %q becomes %q", c[0], c[1], got)
		}
	}
}
