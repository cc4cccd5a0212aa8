package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/digest"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/heroes"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
)

// filesIn returns the contents of every file below a folder, apart from those that SQLite makes for whoever reads.
func filesIn(dir string) map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(path, "-shm") && !strings.HasSuffix(path, "-wal") {
			files[path] = string(must(os.ReadFile(filepath.Join(dir, path))))
		}
		return nil
	})
	return files
}

func TestAHeroOutlivesDamageToItsMemories(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	line := "play --web off --json --server " + u.serveInLockstep("tinvale")
	first := decoded[hero.Summary](u.run(0, line+" --ticks 600"))
	path := filepath.Join(store.HeroDir(u.data, "Brin"), store.MemoryFile)
	contents := must(os.ReadFile(path))
	copy(contents[len(contents)/8192*4096:], bytes.Repeat([]byte{0xa5}, 8192))
	if err := os.WriteFile(path, contents, 0o600); err != nil {
		t.Fatal(err)
	}
	if said := u.run(1, "heroes backup Brin "+filepath.Join(t.TempDir(), "b.zip")).err.String(); !strings.Contains(said, "errant play will salvage") {
		t.Errorf("a backup said %s", said)
	}
	again := u.run(0, line+" --ticks 5")
	kept := must(filepath.Glob(path + ".damaged-*"))
	if len(kept) != 1 || !bytes.Equal(must(os.ReadFile(kept[0])), contents) || !strings.Contains(again.err.String(), kept[0]) {
		t.Fatalf("the original is not %q; it said %s", kept, &again.err)
	}
	if s := decoded[hero.Summary](again); s.Score < first.Score || len(decoded[[]memory.Action](u.run(0, "inspect actions --json"))) < 50 {
		t.Errorf("it went on as %+v, or lost its history", s)
	}
}

