package skill_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualsVerbCompilesAndPassesItsTest(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the compiler")
	}
	page, err := os.ReadFile("../../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```go\r?\n(.*?)```").FindAllSubmatch(page, -1)
	if len(blocks) != 2 {
		t.Fatalf("the page has %d blocks of Go", len(blocks))
	}
	write := func(name string, text []byte) string {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {
		"discard.go": write("discard.go", blocks[0][1]), "discard_test.go": write("discard_test.go", blocks[1][1]),
	}})
	if err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), "go", "test", "-overlay", write("overlay.json", overlay), "-vet=off", "-v", "-run", "^TestDiscard$").CombinedOutput()
	if err != nil || !strings.Contains(string(out), "--- PASS: TestDiscard") {
		t.Errorf("%v:\n%s", err, out)
	}
}
