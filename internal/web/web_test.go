package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/games/tinvale/tinvaletest"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/record"
	"github.com/errant/errant/internal/world"
)

func TestGuard(t *testing.T) {
	local := newGuard(&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 7171}, "", "")
	open := newGuard(&net.TCPAddr{IP: net.IPv4zero, Port: 7171}, "0.0.0.0", "s3cret")
	type h = map[string]string
	for _, c := range []struct {
		guard   guard
		url     string
		headers h
		want    int
	}{
		{local, "http://127.0.0.1:7171/", nil, 200},
		{local, "http://LOCALHOST:7171/", h{"Origin": "http://localhost:7171"}, 200},
		{local, "http://127.0.0.1:7171/", h{"Origin": "http://localhost:7171"}, 200},
		{local, "http://localhost:7171/", h{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200},
		{local, "http://localhost:7171/", h{"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script"}, 403},
		{local, "http://evil.example:7171/", nil, 403},
		{local, "http://localhost.evil.example:7171/", nil, 403},
		{local, "http://localhost:8080/", nil, 403},
		{local, "http://localhost:7171/", h{"Origin": "null"}, 403},
		{local, "http://localhost:7171/", h{"Origin": ""}, 403},
		{local, "http://localhost:7171/", h{"Origin": "http://localhost:8080"}, 403},
		{local, "http://localhost:7171/", h{"Origin": "http://localhost"}, 403},
		{local, "http://localhost:7171/", h{"Origin": "https://localhost:7171"}, 403},
		{local, "http://localhost:7171/", h{"Origin": "http://127.0.0.2:7171"}, 403},
		{open, "http://192.0.2.7:7171/", nil, 401},
		{open, "http://127.0.0.1:7171/?token=guess", nil, 401},
		{open, "http://192.0.2.7:9000/?token=s3cret", h{"Origin": "http://192.0.2.7:9000"}, 200},
		{open, "http://192.0.2.7:7171/", h{"Authorization": "Bearer s3cret"}, 200},
		{open, "http://192.0.2.7:7171/", h{"Cookie": "errant_7171=s3cret"}, 200},
		{open, "http://192.0.2.7:7171/", h{"Cookie": "errant_7171=s3cret", "Origin": "http://192.0.2.7:8080"}, 403},
		{open, "http://evil.example:7171/?token=s3cret", nil, 403},
	} {
		r, w := httptest.NewRequest(http.MethodGet, c.url, nil), httptest.NewRecorder()
		for name, value := range c.headers {
			r.Header.Set(name, value)
		}
		c.guard.protect(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})).ServeHTTP(w, r)
		if w.Code != c.want || !strings.HasPrefix(w.Header().Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s with %v: got %d, want %d", c.url, c.headers, w.Code, c.want)
		}
	}
	if got := open.URL(); got != "http://127.0.0.1:7171/?token=s3cret" {
		t.Errorf("the printed URL is %s", got)
	}
}

func TestTheDefaultPortGivesWayAndANamedOneDoesNot(t *testing.T) {
	var sites [2]*Site
	for i := range sites {
		var err error
		sites[i], err = Listen(t.Context(), "", "")
		if err != nil {
			t.Fatal(err)
		}
		defer sites[i].listener.Close()
	}
	if sites[1].bound.Port <= sites[0].bound.Port || !sites[1].bound.IP.IsLoopback() {
		t.Errorf("the sites are at %s and %s", sites[0].URL(), sites[1].URL())
	}
	if _, err := Listen(t.Context(), sites[0].bound.String(), ""); err == nil || !strings.Contains(err.Error(), "--web") {
		t.Errorf("a port that is taken gives %v", err)
	}
}

// views yields a hero's view after each of some ticks.
func views(game *realm.Realm, mem *memory.Memory, ticks int) func(func(*client.View) bool) {
	return func(yield func(*client.View) bool) {
		h := hero.New(hero.Config{Name: "Brin"})
		game.Join("Brin")
		h.Step(hero.Arrival{World: "w", Rulebook: game.Rulebook(), Memory: mem})
		for range ticks {
			fx := h.Step(hero.Tick{Frame: game.Frame("Brin")})
			game.Tick(map[string]world.Act{"Brin": *fx.Act})
			if !yield(&client.View{View: h.View(), Rows: fx.Rows, Brains: client.Unstarted("Brin").Brains}) {
				return
			}
		}
	}
}

