package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// steer sends a command as the page would, and waits until it has been taken.
func (b *browser) steer(command string) {
	b.t.Helper()
	value[bool](b, `delete document.body.dataset.sent, import("./steer.js").then(({ steer }) => steer(%s)).then(() => document.body.dataset.sent = 1), true`, command)
	b.shows("body[data-sent]", "")
}

// settle waits until Errant has taken all that the page has sent.
func (b *browser) settle() {
	b.t.Helper()
	value[bool](b, `delete document.body.dataset.sent, import("./steer.js").then(({ send }) => send({})).then(() => document.body.dataset.sent = 1), true`)
	b.shows("body[data-sent]", "")
}

func TestOrdersFromAPhoneGetATrueAnswer(t *testing.T) {
	t.Parallel()
	b := playInABrowser(t, newUser(t), "--mission wait", 390, 720)
	pace := b.pace
	b.pace = nil
	b.keepAnswers()
	b.click("#pause")
	b.shows("#now", "pausedIt still flees, eats and fetches food.")
	for line, want := range map[string]string{"gather:wod 5": "gather:wood", ",": "it holds no order"} {
		b.tell(line)
		b.shows("#conversation .trouble", want)
		b.fieldHolds("#mission-text", line)
		b.wantInView("#conversation > :last-child")
	}
	b.picture("refused")
	if s := b.state(); s.Orders != "wait" || s.Mode != hero.ModePaused {
		t.Errorf("after wrong orders, the hero is %s with the orders %q", s.Mode, s.Orders)
	}

	b.set("#mission-text", "gather:wood 2")
	for range 3 {
		b.click("#mission-form button")
	}
	b.settle()
	b.shows("#toast", "no longer paused")
	b.wantOrders("gather:wood 2")
	b.pace = pace
	b.shows("#now-orders", "✓ Orders done: gather:wood 2")
	b.tell("never:explore, get:bronze")
	b.shows("#now-orders", "✗ Orders failed: ")
	b.picture("failed")
}

func TestTheOwnersHandGetsATrueAnswer(t *testing.T) {
	t.Parallel()
	b := playInABrowser(t, newUser(t), "--mission wait", 390, 720)
	b.keepAnswers()
	b.tell("get:wood 2, go:start, wait")
	b.shows("#now-orders", "Order 3 of 3")
	b.click("#take-over")
	b.shows("#state", "taken over")

	// Each quick tap is one step.
	from, pace, open := b.still(), b.pace, map[world.Pos]bool{}
	for _, c := range fetch[[]memory.Cell](t, b.url+"api/memory/cells") {
		open[world.Pos{X: c.X, Y: c.Y}] = c.Tile == "grass" || c.Tile == "flowers" || c.Tile == "road"
	}
	for _, thing := range fetch[struct{ Things []world.Thing }](t, b.url+"api/state").Things {
		open[thing.At] = false
	}
	path := walkOf(4, from, open)
	if path == nil {
		t.Fatalf("there is no open ground near %v", from)
	}
	b.pace = nil
	to := from
	for _, way := range path {
		b.click(fmt.Sprintf(`[data-nudge=%q]`, way))
		to = to.Add(way.Offset())
	}
	b.settle()
	b.pace = pace
	if at := b.still(); at != to {
		t.Errorf("%v from %v led to %v", path, from, at)
	}

	b.click(`#recipes [data-key="carve handle"]`)
	b.shows("#toast.bad", "There is no workbench in reach.")
	b.picture("carve")

	// A tap on the map walks there, and the owner stays in control.
	x, y := b.centre("#map")
	back := from.Sub(to)
	b.do(chromedp.MouseClickXY(x+24*float64(back.X), y+24*float64(back.Y)))
	b.eventually("the hero walked back", func() bool { return b.state().You.At == from })
	began := b.state().Tick
	b.steer(`{go: [-500, -500]}`)
	b.eventually("it gave up", func() bool { return strings.Contains(b.state().Response.Text, "no way") })
	b.pace = nil
	b.shows("#toast.bad", "I found no way to -500,-500")
	if s := b.state(); s.Mode != hero.ModeManual || s.Tick-began > 200 {
		t.Errorf("it said so after %d ticks, and is %s", s.Tick-began, s.Mode)
	}

	b.pane("talk")
	b.tell("wait")
	b.shows("#toast", "You are no longer in control")
	b.shows("#state", "playing")
}

