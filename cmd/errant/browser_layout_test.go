package main

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/world"
)

// screens are a phone upright and on its side, a small laptop and a larger one.
var screens = [][2]int{{390, 720}, {844, 390}, {1024, 700}, {1280, 800}}

func (b *browser) resize(to [2]int) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(int64(to[0]), int64(to[1])))
	b.holds("the map was drawn at its new size", `{ const map = document.querySelector("#map"); innerWidth === %d && map.width === map.clientWidth }`, to[0])
}

func (b *browser) where() string { return value[string](b, `"at " + innerWidth + "×" + innerHeight`) }

// wantInView checks that each element is all on the screen, and that nothing lies over its middle.
func (b *browser) wantInView(selectors ...string) {
	b.t.Helper()
	for _, selector := range selectors {
		if !value[bool](b, `{ const e = document.querySelector(%q), r = e.getBoundingClientRect();
			r.width > 0 && r.top >= 0 && r.left >= 0 && r.bottom <= innerHeight + 1 && r.right <= innerWidth + 1 &&
			e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)) }`, selector) {
			b.t.Errorf("%s, %s is not in view", b.where(), selector)
		}
	}
}

// wantMapClear checks that the page does not scroll, and that no part of it but speech lies over the map.
func (b *browser) wantMapClear() {
	b.t.Helper()
	faults := value[[]string](b, `{
		const map = document.querySelector("#map"), m = map.getBoundingClientRect(), root = document.documentElement, faults = [];
		if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) faults.push("the page scrolls");
		if (Math.min(m.width, m.height) < 230) faults.push("the map is " + m.width + "×" + m.height);
		for (const e of document.querySelectorAll("#stage > :not(#map, #bubbles, #tip, .unseen)")) if (e.checkVisibility()) faults.push(e.id);
		for (let y = m.top + 2; y < m.bottom - 1; y += 8) for (let x = m.left + 2; x < m.right - 1; x += 8) {
			const over = document.elementFromPoint(x, y);
			if (over !== map) faults.push(over.id || over.tagName);
		}
		[...new Set(faults)] }`)
	if len(faults) > 0 {
		b.t.Errorf("%s, the map is not clear: %q", b.where(), faults)
	}
}

// places gives the corner of each button that can be seen, by its id or its words.
func (b *browser) places() map[string][2]float64 {
	return value[map[string][2]float64](b, `Object.fromEntries([...document.querySelectorAll("header button, #hands button, #camera button, #panes button")]
		.filter((e) => e.checkVisibility()).map((e) => [e.id || e.textContent, [e.getBoundingClientRect().x, e.getBoundingClientRect().y]]))`)
}

func (b *browser) wantUnmoved(before map[string][2]float64) {
	b.t.Helper()
	after := b.places()
	for name := range after {
		if _, was := before[name]; !was {
			delete(after, name)
		}
	}
	if diff := cmp.Diff(before, after); diff != "" {
		b.t.Errorf("%s, controls have moved:\n%s", b.where(), diff)
	}
}

func TestTheFirstScreenSaysWhatTheHeroIsDoingAtEverySize(t *testing.T) {
	t.Parallel()
	u, server := newUser(t), braintest.New(t, func(r braintest.Request) string {
		return braintest.JSON(braintest.Answer{"action": r.Find("explore:"), "thoughts": "There may be more to find beyond the river, so I will look there first."})
	})
	u.more = server.Getenv
	b := playInABrowser(t, u, "--planner gemini:m", 1280, 800)
	b.shows("#mind", "beyond the river")
	b.tell("get:stone_pick, get:wood 30, go:start")
	b.eventually("the hero was at its second order", func() bool {
		you := b.state().You
		return you.Bag["stone_pick"] > 0 && you.Bag["wood"] > 2
	})
	b.pace = nil
	b.shows("#now-orders", "Order 2 of 3: get:wood 30")
	for _, screen := range screens {
		b.resize(screen)
		b.pane("talk")
		b.eventually("it showed the goal", func() bool {
			return strings.Contains(value[string](b, `document.querySelector("#now").textContent`), "playing"+b.state().Goal.ID)
		})
		b.wantInView("#now", "#map", "#conversation", "#mission-text", "#pause", "#zoom-in")
		b.wantMapClear()
		b.picture("play")
		for pane, selector := range map[string]string{"orders": "#steps .doing", "hero": "#stats", "brains": "#slot-planner", "memory": "#search"} {
			b.pane(pane)
			b.wantInView("#now", selector)
			b.picture(pane)
		}
		b.pane("memory")
		for _, tab := range []string{"cells", "events", "actions", "shortages", "players", "property", "decisions"} {
			b.table(tab)
			if value[bool](b, `{ const sheet = document.querySelector("#sheet"); sheet.scrollWidth > sheet.clientWidth }`) {
				t.Errorf("%s, the table of %s is cut off", b.where(), tab)
			}
			b.picture("table-" + tab)
		}
		b.pane("talk")
	}
}