// screen applies frames as page/state.js does.
type screen struct {
	Facts map[string]string
	Cells map[world.Pos][2]int
}

func (s *screen) apply(t *testing.T, data []byte) {
	t.Helper()
	var f frame
	if err := json.Unmarshal(data, &f); err != nil {
		t.Fatal(err)
	}
	if f.Key != 0 {
		*s = screen{map[string]string{}, map[world.Pos][2]int{}}
	}
	for name, value := range f.Set {
		s.Facts[name] = string(value)
	}
	for _, name := range f.Unset {
		delete(s.Facts, name)
	}
	var (
		tick   int
		inView sight
	)
	_, _ = json.Unmarshal([]byte(s.Facts["tick"]), &tick), json.Unmarshal([]byte(s.Facts["sight"]), &inView)
	for _, p := range f.Cells {
		for i := 0; i < len(p.Cells); i += 3 {
			s.Cells[(&memory.Chunk{Origin: p.Origin}).Pos(p.Cells[i])] = [2]int{p.Cells[i+1], tick - p.Cells[i+2]}
		}
	}
	for y, runs := range inView.Runs {
		at := inView.Origin.Add(world.Pos{Y: y})
		for i, run := range runs {
			for range run {
				if i%2 == 1 {
					s.Cells[at] = [2]int{s.Cells[at][0], tick}
				}
				at.X++
			}
		}
	}
}

func TestDifferencesAddUpToAKeyFrameEvenWhenViewsAreSkipped(t *testing.T) {
	var (
		fr            framer
		summed, whole screen
		i             int
	)
	for v := range views(tinvale.New(1, true), memory.Restore(memory.Snapshot{}), 400) {
		i++
		if i%7 > 2 {
			summed.apply(t, fr.next(v, time.Time{}).encode())
		}
	}
	var fresh framer
	whole.apply(t, fresh.next(fr.view, time.Time{}).encode())
	if diff := cmp.Diff(whole, summed); diff != "" || len(whole.Cells) < 1000 {
		t.Errorf("over %d cells: %.2000s", len(whole.Cells), diff)
	}
}

func TestAStalledViewerIsSkippedAndThenGetsAKeyFrame(t *testing.T) {
	stalled, reading := &viewer{frames: make(chan []byte, 2), inStep: true}, &viewer{frames: make(chan []byte, 2), inStep: true}
	var got [2]string
	for i := range 6 {
		send([]*viewer{stalled, reading}, func() []byte { return fmt.Append(nil, i) }, func() []byte { return []byte("K") })
		got[1] += string(<-reading.frames)
		for i >= 3 && len(stalled.frames) > 0 {
			got[0] += string(<-stalled.frames)
		}
	}
	if got != [2]string{"01K5", "012345"} {
		t.Errorf("the viewers got %q", got)
	}
}

