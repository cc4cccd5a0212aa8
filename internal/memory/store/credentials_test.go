package store

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const oldToken = "TOKEN-OF-FORMAT-ONE"

// downgrade makes a closed database one of format 1, with its token inside.
func downgrade(t *testing.T, path string) {
	t.Helper()
	db := must(connect(path, false))
	must(db.Exec("DROP TABLE checkpoints; DROP TABLE rooms; INSERT INTO tokens VALUES ('localhost', ?); PRAGMA user_version = 1; VACUUM", oldToken))
	if err := db.Close(); err != nil || os.Remove(filepath.Join(filepath.Dir(path), CredentialsFile)) != nil {
		t.Fatal("cannot make a folder of format 1", err)
	}
}

func TestATokenFollowsItsHostUnlessAServerIssuedItsOwn(t *testing.T) {
	data := t.TempDir()
	s := opened(t, data)
	first := must(s.Credentials.Token("localhost", "tcp://localhost:1"))
	if err := s.Credentials.Keep("tcp://localhost:3", "issued"); err != nil {
		t.Fatal(err)
	}
	_ = s.Close()
	if err := os.Remove(s.path); err != nil {
		t.Fatal(err)
	}
	s = opened(t, data)
	defer s.Close()
	c := s.Credentials
	if must(c.Token("localhost", "ws://localhost:2")) != first || must(c.Token("localhost", "tcp://localhost:3")) != "issued" || must(c.Token("x.example", "tcp://x.example:1")) == first {
		t.Errorf("the tokens are %v", c.file.Tokens)
	}
}

func TestTheTokensOfFormat1MoveToAPrivateFile(t *testing.T) {
	data := t.TempDir()
	s := opened(t, data)
	_ = s.Close()
	downgrade(t, s.path)
	s = opened(t, data)
	defer s.Close()
	if got := must(s.Credentials.Token("localhost", "tcp://localhost:1")); got != oldToken {
		t.Errorf("the token is now %q", got)
	}
	for _, file := range must(filepath.Glob(filepath.Join(filepath.Dir(s.path), "*"))) {
		if has := bytes.Contains(must(os.ReadFile(file)), []byte(oldToken)); has != (file == s.Credentials.Path()) {
			t.Errorf("that %s holds the token is %v", file, has)
		}
	}
	if mode := must(os.Stat(s.Credentials.Path())).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("its mode is %v", mode)
	}
}

func TestATokenOfFormat1IsKeptBesideANewerOne(t *testing.T) {
	data := t.TempDir()
	s := opened(t, data)
	newer := must(s.Credentials.Token("localhost", ""))
	_ = s.Close()
	file := must(os.ReadFile(s.Credentials.Path()))
	downgrade(t, s.path)
	if err := os.WriteFile(s.Credentials.Path(), file, 0o600); err != nil {
		t.Fatal(err)
	}
	_ = opened(t, data).Close()
	s = opened(t, data)
	defer s.Close()
	if spares := s.Credentials.Spares("localhost", ""); must(s.Credentials.Token("localhost", "")) != newer || len(spares) != 1 || spares[0] != oldToken {
		t.Errorf("the credentials are %+v", s.Credentials.file)
	}
}

func TestCredentialsAreReadAsEditorsSaveThemAndNeverWrittenOverIfDamaged(t *testing.T) {
	for contents, want := range map[string]string{
		"\ufeff{\r\n\"Tokens\": {\"localhost\": \"mine\"}\r\n}\r\n": "",
		`{"tokens": {"localhost": "mine"`:                           "is damaged",
		"":                                                          "is damaged",
		`{"version": 2, "tokens": []}`:                              "newer Errant",
	} {
		data := t.TempDir()
		s := opened(t, data)
		path := s.Credentials.Path()
		if err := s.Close(); err != nil || os.WriteFile(path, []byte(contents), 0o600) != nil {
			t.Fatal("cannot edit the file", err)
		}
		s, err := Open(data, awkward, slog.New(slog.DiscardHandler))
		if want == "" {
			if err != nil || must(s.Credentials.Token("localhost", "")) != "mine" || s.Close() != nil {
				t.Errorf("%q gives %v, or another token", contents, err)
			}
		} else if err == nil || !strings.Contains(err.Error(), want) || string(must(os.ReadFile(path))) != contents {
			t.Errorf("%q gives %v, want %q and the file left alone", contents, err, want)
		}
	}
}

func TestANewHeroIsToldOfItsNamesake(t *testing.T) {
	data := t.TempDir()
	for _, c := range []struct{ name, want string }{{"Áda", ""}, {"áda", `give --name "Áda"`}, {"áda", ""}, {"Óda", ""}} {
		var said strings.Builder
		_ = must(Open(data, c.name, slog.New(slog.NewJSONHandler(&said, nil)))).Close()
		if got := strings.ReplaceAll(said.String(), `\"`, `"`); !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s was told %q, want %q", c.name, got, c.want)
		}
	}
}
