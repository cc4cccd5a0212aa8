package bundled

import (
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	for _, name := range Names() {
		if kind, err := Find(strings.ToUpper(name)); err != nil || kind.Name != name {
			t.Errorf("%s gave %q, %v", name, kind.Name, err)
		}
	}
	if _, err := Find("chess"); err == nil || !strings.Contains(err.Error(), "use tinvale, pacman or tangle") {
		t.Errorf("chess gave %v", err)
	}
}
