package main

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/games/gamestest"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/testenv"
	"github.com/errant/errant/internal/web"
	"github.com/errant/errant/internal/world"
)

// browser is one tab of a real Chromium. Whatever the page logs as an error fails the test.
type browser struct {
	t   *testing.T
	ctx context.Context
	url string
	// pace, if set, plays a tick each time that the test has to look again.
	pace *pacer
}

// browsersOwn matches what the browser itself logs of an order that is refused, a connection that a test has cut,
// and a try to mend one before a fleet has started its hero again, or that the page has given up for a new one.
var browsersOwn = regexp.MustCompile(`status of 400|net::ERR_|WebSocket handshake: Unexpected response code: 404|closed before the connection is established`)

func openBrowser(t *testing.T, url string, width, height int, more ...chromedp.ExecAllocatorOption) *browser {
	t.Helper()
	program := testenv.Program(t, "install Chromium or Chrome", "CHROMIUM", "chromium", "chromium-browser", "google-chrome")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.Flag("disable-component-update", true),
		chromedp.WSURLReadTimeout(hangLimit))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	// A browser that is killed leaves its socket behind. The path of t.TempDir would be too long for one.
	scratch, err := os.MkdirTemp("", "browser")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(scratch) })
	options = append(options, chromedp.Env("TMPDIR="+scratch))
	ctx, stop := context.WithTimeout(context.Background(), hangLimit+time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, append(options, more...)...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	b := &browser{t: t, ctx: ctx, url: url}
	b.do(chromedp.EmulateViewport(int64(width), int64(height)))
	var faults syncBuffer
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err == nil && message.Type != chromedp.ConsoleLog && !browsersOwn.MatchString(message.Text) {
				fmt.Fprintln(&faults, message.Text)
			}
		}
	}()
	t.Cleanup(func() {
		if faults.String() != "" {
			t.Errorf("the page logged:\n%s", &faults)
		}
	})
	b.do(chromedp.Navigate(url))
	return b
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func value[T any](b *browser, script string, args ...any) T {
	b.t.Helper()
	v, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(script, args...)))
	if err != nil {
		b.t.Fatal(err)
	}
	return v
}

func (b *browser) comesTrue(holds func() bool) bool {
	return comesTrue(func() bool {
		held := holds()
		if !held && b.pace != nil {
			b.pace.tick()
		}
		return held
	})
}

func (b *browser) eventually(what string, holds func() bool) {
	b.t.Helper()
	if !b.comesTrue(holds) {
		b.t.Fatalf("it never came about that %s", what)
	}
}

// shows waits until an element is visible with some text in it.
func (b *browser) shows(selector, text string) {
	b.t.Helper()
	var shown []string
	found := b.comesTrue(func() bool {
		shown = value[[]string](b, `[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).map((e) => e.textContent)`, selector)
		return slices.ContainsFunc(shown, func(s string) bool { return strings.Contains(s, text) })
	})
	if !found {
		b.t.Fatalf("%s never showed %q, and shows %.1000q", selector, text, shown)
	}
}

func (b *browser) centre(selector string) (x, y float64) {
	b.t.Helper()
	at := value[[2]float64](b, `{ const e = document.querySelector(%q); e.scrollIntoView({block: "nearest"}); const r = e.getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2] }`, selector)
	return at[0], at[1]
}

// aim keeps from the page a press that lands outside an element, with the rest of its click, until the function that it leaves is called.
const aim = `{
	const over = new AbortController(); let missed = false;
	for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) addEventListener(type, (e) => {
		if (type === "pointerdown") missed = !e.target.closest(%q);
		if (missed) { e.preventDefault(); e.stopImmediatePropagation() }
	}, { capture: true, signal: over.signal });
	window.missed = () => (over.abort(), missed); true
}`

// click uses the mouse, and aims again if a live page has moved the element from under it.
func (b *browser) click(selector string) {
	b.t.Helper()
	eventually(b.t, "a click landed on "+selector, func() bool {
		value[bool](b, aim, selector)
		b.do(chromedp.MouseClickXY(b.centre(selector)))
		return value[bool](b, `!window.missed?.()`)
	})
}

// enter clicks a field until it has the focus.
func (b *browser) enter(selector string) {
	b.t.Helper()
	eventually(b.t, selector+" had the focus", func() bool {
		b.click(selector)
		return value[bool](b, `document.activeElement.matches(%q)`, selector)
	})
}

