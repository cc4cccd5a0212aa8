package main

import (
	"crypto/tls"
	"encoding/pem"
	"io/fs"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/errant/errant/internal/adapter/mud/mudtest"
	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/testenv"
)

// mudServer starts a real one, and returns its URL.
func mudServer(t *testing.T, game string) string {
	if testing.Short() {
		t.Skip("the race detector cannot see into a real server")
	}
	if exec.Command("../../scripts/mud", "installed", game).Run() != nil {
		testenv.Missing(t, "run \"scripts/mud install\"")
	}
	dir := filepath.Join(t.TempDir(), "server")
	script := func(args ...string) string {
		cmd := exec.Command("../../scripts/mud", args...)
		var complaints strings.Builder
		cmd.Stderr = &complaints
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("scripts/mud %s: %v\n%s", args[0], err, &complaints)
		}
		return strings.TrimSpace(string(out))
	}
	url := script("start", dir, game, "8")
	t.Cleanup(func() { script("stop", dir) })
	return url
}

// awaitRoom returns the hero's map once that has been stored with a room in it.
func (u *user) awaitRoom(title string) (rooms []memory.RoomListing) {
	u.t.Helper()
	eventually(u.t, "its map had "+title, func() bool {
		if c := u.start("inspect rooms --json"); c.wait() == 0 {
			rooms = decoded[[]memory.RoomListing](c)
		}
		return slices.ContainsFunc(rooms, func(r memory.RoomListing) bool { return r.Title == title })
	})
	return rooms
}

func TestAShortGameOfRealQuickMUD(t *testing.T) {
	t.Parallel()
	url, u := mudServer(t, "quickmud"), newUser(t)
	u.env["ERRANT_PASSWORD"] = "OpenSesame"
	first := u.start("play --web 127.0.0.1:0 --tick 80ms --json --server " + url)
	page := first.await(pageURL)
	first.await("enters mud-")
	eventually(t, "it had ten rooms, and more experience than it began with", func() bool {
		s := fetch[heroState](t, page+"api/state").Summary
		return s.Rooms >= 10 && s.Score > 1000
	})
	if first.end() != 0 {
		t.Fatalf("it said %s%s", &first.out, &first.err)
	}
	u.awaitRoom("Entrance to Mud School")
	if said := u.run(0, "doctor --server "+url).out.String(); !strings.Contains(said, "Brin is in the game") || !strings.Contains(said, "of 100, at level 1") {
		t.Errorf("the doctor said\n%s", said)
	}
	u.env["ERRANT_PASSWORD"] = "Another"
	if said := u.run(1, "play --web off --server "+url).err.String(); !strings.Contains(said, "ERRANT_PASSWORD") {
		t.Errorf("with the wrong password it said %s", said)
	}
}

func TestAShortGameOfRealEvennia(t *testing.T) {
	t.Parallel()
	url, u := mudServer(t, "evennia"), newUser(t)
	for _, title := range []string{"Intro", "Cliff by the coast"} { // The second time it has an account.
		play := u.start("play --web off --tick 200ms --server "+url, "--mission", "go:"+title+", wait")
		u.awaitRoom(title)
		play.end()
	}
}

func TestAMUDBeyondThisMachineNeedsLeave(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for flags, want := range map[string]string{
		"--server mud://mud.invalid:4000":                    "--bots-allowed",
		"--server MUDS://mud.invalid:4000":                   "forbid bots",
		"--server mud://127.0.0.1:1 --charset utf-16":        "latin1",
		"--server mud://127.0.0.1:1 --profile nowhere.toml":  "nowhere.toml",
		"--server mud://127.0.0.1:1 --bots-allowed --name 7": "one word",
	} {
		if said := u.run(2, "play "+flags).err.String(); !strings.Contains(said, want) {
			t.Errorf("with %s it said %s", flags, said)
		}
	}
}

