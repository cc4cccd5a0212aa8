package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"sort"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/record"
)

// shownRow is what a row of the page's tables and one of inspect's have in common.
type shownRow struct {
	Tick      int
	What, End string
}

// table opens a tab, and returns the text of its cells once it is up to date.
func (b *browser) table(tab string) [][]string {
	b.t.Helper()
	b.click("#tab-" + tab)
	return b.cells()
}

func (b *browser) cells() (cells [][]string) {
	b.t.Helper()
	eventually(b.t, "the table was drawn", func() bool {
		cells = value[[][]string](b, `document.querySelector("#sheet").ariaBusy ? null : [...document.querySelectorAll("#sheet tbody tr")].map((r) => [...r.cells].map((c) => c.textContent))`)
		return cells != nil
	})
	return cells
}

// agreed is for each table: the columns of the page that hold a shownRow's What and End, and the same from inspect, newest first.
var agreed = []struct {
	tab       string
	what, end int
	inspect   func(u *user) []shownRow
}{
	{"actions", 3, 5, inspected("actions", func(a memory.Action) shownRow {
		return shownRow{a.Tick, a.What + pageTimes(a.Count), strings.TrimSuffix(cmp.Or(a.Outcome, "running")+": "+a.Why, ": ")}
	})},
	{"decisions", 3, 5, inspected("decisions", func(d memory.Decision) shownRow { return shownRow{d.Tick, d.Choice, cmp.Or(d.Outcome, "running")} })},
	{"events", 1, 3, inspected("events", func(e memory.Event) shownRow { return shownRow{e.Tick, e.Kind, e.Text + pageTimes(e.Count)} })},
	{"shortages", 3, 5, inspected("shortages", func(s memory.Shortage) shownRow {
		return shownRow{s.Tick, s.For, map[bool]string{true: "not yet", false: "made good"}[s.MadeGood == nil]}
	})},
}

func pageTimes(n int) string { return strings.Replace(times(n), "x", "×", 1) }

func inspected[T any](memory string, shown func(T) shownRow) func(*user) []shownRow {
	return func(u *user) (rows []shownRow) {
		for _, row := range slices.Backward(decoded[[]T](u.run(0, "inspect --json "+memory))) {
			rows = append(rows, shown(row))
		}
		return rows
	}
}

// shown reads a table. A row that stands for several reflexes is repeated, with only its End.
func (b *browser) shown(tab string, what, end int) (rows []shownRow) {
	for _, cells := range b.table(tab) {
		row, more := shownRow{must(strconv.Atoi(strings.ReplaceAll(cells[0], ",", ""))), cells[what], cells[end]}, 0
		if _, err := fmt.Sscanf(row.End, "done, after %d more", &more); err == nil {
			row.End = memory.Done
		} else if tab == "shortages" && row.End != "not yet" {
			row.End = "made good"
		}
		rows = append(append(rows, row), slices.Repeat([]shownRow{{End: memory.Done}}, more)...)
	}
	return rows
}

// differs says how the page's rows differ from the latest 200 of some others, or returns "".
func differs(page, stored []shownRow) string {
	stored = stored[:min(len(stored), 200)]
	for i, row := range page[:min(len(page), len(stored))] {
		if row != stored[i] && (row.What != "" || row.End != stored[i].End) {
			return fmt.Sprintf("row %d is %+v, and not %+v", i, row, stored[i])
		}
	}
	if len(page) != len(stored) {
		return fmt.Sprintf("it has %d rows, and not %d", len(page), len(stored))
	}
	return ""
}

// wantAgreement compares the tables with those of inspect, and returns them. The store is written a moment after the page is told.
func (b *browser) wantAgreement(u *user, when string) map[string][]shownRow {
	b.t.Helper()
	all := map[string][]shownRow{}
	for _, table := range agreed {
		var diff string
		if !comesTrue(func() bool {
			all[table.tab] = b.shown(table.tab, table.what, table.end)
			diff = differs(all[table.tab], table.inspect(u))
			return diff == ""
		}) {
			b.t.Fatalf("%s, the page's %s and inspect's differ: %s", when, table.tab, diff)
		}
	}
	return all
}

// summaryLine is the part of the page that the fleet's list repeats.
const summaryLine = `[document.querySelector("#state").textContent, document.querySelector("#now-orders").textContent].join("|")`