func (b *browser) keys(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// set gives a list or a slider a value, as the browser does when a person picks one.
func (b *browser) set(selector, to string) {
	b.t.Helper()
	value[bool](b, `{ const e = document.querySelector(%q); e.value = %q; e.dispatchEvent(new Event("input")); e.dispatchEvent(new Event("change")) }`, selector, to)
}

func (b *browser) screenshot() image.Image {
	b.t.Helper()
	data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	if err != nil {
		b.t.Fatal(err)
	}
	picture, err := png.Decode(strings.NewReader(string(data)))
	if err != nil {
		b.t.Fatal(err)
	}
	return picture
}

// keepAnswers stops the timer that takes away an answer after 8 s, so that it stays until it has been looked at.
func (b *browser) keepAnswers() {
	value[bool](b, `{ const usual = setTimeout; window.setTimeout = (f, ms) => ms === 8000 ? 0 : usual(f, ms); true }`)
}

// picture saves a screenshot for a person to look at, if ERRANT_SCREENSHOTS names a folder.
func (b *browser) picture(name string) {
	b.t.Helper()
	if dir := os.Getenv("ERRANT_SCREENSHOTS"); dir != "" {
		name += value[string](b, `"-" + innerWidth + "x" + innerHeight + ".png"`)
		if err := os.WriteFile(filepath.Join(dir, name), must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot())), 0o600); err != nil {
			b.t.Fatal(err)
		}
	}
}

// pane shows one, on a screen that is too small for them all.
func (b *browser) pane(name string) {
	b.t.Helper()
	if value[bool](b, `document.querySelector("#panes").checkVisibility()`) {
		b.click("#pane-" + name)
	}
}

func green(picture image.Image, at image.Point) uint32 {
	_, g, _, _ := picture.At(at.X, at.Y).RGBA()
	return g
}

// heroState is the part of /api/state that these tests read.
type heroState struct {
	Tick     int
	Mode     hero.Mode
	You      world.You
	Goal     *hero.Goal
	Mission  memory.Mission
	Orders   string
	Response hero.Response
	Summary  hero.Summary
}

func fetch[T any](t *testing.T, url string) (v T) {
	t.Helper()
	res, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	if err := json.NewDecoder(res.Body).Decode(&v); err != nil || res.StatusCode != http.StatusOK {
		t.Fatalf("%s: status %d, %v", url, res.StatusCode, err)
	}
	return v
}

func (b *browser) state() heroState { return fetch[heroState](b.t, b.url+"api/state") }

// still waits for the hero to have stood for some ticks and the page to have caught up, and returns where.
func (b *browser) still() (at world.Pos) {
	since := 0
	b.eventually("the hero stood still", func() bool {
		s := b.state()
		if s.You.At != at || since == 0 {
			at, since = s.You.At, s.Tick
		}
		return s.Tick > since+8
	})
	eventually(b.t, "the page caught up", func() bool {
		return value[bool](b, `document.querySelector("#where").textContent.match(/tick (\S+)/)[1].replace(/\D/g, "") > %d`, since+8)
	})
	return at
}

const pageURL = `http://127\.0\.0\.1:\d+/`

func TestWatchingInABrowser(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	address := u.serveInLockstep("tinvale")
	u.run(0, "play --ticks 150 --web off --server "+address)
	pace, play := newPacer(t, address, ""), u.start("play --web 127.0.0.1:0 --server "+address)
	play.await("resumes in")
	for range 30 {
		pace.tick()
	}
	b := openBrowser(t, play.await(pageURL), 1440, 900)
	b.shows("#milestones .done", "Chop wood")
	b.shows("#bag", "stone pick")
	b.shows("#stats", "/ 100")
	b.shows("#goal .doing", "")
	b.click("#pause")
	b.shows("#pause", "Resume")
	b.pace = pace
	at := b.still()
	b.pace = nil

	// Cells in sight, remembered and unknown look different, and hovering tells which is which.
	for range 3 {
		b.click("#zoom-out")
	}
	const zoom = 12
	x, y := b.centre("#map")
	tick, spots := b.state().Tick, map[string]image.Point{}
	for _, c := range fetch[[]memory.Cell](t, b.url+"api/memory/cells?q=grass") {
		offset := world.Pos{X: c.X, Y: c.Y}.Sub(at)
		sort := map[bool]string{true: "in sight", false: "last seen at tick"}[c.Seen >= tick]
		if d := offset.Len(); spots[sort] == (image.Point{}) && (c.Seen >= tick && d == 3 || c.Seen < tick-20 && d > 13 && d < 22) {
			left, top := x+float64(zoom*offset.X), y+float64(zoom*offset.Y)
			spots[sort] = image.Pt(int(left), int(top))
			b.do(chromedp.MouseEvent("mouseMoved", left, top))
			b.shows("#tip", fmt.Sprintf("grass at %d, %d%s", c.X, c.Y, sort))
		}
	}
	if len(spots) != 2 {
		t.Fatalf("the only grass to look at is %v", spots)
	}
	b.do(chromedp.MouseEvent("mouseMoved", 0, 0)) // The tip could cover a spot.
	var inSight, remembered, unknown uint32
	distinct := comesTrue(func() bool {
		picture := b.screenshot()
		inSight, remembered, unknown = green(picture, spots["in sight"]), green(picture, spots["last seen at tick"]), green(picture, image.Pt(20, int(y)))
		return inSight >= remembered*3/2 && remembered >= 2*unknown && remembered > 0
	})
	if !distinct {
		t.Errorf("the green of grass is %d in sight and %d remembered, and of the unknown %d", inSight, remembered, unknown)
	}

	b.do(chromedp.DragAndDropXY(x, y, x+80, y+40))
	b.shows(`#follow[aria-pressed="false"]`, "")
	b.keys("f")
	b.shows(`#follow[aria-pressed="true"]`, "")

	b.click("#sheet button")
	b.shows("#decision", "← chosen")
	b.keys(kb.Escape)
	for tab, want := range map[string]string{"cells": "tree", "events": "Chop wood", "actions": "get:wood", "shortages": "make:workbench"} {
		b.click("#tab-" + tab)
		b.enter("#search")
		b.keys(want)
		b.shows("#sheet tbody", want)
		b.keys(" zzz")
		b.shows("#sheet", "Nothing matches.")
	}
}

