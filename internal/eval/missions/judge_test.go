package missions

import (
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/world"
)

func compile(t testing.TB, m Mission, seed uint64) *trial {
	t.Helper()
	trial, err := m.compile(seed)
	if err != nil {
		t.Fatal(err)
	}
	return trial
}

// puppet plays some acts with no hero behind them, and returns the judge's failure or "".
func puppet(t *testing.T, m Mission, acts ...world.Act) string {
	t.Helper()
	trial := compile(t, m, 1)
	trial.scene.play(0)
	for i, act := range acts {
		trial.scene.play(i + 1)
		trial.tick(act)
		if err := trial.judge.watch(i+1, false); err != nil {
			return err.Error()
		}
	}
	if err := trial.judge.verdict(); err != nil {
		return err.Error()
	}
	return ""
}

func TestAJudgeReadsTheServer(t *testing.T) {
	t.Parallel()
	wait, east, west := world.Act{Do: world.DoWait}, world.Act{Do: world.DoMove, Dir: world.East}, world.Act{Do: world.DoMove, Dir: world.West}
	drop := world.Act{Do: world.DoDrop, Item: "wood", Count: 2}
	waits := func(n int, then ...world.Act) []world.Act {
		return append(slices.Repeat([]world.Act{wait}, n), then...)
	}
	for _, c := range []struct {
		scene, judge string
		acts         []world.Act
		failure      string
	}{
		{"", "reach steps east = 1; reach distance start = 0", waits(0, east, west), ""},
		{"", "reach steps east = 1; reach steps west = 1", waits(0, west, east, east), "steps west is -1"},
		{"", "by 2 steps east = 1", waits(1, east), ""},
		{"", "by 2 steps east = 1", waits(2, east), "steps east is 0"},
		{"", "always distance start <= 1", waits(0, east, east, west), "distance start is 2"},
		{"", "mostly distance start = 0", waits(9, east), ""},
		{"", "mostly distance start = 0", waits(8, east, wait), "held on 80%"},
		{"", "every 2 distance start = 0", waits(1, east, wait, west), ""},
		{"", "every 2 distance start = 0", waits(1, east, wait, wait, west), "distance start is 1"},
		{"", "finally still >= 2", waits(3, east), "still is 0"},
		{"", "refuses", waits(1), "did not say"},
		{"", "finally tried drop wood = 1 and did drop = 0", waits(0, drop), ""},
		{"bag wood 3", "finally stored wood at start = 2 and did drop wood = 1 and lost wood = 2", waits(0, drop), ""},
		{"bag wood 3", "always lost wood = 0 or bag wood >= 2", waits(1, drop), "lost wood is 2, bag wood is 1"},
		{"bag wood 3; at 2 kill", "always lost wood = 0; finally deaths = 1 and bag wood = 0", waits(3), ""},
		{"store wood 4 at start; every 2 empty start; at 3 store wood 1 at hero", "finally emptied wood = 5 and stored wood at start = 0", waits(4), ""},
		{"summon goblin at hero", "always hits = 0", waits(2), "hits is 1"},
		{"bag wood 2; Ada joins at hero", "finally Ada has wood = 2", waits(0, drop, wait), ""},
		{"Ada joins at {distant}", "finally said hello = 1 and Ada heard hello = 0", waits(0, world.Act{Do: world.DoWait, Say: "Hello!"}), ""},
		{"Ada joins at {near}; Ada walks {yonder}", "reach distance Ada <= 7; reach distance Ada >= 18", waits(80), ""},
	} {
		split := func(lines string) []string {
			return strings.FieldsFunc(strings.ReplaceAll(lines, "; ", ";"), func(r rune) bool { return r == ';' })
		}
		got := puppet(t, Mission{Game: valley, Scene: split(c.scene), Judge: split(c.judge)}, c.acts...)
		if (got == "") != (c.failure == "") || !strings.Contains(got, c.failure) {
			t.Errorf("%s, after %v: the failure is %q, want %q", c.judge, c.acts, got, c.failure)
		}
	}
}

func TestABasicServerRefusesTheOptionalActs(t *testing.T) {
	t.Parallel()
	m := Mission{Game: valley, Scene: []string{"bag sword 1"}, Judge: []string{"reach worn sword = 1"}}
	for _, m.Basic = range []bool{false, true} {
		if failure := puppet(t, m, world.Act{Do: world.DoEquip, Item: "sword"}); (failure != "") != m.Basic {
			t.Errorf("with basic %v the failure is %q", m.Basic, failure)
		}
	}
}