// walkOf finds some steps over open ground that never come back to a cell.
func walkOf(steps int, from world.Pos, open map[world.Pos]bool) []world.Dir {
	if steps == 0 {
		return []world.Dir{}
	}
	for _, way := range []world.Dir{world.East, world.South, world.West, world.North} {
		if to := from.Add(way.Offset()); open[to] {
			open[from] = false
			if rest := walkOf(steps-1, to, open); rest != nil {
				return append([]world.Dir{way}, rest...)
			}
		}
	}
	return nil
}

func TestAPauseOutlastsARestart(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	line := "play --mission wait --web " + freePort()
	play := u.start(line)
	b := openBrowser(t, play.await(pageURL), 390, 720)
	b.shows("#state", "playing")
	b.click("#pause")
	b.shows("#state", "paused")
	for _, c := range []struct{ flags, want string }{{"", "paused"}, {" --resume", "playing"}} {
		play.end()
		b.shows("#alarm", "Errant has stopped")
		b.picture("stopped")
		play = u.start(line + c.flags)
		b.shows("body:not(.stale) #state", c.want)
		if told := strings.Contains(play.err.String(), "still paused"); c.want == "playing" && told {
			t.Errorf("it said %s", &play.err)
		}
	}
}

func TestTheEndOfAGameIsShownAndCanBeReplayed(t *testing.T) {
	t.Parallel()
	u, page := newUser(t), freePort()
	var b *browser
	for game, c := range []struct{ reflex, want string }{{"random", "lost"}, {"random", "lost"}, {"rules", "won"}} {
		// The game is served only once the page is open, and that is left open from one to the next.
		// A second hero keeps Errant running for as long as the page takes.
		address := freePort()
		file := fmt.Sprintf("[[hero]]\nname = 'Brin'\nrecord_mb = 8\nreflex = %q\nserver = %q\n[[hero]]\nname = 'Ada'", c.reflex, address)
		play := u.start("fleet --json --web "+page, tempFile(t, file))
		if game == 0 {
			url := play.await(pageURL) + "heroes/Brin/"
			eventually(t, "the hero had a page", func() bool { return fetch[[]struct{ URL string }](t, play.await(pageURL)+"api/heroes")[0].URL != "" })
			b = openBrowser(t, url, 390, 720)
			b.keepAnswers()
		}
		b.shows("#state", "connecting")
		server := u.start("serve --game pacman --tick 0 --listen " + address)
		b.shows("#state", c.want)
		b.shows("#watch-replay", "")
		if play.end() != 0 {
			t.Fatalf("it ended with %s", &play.err)
		}
		server.end()
		deaths := decoded[[]hero.Summary](play)[0].Deaths
		b.shows("body:not(.stale) #result", fmt.Sprintf("Brin %s.", c.want))
		b.shows("#result", fmt.Sprintf(", %d death", deaths))
		b.picture(c.want)
		last := decoded[[]memory.Action](u.run(0, "inspect actions --name Brin --json --last 1 --search goal"))[0]
		if last.Why != "the game was "+c.want || c.want == "won" && last.Outcome != memory.Done {
			t.Errorf("the last goal of a game that was %s is %+v", c.want, last)
		}

		b.click("#map")
		b.shows("#toast", "The game is over")
		b.click("#watch-replay")
		b.shows("#where", "Replay")
		b.shows("#state", "playing")
		b.picture("replay")
		b.click("#leave-replay")
		b.shows("#result", c.want)
	}
}

