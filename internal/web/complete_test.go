package web

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
)

func TestCompletionsAreVerbsAndNamesThatTheHeroKnows(t *testing.T) {
	v := besideAda(memory.Restore(memory.Snapshot{}))
	for typed, want := range map[string][]string{
		"wait 5, fol": {"wait 5, follow:"}, "follow a": {"follow Ada"}, "follow:z": nil, "": nil, "say:\"\xff": nil,
		strings.Repeat("wait, ", orders.MaxLength) + "fol": nil,
	} {
		found := answerTo[[]orders.Completion](t, v, "/api/complete?text="+url.QueryEscape(typed))
		var got []string
		for _, c := range found {
			got = append(got, c.Text)
		}
		if found == nil || !slices.Equal(got, want) {
			t.Errorf("%.20q is completed as %#v, want %q", typed, found, want)
		}
	}
	if found := answerTo[[]orders.Completion](t, client.Unstarted("Brin"), "/api/complete?text=fol"); found == nil || len(found) > 0 {
		t.Errorf("before the hero has started, it offers %#v", found)
	}
}
