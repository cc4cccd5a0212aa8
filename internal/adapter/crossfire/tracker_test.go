package crossfire

import (
	"fmt"
	"strings"
	"testing"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

// sceneOf draws rows in the glyphs of picture, with the hero at their north-west corner.
func sceneOf(t *testing.T, rows ...string) *sight.Scene {
	t.Helper()
	known := sight.NewFaces(table(t, kinds))
	for i, name := range faces {
		known.Name(packet.FaceName{Face: uint16(i + 1), Name: name})
	}
	p, err := packet.Parse([]byte(picture(0, 0, rows...)))
	if err != nil {
		t.Fatal(err)
	}
	grid, scene := &sight.Grid{}, &sight.Scene{}
	grid.Update(p.(packet.MapUpdate))
	scene.Read(grid, known)
	return scene
}

func TestCreaturesKeepTheirIDs(t *testing.T) {
	tr := &tracker{clock: &clock{}, ids: &idSource{}}
	for _, tick := range []struct{ row, want string }{
		{"Wa.aG....", "c1@1 c2@3 c3@4"},
		{"W..aaG...", "c1@4 c2@3 c3@5"}, // The ant that has not moved is matched first.
		{"W....G...", "c3@5"},
		{"W.a..G..a", "c2@2 c3@5 c4@8"}, // One comes back into sight, and one is too far off to be the other.
	} {
		tr.clock.advance()
		tr.update(sceneOf(t, tick.row), world.Pos{})
		var got []string
		for _, c := range tr.inView() {
			got = append(got, fmt.Sprint(c.id, "@", c.at.X))
		}
		if strings.Join(got, " ") != tick.want {
			t.Errorf("%s holds %v, want %s", tick.row, got, tick.want)
		}
	}
}

// hostilityOn watches some rows of a map. Foes lists the ids of those that it takes for hostile.
func hostilityOn(t *testing.T, path string, rows ...string) (h *hostility, foes func() string) {
	tr := &tracker{clock: &clock{}, ids: &idSource{}}
	tr.update(sceneOf(t, rows...), world.Pos{})
	h = newHostility(tr.clock, tr, locatedOn(path))
	return h, func() string {
		var ids []string
		for _, c := range tr.inView() {
			if h.hostile(c) {
				ids = append(ids, c.id)
			}
		}
		return strings.Join(ids, " ")
	}
}

func TestOutdoorsAKindIsLeftAloneUntilOneStrikes(t *testing.T) {
	h, foes := hostilityOn(t, "/world/world_105_115",
		".a..a",
		"GW...")
	if foes() != "" {
		t.Errorf("at first the foes are %q", foes())
	}
	h.hearBlow("Ant bites you.")
	h.hearBlow("Human player hits you.")
	if foes() != "c1 c2" {
		t.Errorf("once struck, the foes are %q", foes())
	}
	h.forgive()
	if foes() != "c1" {
		t.Errorf("with the kind forgiven, the foes are %q", foes())
	}
}

func TestANameIsMatchedByWholeWords(t *testing.T) {
	h, foes := hostilityOn(t, "/world/world_105_115", ".a")
	h.hearBlow("Giant hits you.")
	if foes() != "" {
		t.Error("a giant's blow was blamed on an ant")
	}
	h, foes = hostilityOn(t, "/cellar", ".a")
	h.examine(h.tracker.find("c1"), true, "Grant")
	if foes() != "" {
		t.Error("Grant was taken for a common ant")
	}
}

func TestWhatOutlastsManyBlowsIsSparedUntilItStrikes(t *testing.T) {
	h, foes := hostilityOn(t, "/cellar", ".a")
	for range mostBlows + 1 {
		if foes() != "c1" {
			t.Fatal("it was spared too soon")
		}
		h.countBlow(h.tracker.find("c1"))
	}
	if foes() != "" {
		t.Error("it was not spared")
	}
	h.hearBlow("Ant bites you.")
	if foes() != "c1" {
		t.Error("it is spared though it has struck")
	}
}

func TestConfusionWearsOff(t *testing.T) {
	h, _ := hostilityOn(t, "/inn", ".G")
	h.confuse()
	for tick, want := range map[int]bool{confusedTicks - 1: true, confusedTicks: false} {
		h.clock.set(tick)
		if h.reckless() != want {
			t.Errorf("at tick %d, want %v", tick, want)
		}
	}
}