func TestAHeroOfFormat1KeepsItsWorldWhateverIsLost(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	if err := os.CopyFS(u.data, os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	backup, elsewhere := filepath.Join(t.TempDir(), "old.zip"), newUser(t)
	dir, lastWeek := store.HeroDir(u.data, "Brin"), time.Now().AddDate(0, 0, -7)
	worlds := filepath.Join(t.TempDir(), "worlds")
	if err := errors.Join(os.Chtimes(filepath.Join(dir, store.MemoryFile), lastWeek, lastWeek), os.Rename(filepath.Join(dir, "worlds"), worlds),
		os.Symlink(worlds, filepath.Join(dir, "worlds"))); err != nil {
		t.Fatal(err)
	}
	stored := string(must(os.ReadFile(filepath.Join(dir, store.MemoryFile))))
	u.run(1, "heroes forget Brin tinvale-2-pzvvgs")
	u.run(0, "heroes backup Brin "+backup)
	if stored != string(must(os.ReadFile(filepath.Join(dir, store.MemoryFile)))) {
		t.Error("the database was changed, though nobody agreed to that")
	}
	elsewhere.run(0, "heroes restore "+backup)
	if d := decoded[digest.Digest](elsewhere.run(0, "inspect summary --since 6d --json")); len(d.Milestones) > 0 {
		t.Errorf("the days since it played have %+v", d)
	}
	if d := decoded[digest.Digest](elsewhere.run(0, "inspect summary --since 8d --json")); !d.Undated || len(d.Milestones) == 0 || d.Milestones[0].Time != nil {
		t.Errorf("its summary is %+v", d)
	}
	if err := os.Remove(filepath.Join(store.HeroDir(u.data, "Brin"), store.MemoryFile)); err != nil {
		t.Fatal(err)
	}
	for _, owner := range []*user{u, elsewhere} {
		if s := decoded[hero.Summary](owner.run(0, "play --tick 0 --ticks 5 --web off --json")); s.World != "tinvale-2-pzvvgs" || s.Milestones["stone_pick"] == 0 {
			t.Errorf("it resumed as %+v", s)
		}
	}
}

func TestAHeroIsBackedUpWhileItPlaysAndGoesOnElsewhere(t *testing.T) {
	t.Parallel()
	home, away, backup := newUser(t), newUser(t), filepath.Join(t.TempDir(), "a backup.zip")
	line := "play --name Ada --web off --json --server " + home.serveInLockstep("tinvale")
	play := home.start(line)
	eventually(t, "it had stored some play", func() bool {
		c := home.start("inspect events --name Ada")
		return c.wait() == 0 && strings.Contains(c.out.String(), "workbench")
	})
	home.run(0, "heroes backup Ada", backup)
	if mode := must(os.Stat(backup)).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("its mode is %v", mode)
	}
	for _, args := range [][]string{{"restore", backup}, {"remove", "Ada"}, {"forget", "Ada", "x"}} {
		if said := home.run(1, "heroes", append(args, "--yes")...).err.String(); !strings.Contains(said, "stop it first") {
			t.Errorf("%s said %s", args[0], said)
		}
	}
	if listed := home.run(0, "heroes").out.String(); !strings.Contains(listed, "playing now") {
		t.Errorf("it lists\n%s", listed)
	}
	play.end()

	away.run(0, "heroes restore", backup)
	resumed := away.run(0, line+" --ticks 5")
	if !strings.Contains(resumed.err.String(), "Ada resumes in") || decoded[hero.Summary](resumed).Milestones["workbench"] == 0 {
		t.Errorf("it said %s", &resumed.err)
	}

	// Neither a restore nor a backup overwrites unasked, and the hero that gives way is kept.
	before, archive := filesIn(away.data), must(os.ReadFile(backup))
	away.run(1, "heroes restore", backup)
	away.run(1, "heroes backup Ada", backup)
	if !maps.Equal(before, filesIn(away.data)) || !bytes.Equal(archive, must(os.ReadFile(backup))) {
		t.Error("something was overwritten")
	}
	old := filesIn(store.HeroDir(away.data, "Ada"))
	away.typed = "Yes\r\n"
	away.run(0, "heroes restore", backup)
	if kept := must(filepath.Glob(filepath.Join(away.data, "heroes", "replaced", "*"))); len(kept) != 1 || !maps.Equal(old, filesIn(kept[0])) {
		t.Errorf("the hero that was replaced is not whole in %q", kept)
	}
}

func TestARestoreLosesNoToken(t *testing.T) {
	t.Parallel()
	u, backup := newUser(t), filepath.Join(t.TempDir(), "b.zip")
	const play = "play --web off --ticks 3 --server "
	first, second := newUser(t).serveInLockstep("tinvale"), newUser(t).serveInLockstep("tinvale")
	u.run(0, play+first)
	u.run(0, "heroes backup Brin "+backup)
	// The hero is lost, and another of its name makes a token of its own for the same host.
	u.run(0, "heroes remove -y Brin")
	u.run(0, play+second)
	u.run(1, play+first)
	u.run(0, "heroes restore -y "+backup)
	for range 2 {
		u.run(0, play+first)
		u.run(0, play+second)
	}
}

// repacked returns a zip file with its entries changed.
func repacked(archive []byte, change func(entries map[string]string)) []byte {
	entries := map[string]string{}
	for _, f := range must(zip.NewReader(bytes.NewReader(archive), int64(len(archive)))).File {
		entries[f.Name] = string(must(io.ReadAll(must(f.Open()))))
	}
	change(entries)
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for name, contents := range entries {
		must(io.WriteString(must(w.Create(name)), contents))
	}
	_ = w.Close()
	return out.Bytes()
}

// withWrongChecksum damages one entry. A flipped bit would not always do, since some change nothing that is unpacked.
func withWrongChecksum(archive []byte, entry string) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range must(zip.NewReader(bytes.NewReader(archive), int64(len(archive)))).File {
		header := f.FileHeader
		if f.Name == entry {
			header.CRC32++
		}
		must(io.Copy(must(w.CreateRaw(&header)), must(f.OpenRaw())))
	}
	_ = w.Close()
	return out.Bytes()
}