// TestThePageTheReplayTheFleetAndInspectAgree plays at random, with restarts, and then scrubs to and fro in the last run's recording.
func TestThePageTheReplayTheFleetAndInspectAgree(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			dice, u := rand.New(rand.NewPCG(seed, 15)), newUser(t)
			address, page := u.start(fmt.Sprint("serve --tick 0 --listen 127.0.0.1:0 --seed ", seed+1)).await(`127\.0\.0\.1:\d+`), freePort()
			file := tempFile(t, fmt.Sprintf("[[hero]]\nname = \"Brin\"\nserver = %q\nrecord_mb = 64\nplanner = %q\n", address, []string{"rules", "random"}[seed]))
			pace, fleet := newPacer(t, address, ""), u.start("fleet --web "+page, file)
			fleet.await("enters tinvale")
			b := openBrowser(t, fleet.await(pageURL)+"heroes/Brin/", 1280, 800)
			commands := []string{
				`{tell: "get:wood 4"}`, `{tell: "never:explore, get:iron"}`, `{tell: "get:stone 3, go:start, repeat"}`, `{mission: ""}`, `{mission: ""}`,
				`{mode: "paused"}`, `{mode: "playing"}`, `{nudge: "west"}`, `{go: [3, 3]}`,
			}
			type moment struct {
				tick   int
				tables map[string][]shownRow
			}
			var moments []moment
			const rounds = 7
			for round := range rounds {
				if round == 1 || round == 2 && dice.IntN(2) == 0 {
					fleet.end()
					b.shows("#state", "stopped")
					if rows := b.wantAgreement(u, "after a stop")["actions"]; slices.ContainsFunc(rows, func(r shownRow) bool { return r.End == "running" }) {
						t.Errorf("a goal is still running: %v", rows)
					}
					fleet, moments = u.start("fleet --web "+page, file), nil
					fleet.await("resumes in")
					b.shows("body:not(.stale) #where", "tick")
				}
				b.steer(commands[dice.IntN(len(commands))])
				for range 1 + dice.IntN(120) + 300*min(round/2, 1) {
					pace.tick()
				}
				tick := pace.now
				b.shows("#where", "tick "+withCommas(tick)+" ")
				moments = append(moments, moment{tick, b.wantAgreement(u, fmt.Sprint("at tick ", tick))})
				b.wantAsListed(strings.TrimSuffix(b.url, "heroes/Brin/"))
			}
			fleet.end()

			b.do(chromedp.Navigate(u.start("replay --web 127.0.0.1:0").await(pageURL)))
			b.shows("#where", "Replay")
			b.click("#replay-play")
			b.shows("#replay-play", "Play")
			first := b.scrub(0)
			dice.Shuffle(len(moments), func(i, j int) { moments[i], moments[j] = moments[j], moments[i] })
			for _, m := range moments {
				b.wantReplayed(m.tick, first, m.tables)
			}
		})
	}
}

// wantReplayed checks that a replay which begins at the tick first shows each table as the page did at a later one.
// A tick may have several frames, as when a brain answers within it, and the page was read at one of them.
func (b *browser) wantReplayed(tick, first int, tables map[string][]shownRow) {
	b.t.Helper()
	from, to := b.frameOf(tick), b.frameOf(tick+1)
	for _, table := range agreed {
		diff := "the recording lacks that tick"
		for frame := from; frame < to && diff != ""; frame++ {
			b.scrub(frame)
			replayed, live := b.shown(table.tab, table.what, table.end), tables[table.tab]
			// The recording need not have what is from before its run.
			if i := slices.IndexFunc(live, func(r shownRow) bool { return r.What != "" && r.Tick <= first }); i >= 0 {
				live, replayed = live[:i], replayed[:min(i, len(replayed))]
			}
			diff = differs(replayed, live)
		}
		if diff != "" {
			b.t.Errorf("at tick %d, the replay's %s and the page's differ: %s", tick, table.tab, diff)
		}
	}
}

// wantAsListed compares a hero's page with its row in the fleet's list, which it opens in a second tab.
func (b *browser) wantAsListed(url string) {
	b.t.Helper()
	own := value[string](b, summaryLine)
	ctx, closeTab := chromedp.NewContext(b.ctx)
	list := &browser{t: b.t, ctx: ctx}
	list.do(chromedp.Navigate(url))
	list.shows("#heroes .state", "")
	listed := value[string](list, `[document.querySelector("#heroes .state").textContent, document.querySelector("#heroes .clamped")?.textContent ?? "No orders. It follows its own goals."].join("|")`)
	closeTab()
	if listed != own {
		b.t.Errorf("the page says %q, and the list %q", own, listed)
	}
	b.holds("the page was in view again", `!document.hidden`)
}

func withCommas(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", withCommas(n/1000), n%1000)
}

// scrub moves a replay that is paused to a frame, and returns its tick.
func (b *browser) scrub(frame int) int {
	b.t.Helper()
	b.set("#scrubber", strconv.Itoa(frame))
	b.holds("the replay had moved", `document.querySelector("#scrubber").dataset.shown === "%d"`, frame)
	return value[int](b, `Number(document.querySelector("#scrubber").ariaValueText.slice(5))`)
}

// frameOf scrubs to and fro to find the first frame that is not before a tick.
func (b *browser) frameOf(tick int) int {
	b.t.Helper()
	frames := 1 + value[int](b, `Number(document.querySelector("#scrubber").max)`)
	return sort.Search(frames, func(frame int) bool { return b.scrub(frame) >= tick })
}

