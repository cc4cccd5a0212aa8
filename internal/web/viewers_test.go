package web

import (
	"context"
	"log/slog"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/errant/errant/internal/adapter/line"
	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/tinvale/tinvaletest"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/record"
	"github.com/errant/errant/internal/world"
)

// timekeeper counts the ticks that came without the hero's act, from its first on.
type timekeeper struct {
	games.Game
	acted, missed atomic.Int64
	quota         int64
}

func (k *timekeeper) Tick(acts map[string]world.Act) {
	if len(acts) > 0 {
		k.acted.Add(1)
	} else if n := k.acted.Load(); n > 0 && n < k.quota {
		k.missed.Add(1)
	}
	k.Game.Tick(acts)
}

// BenchmarkViewers plays b.N ticks of 50 ms, nine times the usual pace, with
// 100,000 cells remembered. Fifty viewers join at once, and five of them never read.
func BenchmarkViewers(b *testing.B) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	game, mem := tinvaletest.Vast(1, "Brin")
	keeper, data, log := &timekeeper{Game: game, quota: int64(b.N)}, b.TempDir(), slog.New(slog.DiscardHandler)
	w, err := games.Open(data, games.Kind{Name: "vast", New: func(uint64, games.Variant) games.Game { return keeper }}, 1, games.Variant{})
	check(err)
	defer w.Close()
	memories, err := store.Open(data, "Brin", log)
	check(err)
	defer memories.Close()
	memories.Put(w.ID, nil, new(mem.Snapshot()))
	ln, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	address, err := line.ParseAddress(ln.Addr().String())
	check(err)
	site, err := Listen(b.Context(), "127.0.0.1:0", "")
	check(err)

	var (
		wg     sync.WaitGroup
		frames atomic.Int64
	)
	ctx, stop := context.WithCancel(b.Context())
	broadcaster := NewBroadcaster(record.NewWriter(data, 64<<20), log)
	wg.Go(func() { _ = games.Serve(ctx, ln, w, games.Config{Tick: 50 * time.Millisecond, Log: log}) })
	wg.Go(func() { _ = site.Serve(ctx, Page(Live(broadcaster, memories, nil))) })
	wg.Go(func() { broadcaster.Run(ctx) })
	for i := range 50 {
		wg.Go(func() {
			for keeper.acted.Load() == 0 {
				time.Sleep(10 * time.Millisecond)
			}
			conn, res, err := websocket.DefaultDialer.Dial(strings.Replace(site.URL(), "http", "ws", 1)+"api/frames", nil)
			if err != nil {
				return
			}
			defer res.Body.Close()
			context.AfterFunc(ctx, func() { _ = conn.Close() })
			for err == nil && i >= 5 {
				_, _, err = conn.ReadMessage()
				frames.Add(1)
			}
		})
	}
	_, err = client.Run(ctx, client.Session{
		Config: hero.Config{Name: "Brin"}, Server: client.At(address), Store: memories, Ticks: b.N + 1, Log: log, Publish: broadcaster.Publish,
	})
	stop()
	wg.Wait()
	check(err)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(keeper.missed.Load()), "missed-ticks")
	b.ReportMetric(float64(frames.Load())/45, "frames/viewer")
}