// stepsByKey presses the key for some open way, and reports whether the hero has gone there. A creature may be in the way.
func (b *browser) stepsByKey() bool {
	start, cells := b.still(), map[world.Pos]string{}
	for _, c := range fetch[[]memory.Cell](b.t, b.url+"api/memory/cells") {
		cells[world.Pos{X: c.X, Y: c.Y}] = c.Tile
	}
	for d, key := range map[world.Dir]string{world.North: kb.ArrowUp, world.East: "d", world.South: kb.ArrowDown, world.West: "a"} {
		if to := start.Add(d.Offset()); cells[to] == "grass" || cells[to] == "flowers" {
			b.keys(key)
			return b.still() == to
		}
	}
	return true // No way is open.
}

func TestSteeringInABrowser(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror="document.title='owned'">`
	u, server := newUser(t), braintest.New(t, func(r braintest.Request) string {
		return braintest.JSON(braintest.Answer{"action": r.Find("explore:"), "count": 5, "thoughts": markup, "say": fmt.Sprint(markup, r.Turns)})
	})
	u.more = server.Getenv
	address := u.serveInLockstep("tinvale")
	pace, play := newPacer(t, address, ""), u.start("play --web 127.0.0.1:0 --also gemini:m --server "+address)
	play.await("enters tinvale")
	b := openBrowser(t, play.await(pageURL), 1440, 900, chromedp.Flag("force-prefers-reduced-motion", true))
	b.shows("#hero-name", "Brin")
	b.keepAnswers()

	b.enter("#mission-text")
	b.keys("you did well there" + kb.Enter)
	b.shows("#conversation .trouble", "does not sound like an order")
	// News does not replace a refusal under the map.
	value[bool](b, `Promise.all([import("./toast.js"), import("./steer.js")]).then(async ([{ announce }, { steer }]) => {
		await steer({ mode: "asleep" }); announce("news"); const toast = document.querySelector("#toast"); document.body.dataset.after = toast.className + toast.textContent }), true`)
	b.shows(`body[data-after*="bad"]:not([data-after*="news"])`, "")
	b.set("#mission-text", "")
	b.keys("gather:wood 3" + kb.Enter)
	b.shows("#mission", "wood")
	b.pace = pace
	b.shows("#mission", "Mission, done")

	b.click("#take-over")
	b.shows("#hands", "Esc hands back")
	b.eventually("a key took the hero a step", b.stepsByKey)
	// By keyboard alone: hand back, pause, move the cursor, and send the hero there.
	b.keys(kb.Escape)
	b.shows("#take-over", "Take over")
	b.keys("p")
	b.shows("#pause", "Resume")
	from := b.still()
	b.shows("#map:not([data-reins])", "") // Until then, the arrows are the hero's.
	b.keys(strings.Repeat(kb.ArrowLeft, 3) + kb.Enter)
	b.shows("#sheet", fmt.Sprintf("go:%d,%d", from.X-3, from.Y))
	b.keys("fp")
	b.shows("#pause", "Resume")
	from = b.still()
	x, y := b.centre("#map")
	b.do(chromedp.MouseClickXY(x+2*32, y-32))
	b.shows("#sheet", fmt.Sprintf("go:%d,%d", from.X+2, from.Y-1))

	remembered := len(fetch[[]memory.Cell](t, b.url+"api/memory/cells"))
	b.set("#slot-reflex", "random")
	b.set("#slot-planner", "gemini:m")
	b.shows(".bubble", markup)
	b.shows("#mind", markup)
	b.shows("#usage", "of 500 left today")
	b.enter("#search")
	b.keys("gemini explore")
	const asked = "#sheet tr:has(.chooser.model)" // Between its answers, the rules stand in "for gemini".
	b.eventually("the search found gemini", func() bool {
		return value[bool](b, `/gemini.*explore:/.test(document.querySelector(%q)?.textContent)`, asked)
	})
	b.click(asked + " button")
	b.shows("#decision pre", "Options:")
	b.shows("#decision pre", `"action":"explore:`)
	if value[bool](b, `document.title.includes("owned") || document.images.length > 1`) || len(fetch[[]memory.Cell](t, b.url+"api/memory/cells")) < remembered {
		t.Error("markup was obeyed, or the swap lost memories")
	}
	b.keys(kb.Escape)
	server.Interfere(func(int, braintest.Request) *braintest.Reply {
		return braintest.Error(429, "quota_exceeded", "No more.")
	})
	b.enter("#mission-text")
	b.keys("now in plain words" + kb.Enter)
	b.shows("#usage .bad", "gemini:m is resting until")
	b.shows("#goal-by", "rules for gemini")
}

