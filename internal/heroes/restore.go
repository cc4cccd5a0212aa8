package heroes

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/errant/errant/internal/games/bundled"
	"github.com/errant/errant/internal/memory/store"
)

// Limits on a backup that is restored. The sizes are in bytes, unpacked.
const (
	maxEntries  = 100_000
	maxManifest = 8 << 20
	maxUnpacked = 8 << 30
)

// Restored is what a restore has done.
type Restored struct {
	Name string
	Made time.Time
	// Displaced is where the hero that had the name has been moved to, or empty if there was none.
	Displaced string
}

// Restore brings a hero back from a backup. Nothing in the data folder changes unless all of the backup is sound.
// A hero of the same name gives way only if the user agrees, and is then moved aside and not deleted.
func Restore(data, file string, confirm Confirm) (Restored, error) {
	archive, err := zip.OpenReader(file)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return Restored{}, err
	} else if err != nil {
		return Restored{}, refusal(file, errForeign)
	}
	defer archive.Close()
	m, err := readManifest(&archive.Reader)
	if err != nil {
		return Restored{}, refusal(file, err)
	}
	// The folder of the heroes may be on a disk of its own, and a rename cannot leave one.
	home := filepath.Dir(store.HeroDir(data, m.Name))
	if err := os.MkdirAll(home, 0o700); err != nil {
		return Restored{}, fmt.Errorf("%w; choose another folder with --data", err)
	}
	staging, err := os.MkdirTemp(home, ".restore")
	if err != nil {
		return Restored{}, fmt.Errorf("%w; choose another folder with --data", err)
	}
	defer os.RemoveAll(staging)
	for _, entry := range m.Files {
		if err := unpack(&archive.Reader, entry, staging); err != nil {
			return Restored{}, refusal(file, err)
		}
	}
	if err := examine(staging, m.Name); err != nil {
		return Restored{}, refusal(file, err)
	}
	displaced, err := moveIn(data, m, staging, confirm)
	return Restored{m.Name, m.Made, displaced}, err
}

var errForeign = errors.New("it is not a file from errant heroes backup, or it has been cut short")

func refusal(file string, why error) error {
	return fmt.Errorf("%s was not restored, and nothing has changed: %w", file, why)
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("it is damaged (%w); copy it again, or use another backup", fmt.Errorf(format, args...))
}

// readManifest also checks that the archive holds just what that lists.
func readManifest(archive *zip.Reader) (m manifest, err error) {
	in, err := archive.Open(manifestFile)
	if err != nil {
		return m, errForeign
	}
	defer in.Close()
	text, err := io.ReadAll(io.LimitReader(in, maxManifest))
	if err == nil {
		err = json.Unmarshal(text, &m)
	}
	switch {
	case m.Version > backupFormat:
		return m, fmt.Errorf("it is in format %d, from a newer Errant, and this one reads up to %d; upgrade Errant", m.Version, backupFormat)
	case err != nil:
		return m, damaged("%s: %w", manifestFile, err)
	case m.Version < 1 || m.Name == "" || len(m.Files) == 0:
		return m, errForeign
	case len(archive.File) > maxEntries:
		return m, fmt.Errorf("it has more than the limit of %d files", maxEntries)
	}
	listed, room := map[string]bool{manifestFile: true}, uint64(maxUnpacked)
	for _, entry := range m.Files {
		listed[entry] = heroFile.MatchString(entry)
	}
	for _, f := range archive.File {
		switch {
		case f.Mode().IsDir():
			continue // Some programs add these when they pack the files again.
		case !listed[f.Name] || !f.Mode().IsRegular():
			return m, fmt.Errorf("it holds %q, which is no part of a backup", f.Name)
		case f.UncompressedSize64 > room:
			return m, fmt.Errorf("it unpacks to more than the limit of %d GiB", maxUnpacked>>30)
		}
		room -= f.UncompressedSize64
		delete(listed, f.Name)
	}
	if len(listed) > 0 {
		return m, damaged("%d of its files are missing", len(listed))
	}
	return m, nil
}

// unpack writes one entry. Package zip holds it to its stated size and checksum.
func unpack(archive *zip.Reader, entry, dir string) error {
	in, err := archive.Open(entry)
	if err != nil {
		return damaged("%s: %w", entry, err)
	}
	defer in.Close()
	path := filepath.Join(dir, entry)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	if err != nil && !errors.As(err, new(*fs.PathError)) {
		err = damaged("%s: %w", entry, err)
	}
	info, errInfo := in.Stat()
	if err := errors.Join(err, errInfo, out.Sync(), out.Close()); err != nil {
		return err
	}
	return os.Chtimes(path, info.ModTime(), info.ModTime())
}

// examine checks that an unpacked folder is the named hero's, and would play.
func examine(dir, name string) error {
	err := errors.Join(store.ExamineHero(dir), examineWorlds(dir))
	switch found, _ := store.NameIn(dir); {
	case errors.Is(err, store.ErrDamaged):
		return damaged("its memories cannot be read")
	case err != nil:
		return err
	case found != name:
		return damaged("it is labelled %q, and holds %q", name, found)
	}
	return nil
}

func examineWorlds(dir string) error {
	return errors.Join(bundled.Examine(filepath.Join(dir, "worlds"))...)
}

// moveIn makes an unpacked folder the hero's, and returns where it has put the one that was there.
func moveIn(data string, m manifest, staging string, confirm Confirm) (displaced string, err error) {
	dir := store.HeroDir(data, m.Name)
	if _, err := os.Lstat(dir); err != nil {
		return "", os.Rename(staging, dir)
	}
	if err := checkStopped(dir, m.Name); err != nil {
		return "", err
	}
	if err := confirm(fmt.Sprintf("There is already a hero called %q. Replace it with the backup of %s?", m.Name, m.Made.Local().Format(time.DateTime))); err != nil {
		return "", err
	}
	displaced = filepath.Join(filepath.Dir(dir), "replaced", filepath.Base(dir)+time.Now().Format("-20060102-150405.000"))
	// The hero may have met servers since the backup, and they must go on knowing it.
	if err := errors.Join(checkStopped(dir, m.Name), store.InheritTokens(staging, dir, m.Name), os.MkdirAll(filepath.Dir(displaced), 0o700)); err != nil {
		return "", err
	}
	if err := os.Rename(dir, displaced); err != nil {
		return "", err
	}
	if err := os.Rename(staging, dir); err != nil {
		return "", errors.Join(err, os.Rename(displaced, dir))
	}
	return displaced, nil
}
