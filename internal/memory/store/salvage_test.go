package store

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	page       = 4096
	livedRows  = 600
	tokensPage = 2 // counted from 0
)

// livedLong returns a closed database with long rows and short, and enough of each to fill several pages.
func livedLong(t *testing.T) (path string) {
	t.Helper()
	s, m := opened(t, t.TempDir()), lived()
	for i := range livedRows {
		m.Remark(memory.Event{Kind: world.EventSpeech, Text: fmt.Sprint("These are the words of line ", i)})
	}
	for range 4 {
		m.Write(memory.Decision{ID: m.NextID(), Prompt: strings.Repeat("long ", 2000)})
		m.Converse(memory.MessageOwner, "", strings.Repeat("long ", 400))
	}
	s.Put("w", m.Drain(), new(m.Snapshot()))
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	return s.path
}

// reopen puts a database in a new folder, and plays on with it. It returns the token, and how many events were left.
func reopen(t *testing.T, contents []byte) (token string, events int) {
	t.Helper()
	data := t.TempDir()
	path := filepath.Join(HeroDir(data, awkward), MemoryFile)
	if err := create(path); err != nil || os.WriteFile(path, contents, 0o600) != nil {
		t.Fatal("cannot write", err)
	}
	damaged := ExamineHero(filepath.Dir(path)) != nil
	s := opened(t, data)
	m, worlds, err := s.Recall("w")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range worlds {
		rows, _, err := Events.Read(s.Reader, Query{World: name})
		if _, _, errDecisions := Decisions.Read(s.Reader, Query{World: name}); err != nil || errDecisions != nil {
			t.Error(err, errDecisions)
		}
		events += len(rows)
	}
	token = must(s.Credentials.Token("localhost", ""))
	s.Put("w", nil, new(m.Snapshot()))
	if err := s.Close(); err != nil || ExamineHero(filepath.Dir(path)) != nil {
		t.Errorf("it closes with %v, and is then %v", err, ExamineHero(filepath.Dir(path)))
	}
	if kept := must(filepath.Glob(path + ".damaged-*")); damaged && (len(kept) != 1 || !bytes.Equal(must(os.ReadFile(kept[0])), contents)) {
		t.Errorf("the original is not among %q", kept)
	}
	return token, events
}

func TestWhicheverTwoPagesAreOverwrittenTheHeroGoesOn(t *testing.T) {
	t.Parallel()
	path := livedLong(t)
	downgrade(t, path)
	whole, noise := must(os.ReadFile(path)), rand.NewChaCha8([32]byte{})
	lostMost := 0
	for first := range len(whole)/page - 1 {
		contents := bytes.Clone(whole)
		clear(contents[first*page:][:2*page])
		if first%2 == 0 {
			_, _ = noise.Read(contents[first*page:][:2*page])
		}
		token, events := reopen(t, contents)
		if hit := first == tokensPage || first+1 == tokensPage; token != oldToken && !hit {
			t.Errorf("with pages %d and %d gone, the token is lost", first, first+1)
		}
		if events < livedRows*2/3 {
			lostMost++
		}
	}
	// Only the loss of the page at the root of the table takes more than the rows that were on the two.
	if lostMost > 2 {
		t.Errorf("in %d of %d places, damage cost over a third of the events", lostMost, len(whole)/page-1)
	}
}

func TestAFileThatIsCutShortOrIsNoDatabaseIsSalvaged(t *testing.T) {
	t.Parallel()
	path := livedLong(t)
	downgrade(t, path)
	whole := must(os.ReadFile(path))
	if token, events := reopen(t, whole[:len(whole)-5*page-100]); token != oldToken || events < livedRows/2 {
		t.Errorf("cut short, it has the token %q and %d events", token, events)
	}
	if _, events := reopen(t, bytes.Repeat([]byte("rubbish "), 999)); events != 0 {
		t.Errorf("rubbish has %d events", events)
	}
}

func TestDamageInsideAPageIsFoundAndSalvaged(t *testing.T) {
	t.Parallel()
	path := livedLong(t)
	downgrade(t, path)
	whole, noise := must(os.ReadFile(path)), rand.NewChaCha8([32]byte{1})
	for range 40 {
		contents, dice := bytes.Clone(whole), rand.New(noise)
		_, _ = noise.Read(contents[dice.IntN(len(whole)-600):][:1+dice.IntN(600)])
		reopen(t, contents)
	}
}

func TestSalvageKeepsTheDatesAndTotalsOfAnUpgradedHero(t *testing.T) {
	t.Parallel()
	path := livedLong(t)
	downgrade(t, path)
	data := filepath.Dir(filepath.Dir(filepath.Dir(path)))
	s := opened(t, data)
	m, _, _ := s.Recall("w")
	m.Usage.Calls = 7
	s.Put("w", nil, new(m.Snapshot()))
	must(s.db.Exec("UPDATE checkpoints SET time = time - 1000"))
	_ = s.Flush()
	must(s.db.Exec("UPDATE worlds SET lore = 'overwritten'"))
	_ = s.Close()

	s = opened(t, data)
	defer s.Close()
	_, dates, _ := s.Checkpoints("w", time.Time{})
	if state := must(s.State("w")); len(dates) != 2 || state.Usage != m.Usage || state.Now != m.Now || len(state.Reached) != 1 {
		t.Errorf("it has %d checkpoints, and the state %+v", len(dates), state)
	}
}

func TestTheLogOfAKilledRunIsNeitherLostNorMovedIntoTheOriginal(t *testing.T) {
	t.Parallel()
	s, m := opened(t, t.TempDir()), lived()
	defer s.Close()
	s.Put("w", m.Drain(), new(m.Snapshot()))
	_ = s.Flush()
	data := t.TempDir()
	path := filepath.Join(HeroDir(data, awkward), MemoryFile)
	if err := errors.Join(create(path), copyFile(s.path+"-wal", path+"-wal")); err != nil {
		t.Fatal(err)
	}
	if _, err := Inspect(data, awkward); !errors.Is(err, ErrDamaged) || len(Heroes(data)) > 0 {
		t.Errorf("an empty database is read with %v", err)
	}
	again := opened(t, data)
	defer again.Close()
	kept := must(filepath.Glob(path + ".damaged-*"))
	if len(must(again.Snapshot("w")).Cells("")) != 10 || len(kept) != 2 || !isEmpty(kept[0]) || !hasLog(kept[0]) {
		t.Errorf("the map is lost, or the original is not %q", kept)
	}
}
