package web

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// answerTo is the body with which the API of a hero that looks like v answers a GET.
func answerTo[T any](t *testing.T, v *client.View, url string) (body T) {
	t.Helper()
	b, w := NewBroadcaster(nil, slog.New(slog.DiscardHandler)), httptest.NewRecorder()
	b.Publish(v)
	Live(b, nil, nil).ServeHTTP(w, httptest.NewRequest(http.MethodGet, url, nil))
	if err := json.Unmarshal(w.Body.Bytes(), &body); err != nil {
		t.Fatalf("%s gives %s: %v", url, w.Body, err)
	}
	return body
}

// besideAda shows a memory one more tick of standing beside a player and a pile.
func besideAda(m *memory.Memory) *client.View {
	m.Observe(world.Frame{N: m.Now + 1, View: world.View{Rows: []string{"..."}}, Things: []world.Thing{
		{ID: "h", Kind: world.KindHero, Name: "Ada", At: world.Pos{X: 1}},
		{ID: "p", Kind: world.KindPile, At: world.Pos{X: 2}, Items: world.Bag{"peat": 2}},
	}})
	v := client.Unstarted("Brin")
	v.Memory, v.Frame, v.Summary.Orders = new(m.Snapshot()), m.Frame, m.Mission.Orders
	return v
}

func TestStateHasTheOrdersAndNoNullList(t *testing.T) {
	m := memory.Restore(memory.Snapshot{})
	m.Mission.Orders = "wait"
	m.Converse(memory.MessageOwner, "", "wait")
	m.Property().Leave("hut", world.Pos{X: 2})
	m.Property().Leave("", world.Pos{X: 9})
	for v, want := range map[*client.View]map[string]string{
		client.Unstarted("Brin"): {
			"orders": `""`, "checklist": `{"steps":[],"rules":[]}`, "conversation": "[]", "players": "[]", "buildings": "[]", "stores": "[]",
			"things": "[]", "route": "[]", "agenda": "[]", "notes": "[]",
		},
		besideAda(m): {
			"orders": `"wait"`, "conversation": `[{"id":1,"tick":0,"kind":"owner","text":"wait"}]`,
			"players": `[{"name":"Ada","id":"h","place":{"at":[1,0]},"seen":1,"moved":1}]`, "stores": `[{"at":[2,0],"name":"hut","items":{"peat":2},"seen":1}]`,
		},
	} {
		got := answerTo[map[string]json.RawMessage](t, v, "/api/state")
		for name, value := range want {
			if string(got[name]) != value {
				t.Errorf("%s is %s, want %s", name, got[name], value)
			}
		}
	}
}

func TestAFrameHoldsOnlyTheNewMessage(t *testing.T) {
	var fr framer
	m := memory.Restore(memory.Snapshot{})
	m.Mission.Text = "a long mission"
	m.Converse(memory.MessageOwner, "", m.Mission.Text)
	m.Property().Leave("hut", world.Pos{X: 2})
	fr.next(besideAda(m), time.Time{})
	m.Mission.Done++
	m.Converse(memory.MessageReply, "", "Very well.")
	if got := strings.Join(world.Sorted(fr.next(besideAda(m), time.Time{}).Set), " "); got != "message/2 tick" {
		t.Errorf("the frame holds %s", got)
	}
}
