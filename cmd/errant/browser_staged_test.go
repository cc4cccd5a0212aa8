package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/web"
	"github.com/errant/errant/internal/world"
)

// stage is a page whose hero is played by the test, for states that real play would take long to reach.
type stage struct {
	*browser
	mem         *memory.Memory
	view        client.View
	broadcaster *web.Broadcaster
	orders      chan client.Order
	// stop takes the page's server away.
	stop func()
}

// newStage has a hero at 2,1 that wears a cap, with its kiln at 0,1, a chest at 4,1 and Ada at 2,0.
func newStage(t *testing.T, width, height int) *stage {
	t.Helper()
	s := &stage{
		mem: memory.Restore(memory.Snapshot{}), view: *client.Unstarted("Brin"),
		broadcaster: web.NewBroadcaster(nil, slog.New(slog.DiscardHandler)), orders: make(chan client.Order),
	}
	s.view.Link.State = client.LinkOpen
	s.mem.Property().Leave("chest", world.Pos{X: 4, Y: 1})
	s.mem.Property().Built("kiln", world.Pos{Y: 1})
	s.mem.Observe(world.Frame{
		N: 7, You: world.You{At: world.Pos{X: 2, Y: 1}, Bag: world.Bag{"cap": 1, "chalk": 3}, Worn: []string{"cap"}},
		View: world.View{Rows: []string{"....c", "k...=", "...c."}},
		Rulebook: &world.Rulebook{Tiles: map[string]world.Tile{
			"mud": {Glyph: ".", Walk: true}, "kiln": {Glyph: "k"}, "chalk_seam": {Glyph: "c", Gives: "chalk"}, "chest": {Glyph: "=", Fixture: world.Chest},
		}, Items: map[string]world.Item{"charcoal": {}, "cap": {}}},
		Things: []world.Thing{
			{ID: "h1", Kind: world.KindHero, Name: "Ada", At: world.Pos{X: 2}},
			{ID: "c1", Kind: world.KindChest, At: world.Pos{X: 4, Y: 1}, Items: world.Bag{"charcoal": 12}},
		},
		Events: []world.Event{{Kind: world.EventGiven, From: "h1", Name: "Ada", Items: world.Bag{"cap": 1}}, {Kind: world.EventSpeech, From: "h1", Name: "Ada", Text: "It suits you."}},
	})
	s.publish()
	memories := emptyStore(t)
	site := must(web.Listen(t.Context(), "127.0.0.1:0", ""))
	var wg sync.WaitGroup
	t.Cleanup(wg.Wait)
	ctx, stop := context.WithCancel(t.Context())
	s.stop = stop
	wg.Go(func() { s.broadcaster.Run(ctx) })
	wg.Go(func() { _ = site.Serve(ctx, web.Page(web.Live(s.broadcaster, memories, s.orders))) })
	s.browser = openBrowser(t, site.URL(), width, height)
	s.shows("#who", "Brin")
	return s
}

