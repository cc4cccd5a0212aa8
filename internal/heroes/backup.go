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

// copyMemories puts the hero's database, as it stands at one moment, in a folder.
func copyMemories(data, name, to string) error {
	if err := store.ExamineHero(store.HeroDir(data, name)); err != nil {
		return err
	}
	reader, err := store.Inspect(data, name)
	if err != nil {
		return err
	}
	return errors.Join(reader.CopyTo(filepath.Join(to, store.MemoryFile)), reader.Close())
}

// writeZip takes the database from the folder memories, and the other files from the hero's own.
func writeZip(file, name, dir, memories string) (err error) {
	out, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.Sync(), out.Close()) }()
	archive, m := zip.NewWriter(out), manifest{Version: backupFormat, Name: name, Made: time.Now().Truncate(time.Second)}
	err = fs.WalkDir(os.DirFS(dir), ".", func(entry string, _ fs.DirEntry, err error) error {
		from := dir
		if entry == store.MemoryFile {
			from = memories
		}
		if err == nil && heroFile.MatchString(entry) {
			err = addFile(archive, entry, filepath.Join(from, entry), m.Made)
			if err == nil {
				m.Files = append(m.Files, entry)
			}
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil // A hero that is playing has just dropped its oldest recording.
		}
		return err
	})
	if err != nil {
		return err
	}
	w, err := archive.CreateHeader(header(manifestFile, m.Made))
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(w).Encode(m), archive.Close())
}

func header(entry string, at time.Time) *zip.FileHeader {
	h := &zip.FileHeader{Name: entry, Method: zip.Deflate, Modified: at}
	if path.Ext(entry) == ".gz" {
		h.Method = zip.Store
	}
	h.SetMode(0o600)
	return h
}

func addFile(archive *zip.Writer, entry, from string, at time.Time) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	w, err := archive.CreateHeader(header(entry, at))
	if err == nil {
		_, err = io.Copy(w, in)
	}
	return err
}