func TestNothingCoversAMazeAtAnySize(t *testing.T) {
	t.Parallel()
	u, _ := withJev(t)
	address := u.serveInLockstep("pacman")
	pace, play := newPacer(t, address, ""), u.start("play --web 127.0.0.1:0 --reflex jev --server "+address)
	play.await("enters pacman")
	pace.tick()
	pace.tick()
	b := openBrowser(t, play.await(pageURL), 1280, 800)
	b.shows("#odds", "order spread")
	for _, screen := range screens {
		b.resize(screen)
		b.wantMapClear()
		b.picture("maze")
		b.click("#take-over")
		b.shows("#hands-help", "taken at the next corner")
		b.shows("#state", "taken over")
		b.wantMapClear()
		b.wantInView("#zoom-in", "#zoom-out", "#follow", `[data-nudge="south"]`)
		b.picture("maze-by-hand")
		b.click("#take-over")
		b.shows("#state", "playing")
	}
}

func TestAPhonesKeyboardLeavesRoomToType(t *testing.T) {
	t.Parallel()
	for _, left := range [][2]int{{390, 380}, {844, 200}} {
		for pane, field := range map[string]string{"talk": "#mission-text", "steer": "#say-text"} {
			s := newStage(t, 390, 720)
			s.pane(pane)
			s.resize(left)
			s.set(field, strings.Repeat("get 3 chalk, ", 9))
			s.wantInView("#now", field, "form:has("+field+") button")
			s.picture("keyboard-" + pane)
		}
	}
}

func TestNoControlMovesUnderTheThumb(t *testing.T) {
	t.Parallel()
	for _, screen := range screens {
		s := newStage(t, screen[0], screen[1])
		rules := &world.Rulebook{Recipes: map[string]world.Recipe{}}
		for i, name := range []string{"wedge", "stick", "slate", "rod", "peg", "a_thing_with_a_very_long_name"} {
			rules.Recipes[name] = world.Recipe{Needs: world.Bag{"chalk": i + 1}}
		}
		hold := func(chalk int) {
			s.mem.Observe(world.Frame{N: s.mem.Now + 1, You: world.You{At: s.mem.You.At, Bag: world.Bag{"chalk": chalk}}, Rulebook: rules})
			s.publish()
			s.holds("the bag was drawn", `document.querySelector("#bag").textContent === "%d chalk"`, chalk)
		}
		hold(1)
		before := s.places()
		s.click("#take-over")
		s.view.Mode = s.take(nil).Mode
		s.publish()
		s.shows("#take-over", "Hand back")
		s.shows("#hands-help", "walk and gather")
		s.wantUnmoved(before)
		for _, chalk := range []int{2, 6, 1} {
			before = s.places()
			s.view.Response.ID, s.view.Response.Text = chalk, "There is no bench in reach, and this line is long enough to need a second one."
			hold(chalk)
			s.wantUnmoved(before)
		}
		s.wantInView(`[data-nudge="west"]`, `[data-nudge="north"]`, "#say-text", "#zoom-in", "#toast")
		s.wantMapClear()
		s.picture("by-hand")
	}
}