func TestADamagedOrForeignBackupIsRefusedWhole(t *testing.T) {
	t.Parallel()
	u, file := newUser(t), filepath.Join(t.TempDir(), "brin.zip")
	u.run(0, "play --tick 0 --ticks 50 --web off")
	u.run(0, "heroes backup Brin "+file)
	good, before := must(os.ReadFile(file)), filesIn(u.data)
	const manifest = "errant-hero.json"
	edited := func(entry, old, with string) []byte {
		return repacked(good, func(e map[string]string) { e[entry] = strings.Replace(e[entry], old, with, 1) })
	}
	for _, c := range []struct {
		want    string
		archive []byte
	}{
		{"not a file from errant", []byte("Dear diary")},
		{"not a file from errant", nil},
		{"cut short", good[:len(good)-100]},
		{"not a file from errant", repacked(good, func(e map[string]string) { delete(e, manifest) })},
		{"damaged", withWrongChecksum(good, store.MemoryFile)},
		{"missing", repacked(good, func(e map[string]string) { delete(e, store.CredentialsFile) })},
		{"newer Errant", edited(manifest, `"version":1`, `"version":2`)},
		{`holds "Brin"`, edited(manifest, "Brin", "Ada")},
		{"memories cannot be read", edited(store.MemoryFile, "SQLite", "sqLITE")},
		{"tinvale-1.json is damaged", edited("worlds/tinvale-1.json", "{", "[")},
		{"no part of a backup", repacked(good, func(e map[string]string) {
			e["../x.json"], e[manifest] = "", strings.Replace(e[manifest], `"files":[`, `"files":["../x.json",`, 1)
		})},
	} {
		if err := os.WriteFile(file, c.archive, 0o600); err != nil {
			t.Fatal(err)
		}
		if said := u.run(1, "heroes restore --yes "+file).err.String(); !strings.Contains(said, c.want) || !maps.Equal(before, filesIn(u.data)) {
			t.Errorf("want %q and nothing changed, and it said %s", c.want, said)
		}
	}
}

func TestHeroesAreListedAndAreForgottenOrRemovedOnlyAfterAsking(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	play := func(flags string) *command { return u.run(0, "play --tick 0 --ticks 20 --web off --json "+flags) }
	first, second := decoded[hero.Summary](play("--name Ada")).World, decoded[hero.Summary](play("--name Ada --seed 2")).World
	if said := play("--name ada").err.String(); !strings.Contains(said, `not your "Ada"`) {
		t.Errorf("a namesake was told %s", said)
	}
	listed := func() (worlds string) {
		for _, h := range decoded[[]heroes.Hero](u.run(0, "heroes --json")) {
			if h.LastPlayed == nil || h.Bytes < 50_000 || h.Playing || h.Error != "" {
				t.Errorf("it lists %+v", h)
			}
			if h.Name == "Ada" {
				worlds = strings.Join(h.Worlds, " ")
			}
		}
		return worlds
	}
	for _, u.typed = range []string{"", "n\n", "\n"} {
		u.run(1, "heroes forget Ada "+first)
		u.run(1, "heroes remove Ada")
	}
	if said := u.run(1, "heroes forget -y Ada nowhere").err.String(); listed() != second+" "+first || !strings.Contains(said, first) {
		t.Fatalf("Ada has the worlds %q, and it said %s", listed(), said)
	}
	u.typed = "y\n"
	u.run(0, "heroes forget Ada "+first)
	if listed() != second || len(decoded[[]memory.Action](u.run(0, "inspect actions --json --name Ada"))) == 0 {
		t.Errorf("Ada has the worlds %q, or has lost the other's actions", listed())
	}
	if back := play("--name Ada --seed 1"); !strings.Contains(back.err.String(), "starts with empty memories") || decoded[hero.Summary](back).World != first {
		t.Errorf("back in the first world, it said %s", &back.err)
	}
	u.run(0, "heroes remove Ada")
	if left := store.Heroes(u.data); len(left) != 1 || left[0] != "ada" {
		t.Errorf("the heroes are %q", left)
	}
}
