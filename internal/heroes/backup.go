package heroes

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"time"

	"github.com/errant/errant/internal/memory/store"
)

const (
	// backupFormat is the version that a backup's manifest carries.
	backupFormat = 1
	manifestFile = "errant-hero.json"
)

// manifest is the entry that makes a zip file a backup.
type manifest struct {
	Version int       `json:"version"`
	Name    string    `json:"name"`
	Made    time.Time `json:"made"`
	// Files are all the other entries, by their paths in the hero's folder.
	Files []string `json:"files"`
}

// heroFile matches the paths that a backup may hold.
var heroFile = regexp.MustCompile(`^(memory\.db|credentials\.json|worlds/\w[\w-]*\.(json|last)|recordings/\w[\w-]*\.jsonl\.gz)$`)

// Backup writes a whole hero to one file, which only the user can read. The hero may be playing.
// The file is replaced only if the user agrees, and only by a whole backup.
func Backup(data, name, file string, confirm Confirm) error {
	dir, err := store.Find(data, name)
	if err != nil {
		return err
	}
	if info, err := os.Lstat(file); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file; give the path of the file to write", file)
	} else if err == nil {
		if err := confirm(fmt.Sprintf("Replace %s?", file)); err != nil {
			return err
		}
	}
	scratch, err := os.MkdirTemp(filepath.Dir(file), ".errant-backup")
	if err != nil {
		return fmt.Errorf("cannot write beside %s: %w; choose another file", file, errors.Unwrap(err))
	}
	defer os.RemoveAll(scratch)
	if err := copyMemories(data, name, scratch); err != nil {
		return err
	}
	// A backup that could not be restored is refused now, while something can still be done about it.
	if err := examineWorlds(dir); err != nil {
		return err
	}
	draft := filepath.Join(scratch, "backup.zip")
	if err := writeZip(draft, name, dir, scratch); err != nil {
		return fmt.Errorf("cannot write %s: %w", file, err)
	}
	return os.Rename(draft, file)
}

// copyMemories puts the hero's database, as it stands at one moment, in a folder. The copy is dated at
// the hero's last play, which is all that tells the age of one of format 1.
func copyMemories(data, name, to string) error {
	dir := store.HeroDir(data, name)
	if err := store.ExamineHero(dir); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(dir, store.MemoryFile)); errors.Is(err, fs.ErrNotExist) {
		return nil // Its credentials are still worth keeping.
	}
	reader, err := store.Inspect(data, name)
	if err != nil {
		return err
	}
	defer reader.Close()
	played, err := reader.LastPlayed()
	copied := filepath.Join(to, store.MemoryFile)
	if err := errors.Join(err, reader.CopyTo(copied)); err != nil {
		return err
	}
	return os.Chtimes(copied, played, played)
}

// writeZip takes the database from the folder memories, and the other files from the hero's own.
func writeZip(file, name, dir, memories string) (err error) {
	entries, err := heroFiles(dir)
	if err != nil {
		return err
	}
	out, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.Sync(), out.Close()) }()
	archive, m := zip.NewWriter(out), manifest{Version: backupFormat, Name: name, Made: time.Now().Truncate(time.Second)}
	for _, entry := range entries {
		from := dir
		if entry == store.MemoryFile {
			from = memories
		}
		switch err := addFile(archive, entry, filepath.Join(from, entry)); {
		case err == nil:
			m.Files = append(m.Files, entry)
		case !errors.Is(err, fs.ErrNotExist): // A hero that is playing drops its oldest recordings.
			return err
		}
	}
	w, err := archive.CreateHeader(header(manifestFile, m.Made))
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(w).Encode(m), archive.Close())
}

// heroFiles lists what a backup takes from a hero's folder. It follows a link to a folder, as play does.
func heroFiles(dir string) (entries []string, err error) {
	for _, folder := range []string{".", "worlds", "recordings"} {
		files, err := os.ReadDir(filepath.Join(dir, folder))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, f := range files {
			if entry := path.Join(folder, f.Name()); heroFile.MatchString(entry) {
				entries = append(entries, entry)
			}
		}
	}
	return entries, nil
}

func header(entry string, at time.Time) *zip.FileHeader {
	h := &zip.FileHeader{Name: entry, Method: zip.Deflate, Modified: at}
	if path.Ext(entry) == ".gz" {
		h.Method = zip.Store
	}
	h.SetMode(0o600)
	return h
}

func addFile(archive *zip.Writer, entry, from string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	info, err := in.Stat()
	if err != nil {
		return err
	}
	w, err := archive.CreateHeader(header(entry, info.ModTime()))
	if err == nil {
		_, err = io.Copy(w, in)
	}
	return err
}