func TestALostConnectionIsShownAndMends(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	address := freePort()
	server := u.start("serve --tick 50ms --listen " + address)
	server.await(gameURL)
	play := u.start("play --web-token s3cret --server " + address + " --web " + freePort())
	url := play.await(pageURL)
	b := openBrowser(t, url+"?token=s3cret", 390, 844)
	healthy := func() {
		t.Helper()
		b.shows("body:not(.stale) #where", "tick")
	}
	healthy()
	if value[bool](b, `document.documentElement.scrollWidth > innerWidth`) {
		t.Error("at a phone's width the page scrolls sideways")
	}

	server.end()
	b.shows("#alarm", "No connection to the game")
	b.keepAnswers()
	b.pane("steer")
	b.click(`[data-nudge="north"]`)
	b.shows("#toast.bad", "no connection to the game, so that was not done")
	b.shows("#alarm", " s old")
	u.start("serve --tick 50ms --listen " + address)
	healthy()

	play.end()
	b.shows("#alarm", " s old")
	u.start("play --web-token s3cret --server " + address + " --web " + url)
	healthy()
}

func TestThePageIsDrawnBeforeItsHeroHasStarted(t *testing.T) {
	t.Parallel()
	broadcaster, site := web.NewBroadcaster(nil, slog.New(slog.DiscardHandler)), must(web.Listen(t.Context(), "127.0.0.1:0", ""))
	broadcaster.Publish(client.Unstarted("Brin"))
	memories := emptyStore(t)
	var wg sync.WaitGroup
	t.Cleanup(wg.Wait)
	wg.Go(func() { broadcaster.Run(t.Context()) })
	wg.Go(func() { _ = site.Serve(t.Context(), web.Page(web.Live(broadcaster, memories, nil))) })
	b := openBrowser(t, site.URL(), 1440, 900)
	b.shows("#alarm", "Waiting for the game")
	eventually(t, "it named the hero", func() bool { return value[bool](b, `document.title.includes("Brin")`) })
}

func TestReplayInABrowser(t *testing.T) {
	u, tin := newUser(t), 0
	// In lockstep, a recording that fell behind would skip ticks.
	simulate(t, func(t *testing.T, sim *simulation) {
		player := &user{t: t, data: u.data, env: u.env}
		sim.serve(gamestest.World{Kind: tinvale.Kind, Seed: 1}, tinvale.Kind.Tick)
		tin = decoded[hero.Summary](player.run(0, "play --ticks 1200 --web off --json --server "+simulatedGame)).Milestones["tin"]
	})
	t.Parallel()
	b := openBrowser(t, u.start("replay --web 127.0.0.1:0").await(pageURL), 1440, 900)
	b.shows("#where", "Replay")
	b.set("#replay-speed", "64")
	b.shows("#milestones .done", "Build a workbench")
	b.click("#replay-play")
	b.shows("#replay-play", "Play")

	b.set("#scrubber", value[string](b, `document.querySelector("#scrubber").max`))
	b.shows("#milestones .done", "Make a bronze pickaxe")
	b.set("#replay-jump", value[string](b, `[...document.querySelector("#replay-jump").options].find((o) => o.text == "%d: Find tin").value`, tin))
	b.shows("#milestones li:not(.done)", "Make a bronze pickaxe")
	b.fieldHolds("#replay-jump", "") // So the same jump can be chosen again.
	b.shows("#bag", "tin ore")
	b.click("#tab-shortages")
	b.shows("#sheet", "make:stone_pick")
	if value[bool](b, `document.querySelector("#pause").checkVisibility() || !document.querySelector('optgroup[label="Shortages"]')`) {
		t.Error("a replay offers to steer, or no jump to a shortage")
	}
}