// TestAReplayOfFormat1ShowsNothingAsRunningAtItsEnd uses a recording that lacks the end of its last goal.
func TestAReplayOfFormat1ShowsNothingAsRunningAtItsEnd(t *testing.T) {
	t.Parallel()
	u, file := newUser(t), record.List(store.RecordingsDir("testdata/format1", "Brin"))[0]
	b := openBrowser(t, u.start("replay --web 127.0.0.1:0", file).await(pageURL), 844, 390)
	b.shows("#state", "playing")
	b.scrub(150)
	b.shows("#state", "stopped")
	b.wantMapClear()
	b.picture("replay")
	b.pane("memory")
	if rows := b.table("decisions"); rows[0][5] != memory.Stopped || strings.Contains(fmt.Sprint(rows), "running") {
		t.Errorf("the decisions are %q", rows)
	}
	b.click("#sheet tr:last-child button")
	b.shows("#decision", "← chosen")

	whole := must(os.ReadFile(file))
	b.do(chromedp.Navigate(u.start("replay --web 127.0.0.1:0", tempFile(t, string(whole[:len(whole)*9/10]))).await(pageURL)))
	b.shows("#state", "playing")
	b.scrub(value[int](b, `Number(document.querySelector("#scrubber").max)`))
	b.shows("#alarm", "The recording breaks off here")
	b.pane("memory")
	if rows := b.table("decisions"); rows[0][5] != "its end was not recorded" {
		t.Errorf("of a recording that was cut, the decisions are %q", rows)
	}
}

func TestASearchFindsAnyRowByWhatItShows(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	address := u.serveInLockstep("tinvale")
	u.run(0, "play --web off --ticks 1100 --server "+address)
	newPacer(t, address, "")
	play := u.start("play --web 127.0.0.1:0 --mission get:iron_pick --server " + address)
	b, dice := openBrowser(t, play.await(pageURL), 1280, 800), rand.New(rand.NewPCG(1, 2))
	b.shows("#where", "tick")
	for _, tab := range []string{"decisions", "cells", "events", "actions", "shortages", "property"} {
		rows := b.table(tab)
		if len(rows) == 0 {
			t.Fatalf("there are no %s", tab)
		}
		for _, row := range [][]string{rows[0], rows[dice.IntN(len(rows))], rows[len(rows)-1]} {
			for _, words := range []string{strings.Join(row, " "), strings.ToUpper(row[len(row)-1])} {
				b.set("#search", words)
				if found := b.cells(); !slices.ContainsFunc(found, func(r []string) bool { return slices.Equal(r, row) }) {
					t.Errorf("among the %s, %q does not find %q", tab, words, row)
				}
			}
		}
	}
}

func TestTheFleetsListPutsFirstThoseWhoNeedTheOwner(t *testing.T) {
	t.Parallel()
	u, server := newUser(t), braintest.New(t, braintest.Sensible)
	server.Interfere(func(int, braintest.Request) *braintest.Reply {
		return braintest.Error(429, "quota_exceeded", "No more.")
	})
	u.more = server.Getenv
	fleet := u.start("fleet --web 127.0.0.1:0", tempFile(t, "tick = '100ms'\n"+
		"[[hero]]\nname = 'Ada'\nmission = 'wait'\n[[hero]]\nname = 'Bo'\n[[hero]]\nname = 'Cy'\n"+
		"[[hero]]\nname = 'Di'\nmission = 'get:moonstone'\n[[hero]]\nname = 'Ed'\nplanner = 'gemini:m'\n"))
	b := openBrowser(t, fleet.await(pageURL), 390, 720)
	b.holds("all were playing", `document.querySelectorAll("#heroes .state.good").length === 5`)
	for name, mode := range map[string]string{"Bo": "paused", "Cy": "manual"} {
		res, err := http.Post(b.url+"heroes/"+name+"/api/steer", "", strings.NewReader(fmt.Sprintf(`{"mode":%q}`, mode)))
		if err != nil || res.Body.Close() != nil {
			t.Fatal(err)
		}
	}
	b.holds("they were in order", `[...document.querySelectorAll("#heroes tr")].map((r) => r.cells[0].textContent + " " + r.querySelector(".state").textContent).join() ===
		"Di playing,Ed playing,Bo paused,Cy taken over,Ada playing"`)
	b.shows("#heroes tr:nth-child(1)", "Orders failed: there is no such item")
	b.shows("#heroes tr:nth-child(2) .bad", "gemini:m is resting")
	b.shows("#totals", "2 need attention")
	for _, screen := range screens {
		b.do(chromedp.EmulateViewport(int64(screen[0]), int64(screen[1])))
		if value[bool](b, `{ const list = document.querySelector("#fleet"); list.scrollWidth > list.clientWidth }`) {
			t.Errorf("%s, the list is cut off", b.where())
		}
		b.picture("fleet")
	}
}