func emptyStore(t *testing.T) *store.Store {
	t.Helper()
	s := must(store.Open(t.TempDir(), "Brin", slog.New(slog.DiscardHandler)))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func (s *stage) publish() {
	s.view.Memory, s.view.Frame = new(s.mem.Snapshot()), s.mem.Frame
	s.broadcaster.Publish(new(s.view))
}

// take waits for the page's next order, and gives it a verdict.
func (s *stage) take(verdict error) hero.Command {
	s.t.Helper()
	select {
	case o := <-s.orders:
		o.Verdict <- verdict
		return o.Command
	case <-s.ctx.Done():
		s.t.Fatal("the page sent no order")
		return hero.Command{}
	}
}

func (s *stage) wantTold(text string, verdict error) {
	s.t.Helper()
	if c := s.take(verdict); c.Tell == nil || *c.Tell != text {
		s.t.Fatalf("the page sent %s, and not the line %q", must(json.Marshal(c)), text)
	}
}

// holds waits until a script is true.
func (b *browser) holds(what, script string, args ...any) {
	b.t.Helper()
	b.eventually(what, func() bool { return value[bool](b, script, args...) })
}

func (b *browser) fieldHolds(selector, text string) {
	b.t.Helper()
	b.holds(fmt.Sprintf("%s held %q", selector, text), `document.querySelector(%q).value === %q`, selector, text)
}

func TestTheConversationInABrowser(t *testing.T) {
	t.Parallel()
	s := newStage(t, 1280, 800)
	s.enter("#mission-text")
	s.keys(kb.Enter + " " + kb.Enter + kb.Backspace + "stop fast" + kb.Enter) // The letters are also the map's keys.
	s.wantTold("stop fast", errors.New("nothing is called fast"))
	s.shows("#refusal", "nothing is called fast")
	s.fieldHolds("#mission-text", "stop fast")
	s.keys("er" + kb.Enter)
	s.wantTold("stop faster", nil)
	s.fieldHolds("#mission-text", "")
	s.holds("the refusal was gone", `!document.querySelector("#refusal").textContent`)

	const markup = `<img src=x>`
	for i := range 30 {
		s.mem.Converse(memory.MessageReply, "", fmt.Sprint("Line ", i))
	}
	s.mem.Request = &memory.Request{ID: s.mem.Converse(memory.MessageOwner, "Ada", markup).ID}
	s.view.Brains.Planner, s.view.Brains.Thinking = "gemini", true
	s.publish()
	s.shows("#conversation .owner", "Ada, in the game "+markup)
	s.shows("#reading", "gemini is reading")
	s.view.Brains.Reads, s.view.Brains.Models = true, []quota.Status{{Brain: "gemini", Working: "thinking, about 20 tokens so far"}}
	s.publish()
	s.shows("#reading", "gemini is thinking, about 20 tokens")
	s.shows("#mind", "thinking, about 20 tokens")
	const atEnd = `{ const log = document.querySelector("#conversation"); log.scrollTop > 0 && log.scrollHeight - log.scrollTop - log.clientHeight < 2 }`
	s.holds("the newest line was in view", atEnd)

	// A new line leaves alone somebody who has scrolled back, until they speak.
	value[bool](s.browser, `{ const log = document.querySelector("#conversation"); log.dispatchEvent(new Event("scroll")); log.scrollTop = 0; log.dispatchEvent(new Event("scroll")) }`)
	s.mem.Request = nil
	s.mem.Converse(memory.MessageDone, "", "All done.")
	s.publish()
	s.shows("#conversation .done", "All done.")
	if !value[bool](s.browser, `document.querySelector("#conversation").scrollTop === 0 && !document.querySelector("#reading").textContent`) {
		t.Error("a new line moved the log, or the model still seems to be reading")
	}
	long := strings.Repeat("é", memory.MaxMessage)
	s.set("#mission-text", long)
	s.shows("#mission-room", "2,000 of 2,000")
	s.keys(kb.Enter)
	s.wantTold(long, nil)
	s.holds("the newest line was in view again", atEnd)
}

func TestTheChecklistInABrowser(t *testing.T) {
	t.Parallel()
	s := newStage(t, 390, 720)
	s.click("#now")
	s.shows("#checklist", "None.")
	s.mem.Mission = memory.Mission{Text: "keep the kiln going", Orders: "…", By: "gemini", Status: memory.MissionWorking, Question: "Which kiln?"}
	s.view.Checklist = orders.Checklist{
		Round: 2, Rounds: 5,
		Steps: []orders.Entry{
			{Text: "go:kiln", State: orders.StateDone}, {Text: "get:chalk 10", State: orders.StateWaiting, Done: 3, Of: 10, Why: "the bag is full"},
			{Text: `say:"` + strings.Repeat("w", 150) + `"`, State: orders.StateToDo},
		},
		Rules: []orders.Entry{{Text: "never:fight", State: orders.StateKept}, {Text: "keep:cap 1", State: orders.StateBroken, Why: "it was starving"}},
	}
	s.publish()
	s.shows("#mission", "Mission, working: keep the kiln going")
	s.shows("#mission", "Which kiln?")
	s.shows("#orders-round", "round 2 of 5")
	s.shows("#steps .done", "go:kiln")
	s.shows("#steps .waiting", "get:chalk 103 of 10the bag is full")
	s.shows("#rules .kept", "never:fight")
	s.shows("#rules .broken", "broken: it was starving")
	if value[bool](s.browser, `document.documentElement.scrollWidth > innerWidth`) {
		t.Error("a long step makes the page scroll sideways")
	}
	s.click("#clear-orders")
	if c := s.take(nil); c.Mission == nil || *c.Mission != "" {
		t.Errorf("clearing the orders sent %+v", c)
	}
}

func TestPlayersAndPropertyInABrowser(t *testing.T) {
	t.Parallel()
	s := newStage(t, 1280, 800)
	s.shows("#bag li:has(.worn)", "1 cap")
	s.shows("#bag li:not(:has(.worn))", "3 chalk")
	x, y := s.centre("#map")
	s.do(chromedp.MouseEvent("mouseMoved", x+2*32, y))
	s.shows("#tip", "chest, 12 charcoal")
	s.click("#tab-players")
	s.shows("#sheet tbody", "Ada2, 0 (1 away)in sightgave 1 capIt suits you.")
	s.click("#tab-property")
	s.shows("#sheet tbody", "store: chest4, 1 (2 away)in sight12 charcoal")
	s.shows("#sheet tbody", "kiln0, 1 (2 away)")
	s.enter("#search")
	s.keys("charcoal")
	s.holds("only the store was listed", `document.querySelectorAll("#sheet tbody tr").length === 1`)
}

func TestWhatGroundDoesInABrowser(t *testing.T) {
	t.Parallel()
	s := newStage(t, 1280, 800)
	s.mem.Ground().NoteTrap(memory.Trap{Place: world.Place{At: world.Pos{X: 3, Y: 1}}, Tile: "mud", Effect: memory.Effect{Hurts: 7}})
	s.publish()
	x, y := s.centre("#map")
	s.do(chromedp.MouseEvent("mouseMoved", x+32, y))
	s.shows("#tip", "mud at 3, 1hurts for 7")
	s.do(chromedp.MouseEvent("mouseMoved", x-32, y))
	s.shows("#tip", "like others of its kind, hurts for 7")
	s.click("#tab-cells")
	s.shows("#sheet tbody", "mud that hurts for 7")
	s.shows("#sheet tbody", "mud: hurts for 7")
}

func TestTheNightInABrowser(t *testing.T) {
	t.Parallel()
	s := newStage(t, 1280, 800)
	x, y := s.centre("#map")
	mud := image.Pt(int(x)-32, int(y)+32)
	s.eventually("the ground was drawn", func() bool { return green(s.screenshot(), mud) > 0x3000 })
	byDay := green(s.screenshot(), mud)
	s.mem.Dark, s.mem.You.Asleep = 100, true
	s.publish()
	s.shows("#hero-score", "night · asleep")
	s.eventually("the ground was dark", func() bool { return green(s.screenshot(), mud) < byDay*2/3 })
}
