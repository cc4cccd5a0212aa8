package crossfire

import (
	"testing"

	"github.com/errant/errant/internal/adapter/crossfire/atlas"
	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
)

func lostLocator() *locator {
	return newLocator(&packet.Outbox{}, &clock{}, &sight.Grid{}, atlas.New(), &trail{})
}

// locatedOn has the hero at the origin of a map.
func locatedOn(path string) *locator {
	l := lostLocator()
	l.lose()
	l.hear("A place (" + path + ")")
	l.locate(&sight.Scene{})
	return l
}

func TestOnlyTheLatestAnswerNamesTheMap(t *testing.T) {
	l := lostLocator()
	l.grid.Update(packet.MapUpdate{{Op: packet.Draw, Face: 1}})
	l.lose()
	l.lose()
	l.hear("A porch (/porch)")
	if !l.waiting() {
		t.Fatal("it took the answer about a map that it has left")
	}
	l.hear("A hall (/hall)")
	if l.waiting() {
		t.Fatal("it still waits")
	}
	if from, to := l.locate(&sight.Scene{}); from != "" || to != "/hall" || l.lost() {
		t.Errorf("it came from %q to %q", from, to)
	}
}

func TestANewPathWithNoNewMapIsAnEdge(t *testing.T) {
	l := locatedOn("/world/world_105_115")
	if l.hear("Scorn (/world/world_104_115)") != notAPath {
		t.Error("it took an answer that it had not asked for")
	}
	l.watchForEdge()
	if l.hear("Scorn (/world/world_104_115)") != pathAcrossEdge || l.here().Area != atlas.Outdoors {
		t.Errorf("it crossed no edge, and is at %v", l.here())
	}
}

func TestTheServerHasALimitedTimeToNameAMap(t *testing.T) {
	l := lostLocator()
	l.start()
	for tick, want := range map[int]bool{lostTicks: false, lostTicks + 1: true} {
		l.clock.set(tick)
		if l.overdue() != want {
			t.Errorf("at tick %d, want %v", tick, want)
		}
	}
}