func TestAMUDsMapIsKeptAndItsPasswordIsNot(t *testing.T) {
	t.Parallel()
	game, u := mudtest.New(mudtest.Circle), newUser(t)
	u.env["ERRANT_PASSWORD"] = "OpenSesame"
	flags := "play --web off --bots-allowed --tick 10ms --json --server mud://" + game.Listen(t, nil)
	play := u.start(flags, "--mission", "go:By the North Gate, go:The Barn, wait")
	rooms := u.awaitRoom("The Barn")
	play.end()
	if again := decoded[hero.Summary](u.run(0, flags+" --ticks 5 --mission wait")); again.Rooms < len(rooms) {
		t.Errorf("it had %d rooms, and came back with %d", len(rooms), again.Rooms)
	}
	if text := u.run(0, "inspect rooms --search hay").out.String(); !strings.Contains(text, "The Barn") || strings.Contains(text, "Village Green") {
		t.Errorf("a search gives\n%s", text)
	}
	err := filepath.WalkDir(u.data, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && strings.Contains(readAll(path), "OpenSesame") {
			t.Errorf("%s holds the password", path)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestTheDoctorChecksAProfileAgainstTheGame(t *testing.T) {
	t.Parallel()
	game, u, file := mudtest.New(mudtest.Rom), newUser(t), filepath.Join(t.TempDir(), "mine.toml")
	game.Riddle = "What is the colour of your banner? "
	doctor := "doctor --server mud://" + game.Listen(t, nil)
	if said := u.run(1, doctor).out.String(); !strings.Contains(said, "add a [[login]]") || !strings.Contains(said, "| What is the colour") {
		t.Errorf("with no profile it said\n%s", said)
	}
	mine := "\ufeff[[Login]]\r\nask = 'your banner'\r\nanswer = 'blue'\r\n[patterns]\r\ndied = 'thy doom'\r\n"
	if err := os.WriteFile(file, []byte(mine), 0o600); err != nil {
		t.Fatal(err)
	}
	said := u.run(0, doctor+" --profile "+file).out.String()
	for _, want := range []string{`"The Village Green", with the exits`, "your banner matched", "thy doom matched nothing"} {
		if !strings.Contains(said, want) {
			t.Errorf("it did not say %s:\n%s", want, said)
		}
	}
	if u.run(0, "profile").out.String() != string(profile.Source) {
		t.Error("errant profile does not print the default")
	}
}

// A process reads SSL_CERT_FILE once, so the hero has its own.
func TestAMUDOverTLS(t *testing.T) {
	t.Parallel()
	issuer := httptest.NewTLSServer(nil)
	issuer.Close()
	address := mudtest.New(mudtest.Rom).Listen(t, func(l net.Listener) net.Listener {
		return tls.NewListener(l, &tls.Config{Certificates: issuer.TLS.Certificates})
	})
	u, file := newUser(t), filepath.Join(t.TempDir(), "server.pem")
	if said := u.run(1, "doctor --server muds://"+address).out.String(); !strings.Contains(said, "SSL_CERT_FILE") {
		t.Errorf("of a certificate that nobody has signed it said\n%s", said)
	}
	if err := os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: issuer.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := errant(u.data, "doctor --server muds://"+address)
	cmd.Env = append(cmd.Env, "SSL_CERT_FILE="+file)
	launch(t, cmd).await("Brin is in the game")
}

func TestAMUDInABrowser(t *testing.T) {
	t.Parallel()
	game := mudtest.New(mudtest.Rom)
	game.Riddle = "What is the colour of your banner? "
	play := newUser(t).start("play --web 127.0.0.1:0 --tick 50ms --mission wait --server mud://" + game.Listen(t, nil))
	b := openBrowser(t, play.await(pageURL), 1280, 800)
	typeIn := func(command string) {
		b.enter("#command-text")
		b.keys(command + kb.Enter)
	}
	b.shows("body.asking #game-text", "your banner?")
	typeIn("blue")
	b.shows("#rooms .here", "Green")
	typeIn("south")
	b.shows("#rooms .here", "Awning")
	game.Do(func() { game.Tell("\x1b[31m<img src=x> is chalked on the wall.\x1b[0m") })
	b.shows("#game-text", "<img src=x>")
	b.holds("typing took over, the text was only text, and both rooms were drawn with their way",
		`document.querySelector("#take-over").ariaPressed === "true" && !document.querySelector("#game-text img") &&
		document.querySelectorAll("#rooms [data-room]").length === 2 && !!document.querySelector("#rooms line")`)
	b.picture("mud")
	game.Do(func() {
		if game.Answer != "blue" {
			t.Errorf("the game was told %q", game.Answer)
		}
	})
}
