package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/world"
)

// awkward is a name that would break a path or a query that was put together carelessly.
const awkward = `../O'Neil?#% "é"`

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func opened(t *testing.T, data string) *Store {
	t.Helper()
	s, err := Open(data, awkward, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func lived() *memory.Memory {
	m := memory.Restore(memory.Snapshot{})
	_ = m.Knowledge().Learn(world.Rulebook{Tiles: map[string]world.Tile{"mud": {Glyph: ".", Walk: true}, "salt": {Glyph: "s", Gives: "salt"}}})
	for n, area := range []string{"", "cellar"} {
		m.Observe(world.Frame{
			N: 1<<40 + n, You: world.You{Area: area, Milestones: []string{"first"}}, View: world.View{Origin: world.Pos{X: -17, Y: -1}, Rows: []string{".s🌲", " .."}},
			Events: []world.Event{{Kind: "speech", Text: "Salt to the east'); DROP TABLE events; --"}},
		})
	}
	m.Refusal("make:brine", world.Bag{"salt": 2})
	m.Note("Remember this.")
	m.EndGoal(m.BeginGoal(world.Goal{Verb: world.Get, Target: "salt"}, "gemini"), memory.Failed, "no way")
	return m
}

func TestMemoriesComeBackWholeAndEachWorldHasItsOwn(t *testing.T) {
	data, m := filepath.Join(t.TempDir(), "a folder?#%"), lived()
	decision := memory.Decision{ID: m.NextID(), Options: []memory.Choice{{ID: "a", Score: 1}}, Then: []string{"b"}, System: "master", Prompt: "turn", Outcome: "done"}
	s, want := opened(t, data), m.Snapshot()
	s.Put("one", append(m.Drain(), decision), &want)
	s.Put("two", nil, new(memory.Restore(memory.Snapshot{}).Snapshot()))
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}

	r := must(Inspect(data, awkward))
	defer r.Close()
	got := must(r.Snapshot("one"))
	decisions, _, _ := Decisions.Read(r, Query{World: "one"})
	found, _, _ := Events.Read(r, Query{World: "one", Search: "'); drop SALT"})
	for _, diff := range []string{
		cmp.Diff(want.State, got.State, cmpopts.EquateEmpty()), cmp.Diff(want.Cells(""), got.Cells("")), cmp.Diff(want.Goals, got.Goals),
		cmp.Diff(want.Shortages, got.Shortages), cmp.Diff(want.Book.Kinds, got.Book.Kinds), cmp.Diff([]memory.Decision{decision}, decisions),
		cmp.Diff([]string{"two", "one"}, must(r.Worlds())), cmp.Diff([]string{awkward}, Heroes(data)), cmp.Diff(1, len(found)),
		cmp.Diff([]memory.Cell{}, must(r.Snapshot("two")).Cells("")),
	} {
		if diff != "" {
			t.Error(diff)
		}
	}
}

func TestSinceBringsRowsThatChanged(t *testing.T) {
	s := opened(t, t.TempDir())
	defer s.Close()
	write := func(rows ...memory.Row) {
		s.Put("w", rows, nil)
		if s.Flush() != nil {
			t.Fatal("cannot write")
		}
	}
	write(memory.Shortage{ID: 1}, memory.Shortage{ID: 2})
	_, since, _ := Shortages.Read(s.Reader, Query{World: "w"})
	write(memory.Shortage{ID: 1, MadeGood: new(9)})
	got, _, _ := Shortages.Read(s.Reader, Query{World: "w", Since: since})
	if diff := cmp.Diff([]memory.Shortage{{ID: 1, MadeGood: new(9)}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFailingDiskLosesOnlyWhatOverflowsAndCountsIt(t *testing.T) {
	s := opened(t, t.TempDir())
	defer s.Close()
	must(s.db.Exec("PRAGMA query_only = 1"))
	rows := make([]memory.Row, maxJournal+7)
	for i := range rows {
		rows[i] = memory.Event{ID: int64(i % 100)}
	}
	s.Put("w", rows, new(lived().Snapshot()))
	if s.Flush() == nil {
		t.Fatal("the write did not fail")
	}
	must(s.db.Exec("PRAGMA query_only = 0"))
	var dropped int
	if err := s.Flush(); err != nil || s.db.QueryRow("SELECT dropped_rows FROM hero").Scan(&dropped) != nil || dropped != 7 {
		t.Errorf("%d rows were counted as lost, and then %v", dropped, err)
	}
	if n := len(must(s.Snapshot("w")).Cells("")); n != 10 {
		t.Errorf("%d cells were kept", n)
	}
}

func TestADatabaseThatIsOpenOrFromANewerErrantIsNamedAndLeftAlone(t *testing.T) {
	data := t.TempDir()
	s := opened(t, data)
	if _, err := Open(data, awkward, nil); !errors.Is(err, ErrPlaying) || !s.Playing() {
		t.Errorf("a second player got %v", err)
	}
	must(s.db.Exec("PRAGMA user_version = 99"))
	if err := s.Close(); err != nil || s.Playing() {
		t.Fatalf("after closing with %v, it may still seem to be playing", err)
	}
	before := must(os.ReadFile(s.path))
	_, err := Open(data, awkward, nil)
	if err == nil || !strings.Contains(err.Error(), "newer Errant") || !strings.Contains(err.Error(), s.path) || !bytes.Equal(before, must(os.ReadFile(s.path))) {
		t.Errorf("it gives %v", err)
	}
}

func TestWhatAKilledRunLeftRunningIsStoppedAtItsLastTick(t *testing.T) {
	data, m := t.TempDir(), lived()
	m.BeginGoal(world.Goal{Verb: world.Get, Target: "salt"}, "rules")
	m.Now += 30
	s := opened(t, data)
	s.Put("w", m.Drain(), new(m.Snapshot()))
	_ = s.Close()
	s = opened(t, data)
	defer s.Close()
	if got, _, _ := Actions.Read(s.Reader, Query{World: "w", Last: 1}); got[0].Outcome != memory.Stopped || got[0].Last-got[0].Tick != 30 {
		t.Errorf("it is stored as %+v", got)
	}
}

func TestASearchFindsTheWordsThatTablesShow(t *testing.T) {
	s := opened(t, t.TempDir())
	defer s.Close()
	s.Put("w", []memory.Row{
		memory.Shortage{ID: 1, Item: "tin_ore", Found: memory.ByCheck}, memory.Shortage{ID: 2, Found: memory.ByRefusal, MadeGood: new(4)},
		memory.Action{ID: 3, By: "user"}, memory.Action{ID: 4, Outcome: memory.Failed, Why: "ÉLAN is in the way"},
	}, nil)
	_ = s.Flush()
	for words, want := range map[string]int64{"not yet": 1, "Tin ore": 1, "its own check": 1, "the server": 2, "running": 3, "you": 3, "failed: élan": 4} {
		shortages, _, _ := Shortages.Read(s.Reader, Query{World: "w", Search: words})
		actions, _, _ := Actions.Read(s.Reader, Query{World: "w", Search: words})
		if len(shortages)+len(actions) != 1 || len(shortages) == 1 && shortages[0].ID != want || len(actions) == 1 && actions[0].ID != want {
			t.Errorf("%q finds %v and %v, want row %d", words, shortages, actions, want)
		}
	}
}

func TestOldCheckpointsAreThinnedAndStillDateThings(t *testing.T) {
	s, now := opened(t, t.TempDir()), time.Now().Truncate(time.Hour)
	defer s.Close()
	err := inTx(s.db, func(tx *sql.Tx) error {
		b := newBatch(tx)
		err := s.enter(b, "w")
		for ago := 72 * time.Hour; ago >= 0; ago -= 20 * time.Second {
			err = errors.Join(err, putCheckpoint(b, s.written.id, Checkpoint{Time: now.Add(-ago)}))
		}
		return errors.Join(err, thinCheckpoints(b, s.written.id, now))
	})
	if _, all, _ := s.Checkpoints("w", time.Time{}); err != nil || len(all) > 24+48*60+31 {
		t.Fatalf("%d are left: %v", len(all), err)
	}
	for ago, slack := range map[time.Duration]time.Duration{5 * time.Minute: 0, 8 * time.Hour: time.Minute, 60 * time.Hour: time.Hour} {
		if before, _, _ := s.Checkpoints("w", now.Add(-ago)); now.Sub(before.Time) < ago || now.Sub(before.Time) > ago+slack {
			t.Errorf("the checkpoint for %v ago is %v old", ago, now.Sub(before.Time))
		}
	}
}

func TestLedgersOfOneFolderShareTheirCounts(t *testing.T) {
	data := t.TempDir()
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			l := must(OpenLedger(data))
			defer l.Close()
			for range 25 {
				if err := l.Update("m", func(a *quota.Account) { a.Calls++ }); err != nil {
					t.Error(err)
				}
			}
		})
	}
	wg.Wait()
	l := must(OpenLedger(data))
	defer l.Close()
	_ = l.Update("m", func(a *quota.Account) {
		if a.Calls != 100 {
			t.Errorf("%d of 100 calls were counted", a.Calls)
		}
	})
}

func TestPastItsCapADatabaseLosesItsOldestHistoryAndStopsGrowing(t *testing.T) {
	const limit = 1 << 20
	s := opened(t, t.TempDir())
	defer s.Close()
	s.Put("first", nil, new(lived().Snapshot()))
	for id := range int64(3000) {
		s.Put(fmt.Sprint("w", id/500), []memory.Row{memory.Decision{ID: id + 1, System: fmt.Sprint(id), Prompt: strings.Repeat("x", 2000)}}, nil)
		if id%50 == 49 {
			err := errors.Join(s.Flush(), inTx(s.db, func(tx *sql.Tx) error { return shrink(newBatch(tx), limit) }))
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	var size int
	latest, _, _ := Decisions.Read(s.Reader, Query{World: "w5", Last: 1})
	if s.db.QueryRow("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").Scan(&size) != nil || size > limit*3/2 {
		t.Errorf("it takes %d bytes", size)
	}
	if latest[0].System != "2999" || len(must(s.Snapshot("first")).Cells("")) != 10 {
		t.Error("it lost its latest decision, or an old world's map")
	}
}
