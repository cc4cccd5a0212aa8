package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/errant/errant/internal/testenv"
)

// crafter runs Python in the folder of the bridge, where this test binary can stand for errant.
func crafter(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	if testing.Short() {
		t.Skip("the game is in another process")
	}
	cmd := exec.CommandContext(t.Context(), testenv.Python(t, "examples/crafter/requirements.txt", "crafter"), args...)
	cmd.Dir, cmd.Env = "../../examples/crafter", append(os.Environ(), "BE_ERRANT=1", "ERRANT_DATA="+t.TempDir(), "PYTHONDONTWRITEBYTECODE=1")
	return cmd
}

func evaluateCrafter(t *testing.T, flags string) (achievements float64) {
	t.Helper()
	cmd := crafter(t, append(strings.Fields("evaluate.py --json --seeds 1-4 --steps 500 "+flags), "--errant", must(os.Executable()))...)
	var said strings.Builder
	cmd.Stderr = &said
	out, err := cmd.Output()
	var figures struct{ Achievements []float64 }
	if err != nil || json.Unmarshal(out, &figures) != nil {
		t.Fatalf("%v:\n%s%s", err, &said, out)
	}
	t.Logf("with %q:\n%s", flags, &said)
	return figures.Achievements[0]
}

// Crafter does not repeat a seed's game exactly, so the bounds are wide.
func TestTheHeroPlaysCrafterThroughEitherBridge(t *testing.T) {
	t.Parallel()
	for _, flags := range []string{"", "--plain"} {
		if mean := evaluateCrafter(t, flags); mean < 10 {
			t.Errorf("with %q it unlocked %v achievements in 500 steps", flags, mean)
		}
	}
}

func TestTheCrafterBridge(t *testing.T) {
	t.Parallel()
	cmd := crafter(t, "-m", "unittest")
	cmd.Env = append(cmd.Env, "ERRANT="+must(os.Executable()))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, out)
	}
}

func TestThePageShowsCrafterInRealTime(t *testing.T) {
	t.Parallel()
	game := launch(t, crafter(t, "watch.py", "--seed", "1", "--tick-ms", "200", "--errant", must(os.Executable()), "--web", "127.0.0.1:0"))
	defer func() {
		_ = game.Process.Signal(os.Interrupt) // Killed, it would leave its hero behind.
		if err := game.wait(); err != nil {
			t.Errorf("it ended with %v:\n%s", err, game.said.String())
		}
	}()
	b := openBrowser(t, game.await(`http://127\S+/`), 1280, 800)
	b.shows("#milestones", "Collect wood")
	b.shows("#stats", "energy")
	b.picture("crafter")
	b.steer(`{"mode":"paused"}`)
	tick := b.state().Tick
	b.eventually("the game went on without the hero", func() bool { return b.state().Tick > tick+3 })
}

func TestTheGoCodeKnowsNoNameFromCrafter(t *testing.T) {
	pattern, read := regexp.MustCompile(`(?i)\b(crafter|zombie|skeleton|sapling|diamond|furnace|(wood|stone|iron)_(pickaxe|sword)|cows?|wake_up)\b`), 0
	for _, root := range []string{"..", "../../internal"} {
		_ = filepath.WalkDir(root, func(path string, d fs.DirEntry, _ error) error {
			if d.Name() == "crossfire" { // It has monsters of the same names.
				return fs.SkipDir
			}
			if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
				read++
				if names := pattern.FindAll(must(os.ReadFile(path)), -1); names != nil {
					t.Errorf("%s names %s", path, names)
				}
			}
			return nil
		})
	}
	if read < 100 {
		t.Errorf("only %d files were read", read)
	}
}