func TestRecordingsKeepUnderTheirCapAndOpenWhenCut(t *testing.T) {
	const capBytes = 200 << 10
	dir := t.TempDir()
	// Frames carry their time, and are flushed by it, so their size depends on the pace.
	synctest.Test(t, func(t *testing.T) {
		b := NewBroadcaster(record.NewWriter(dir, capBytes), slog.New(slog.DiscardHandler))
		ctx, stop := context.WithCancel(t.Context())
		go func() {
			defer stop()
			for v := range views(tinvale.New(1, true), memory.Restore(memory.Snapshot{}), 4000) {
				b.Publish(v)
				time.Sleep(10 * time.Millisecond)
			}
		}()
		b.Run(ctx)
	})

	files, total := record.List(dir), 0
	var last screen
	for _, file := range files {
		data, _ := os.ReadFile(file)
		total += len(data)
		r, err := record.Open(file)
		if err != nil || r.Cut {
			t.Fatalf("%s: %v", file, err)
		}
		for line := range strings.Lines(string(r.Segment(len(r.Starts) - 1))) {
			last.apply(t, []byte(line))
		}
	}
	if total > capBytes || total < capBytes/3 || last.Facts["tick"] != "3999" {
		t.Errorf("%d files hold %d bytes, and end at tick %s", len(files), total, last.Facts["tick"])
	}

	data, _ := os.ReadFile(files[0])
	for want, contents := range map[string][]byte{"": data[:len(data)-200], "not an Errant recording": data[20:], "newer Errant": []byte("{\"key\":99}\r\n")} {
		path := filepath.Join(dir, "edited")
		if err := os.WriteFile(path, contents, 0o600); err != nil {
			t.Fatal(err)
		}
		if r, err := record.Open(path); want == "" && (err != nil || !r.Cut || r.Frames == 0) || want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// BenchmarkFrames measures what one viewer is sent, with 100,000 cells remembered.
func BenchmarkFrames(b *testing.B) {
	game, mem := tinvaletest.Vast(1, "Brin")
	var (
		fr         framer
		key, total int
	)
	for v := range views(game, mem, b.N+1) {
		if size := len(fr.next(v, time.Now()).encode()); key == 0 {
			key = size
		} else {
			total += size
		}
	}
	b.ReportMetric(float64(key)/1000, "key-kB")
	b.ReportMetric(float64(total)/float64(b.N), "B/tick")
}

func TestAGrowingRulebookIsSentInPartsAndOnlyRealPicturesAreSent(t *testing.T) {
	picture := func(side int) []byte {
		var b bytes.Buffer
		if err := png.Encode(&b, image.NewGray(image.Rect(0, 0, side, side))); err != nil {
			t.Fatal(err)
		}
		return b.Bytes()
	}
	rules := world.Rulebook{Tiles: map[string]world.Tile{}, Sprites: map[string][]byte{"good": picture(32), "vast": picture(4000), "text": []byte("<svg>")}}
	for i := range 300 {
		rules.Tiles[fmt.Sprint("t", i)] = world.Tile{Glyph: string(rune(0x100 + i))}
	}
	book := world.NewBook(rules, nil)
	if got := fmt.Sprint(world.Sorted(bookFacts(book, nil))); got != "[book kinds/128 kinds/256 sprite/good]" {
		t.Errorf("at first it sent %s", got)
	}
	more := world.Rulebook{Tiles: map[string]world.Tile{"new": {Glyph: "n"}}, Sprites: map[string][]byte{"new": picture(32)}}
	if got := fmt.Sprint(world.Sorted(bookFacts(world.NewBook(rules.Merge(more), book.Kinds), book))); got != "[book kinds/256 sprite/new]" {
		t.Errorf("then it sent %s", got)
	}
}

func TestViewsThatAreSkippedLoseNoRow(t *testing.T) {
	const published = 3 * maxBacklog
	views := newBacklog()
	for id := range int64(published) {
		views.push(&client.View{Rows: []memory.Row{memory.Decision{ID: id}}})
	}
	var popped, next int64
	for ; !views.empty(); popped++ {
		<-views.ready
		for _, row := range views.pop().Rows {
			if row.RowID() == next {
				next++
			}
		}
	}
	if popped != maxBacklog || next != published || len(views.ready) > 0 {
		t.Errorf("%d views had the first %d of %d rows", popped, next, published)
	}
}

func TestTheEndOfARunWaitsForItsPagesButNotForEver(t *testing.T) {
	for answer, want := range map[time.Duration]time.Duration{time.Second: time.Second, time.Minute: farewellTimeout} {
		synctest.Test(t, func(t *testing.T) {
			b, began := NewBroadcaster(nil, nil), time.Now()
			b.owed.Add(1)
			defer time.AfterFunc(answer, func() { b.owed.Add(-1) }).Stop()
			b.Farewell()
			if took := time.Since(began).Truncate(time.Second); took != want {
				t.Errorf("for a page that answers in %v, it waited %v", answer, took)
			}
		})
	}
}