func TestTheOwnerIsNotifiedOnlyIfTheyAsk(t *testing.T) {
	t.Parallel()
	s := newStage(t, 390, 720)
	value[bool](s.browser, `window.told = [], window.Notification = class extends EventTarget {
		static permission = "default";
		static async requestPermission() { return this.permission = "granted" }
		constructor(title, { body }) { super(); told.push(title + ": " + body) }
	}, true`)
	end := func(text, status string) {
		s.mem.Mission = memory.Mission{Text: text, Status: status, Why: "there is no chalk"}
		s.publish()
		s.shows("#now-orders", map[string]string{memory.MissionDone: text, memory.MissionImpossible: "no chalk"}[status])
	}
	end("first", memory.MissionDone)
	s.click("#notify")
	s.shows("#toast", "you will be notified")
	end("second", memory.MissionDone)
	end("third", memory.MissionImpossible)
	for _, link := range []string{client.LinkLost, client.LinkOpen, client.LinkLost, client.LinkOpen} {
		s.view.Link = client.Link{State: link, Why: "it went silent"}
		s.publish()
	}
	s.view.Failing = []string{"water"}
	s.publish()
	s.holds("the need was shown", `document.querySelector("#attention").textContent === "It has almost no water left."`)
	const want = "Brin: Its orders are done: second|Brin: Its orders cannot be done: there is no chalk|" +
		"Brin: No connection to the game: it went silent.|Brin: It has almost no water left."
	if got := value[string](s.browser, `told.join("|")`); got != want {
		t.Errorf("the owner was told %q", got)
	}
	s.stop()
	s.holds("the owner was told that Errant had gone", `told.at(-1) === "Brin: Errant has stopped, or cannot be reached."`)
	s.keepAnswers()
	s.pane("orders")
	s.click("#clear-orders")
	s.shows("#toast.bad", "Errant cannot be reached")
}

func TestComingBackShowsWhatInspectPrints(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	address := u.serveInLockstep("tinvale")
	u.run(0, "play --web off --ticks 40 --mission get:workbench --server "+address)
	pace, play := newPacer(t, address, ""), u.start("play --web 127.0.0.1:0 --mission never:explore,get:bronze --server "+address)
	play.await("resumes in")
	pace.tick()
	pace.say("Hello, Brin!")
	eventually(t, "the orders failed", func() bool {
		pace.tick()
		return strings.Contains(play.err.String(), "cannot be done")
	})
	var printed string
	eventually(t, "it was all stored", func() bool {
		printed = u.run(0, "inspect summary --since 8h").out.String()
		return strings.Contains(printed, "cannot be done") && strings.Contains(printed, fmt.Sprint(40+fetch[heroState](t, play.await(pageURL)+"api/state").Summary.Ticks, " ticks"))
	})
	b := openBrowser(t, play.await(pageURL), 390, 720)
	b.shows("#away", "In the last day")
	b.wantInView("#away strong")
	b.picture("away")
	lines := value[[]string](b, `[...document.querySelectorAll("#away :is(h3, p)")].map((e) => e.lastChild.textContent)`)
	if want := strings.Count(strings.ReplaceAll(printed, "\n\n", "\n"), "\n") - 1; len(lines) != want {
		t.Errorf("the page has %q, and inspect printed\n%s", lines, printed)
	}
	for _, line := range append(lines, "The mission is done: get:workbench", "milestones: Chop wood", "1 mission done, 1 mission failed", "1 workbench", "Still short of", "Pacer: “Hello, Brin!”") {
		if !strings.Contains(printed, line) {
			t.Errorf("%q is not in\n%s", line, printed)
		}
	}

	// After a short absence in which nothing has happened there is no card, and after a long one there always is.
	for _, c := range []struct{ away, want string }{{"3 * 3600e3", "While you were away (3.0 h)"}, {"0", ""}} {
		value[bool](b, `addEventListener("pagehide", () => localStorage.setItem("watched Brin", Date.now() - %s)), true`, c.away)
		b.do(chromedp.Navigate(b.url))
		b.shows("#where", "tick")
		b.click("#open-summary")
		b.shows("#summary", "cannot be done")
		b.picture("summary")
		b.holds("the card was "+c.want, `(document.querySelector("#away strong")?.textContent ?? "") === %q`, c.want)
	}
}
