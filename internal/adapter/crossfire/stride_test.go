package crossfire

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

// distantServer is a fakeServer that is some ticks away. Like the real one, it holds a command until the character is ready.
type distantServer struct {
	*fakeServer
	rows []string
	at   world.Pos
	// roundTrip is in ticks. The character gains speed in readiness each tick, and a stride costs one.
	roundTrip        int
	speed, readiness float64
	// hiddenExit is a cell that leads to another map, or nil.
	hiddenExit *world.Pos

	now, lastID int
	inbox       []delivery
	// mostHeld is the most strides that have arrived and been kept waiting at once.
	mostHeld int
	// strides has each one that was sent, and results each that was reported.
	strides []string
	results []world.Result
}

type delivery struct {
	packet string
	due    int
}

// distant has the hero on the first cell of some rows, outdoors, once it has timed the round trip.
func distant(t *testing.T, roundTrip int, speed float64, rows ...string) *distantServer {
	s := &distantServer{fakeServer: inPlay(t, picture(0, 0, ".")), rows: rows, roundTrip: roundTrip, speed: speed}
	s.enterMap("/world/world_105_115", picture(0, 0, rows...))
	s.feed("stats " + be(1, int(packet.StatSpeed)) + be(4, int(speed*rateUnits)))
	s.milestones.crossEdge()
	s.answerLooks(nil)
	for range probeSamples * (probeTicks + roundTrip) {
		s.play(world.Act{Do: world.DoWait})
	}
	s.results = nil
	return s
}

// play sends some acts, one to a tick. An act that is due while the hero is busy is sent once it is not.
func (s *distantServer) play(acts ...world.Act) {
	for _, act := range acts {
		for s.frame.You.Busy > 0 {
			s.exchange(world.Act{Do: world.DoWait})
		}
		s.lastID++
		act.ID = s.lastID
		s.exchange(act)
	}
}

// settle plays on until every act has its result.
func (s *distantServer) settle() {
	for !s.runner.idle() {
		s.exchange(world.Act{Do: world.DoWait})
	}
}

// exchange answers the latest frame, and plays one tick.
func (s *distantServer) exchange(act world.Act) {
	s.runner.submit(act)
	for _, p := range s.sent() {
		s.inbox = append(s.inbox, delivery{p, s.now + s.roundTrip})
		if isStride(p) {
			s.strides = append(s.strides, typed(p))
		}
	}
	s.now++
	for len(s.inbox) > 0 && s.inbox[0].due <= s.now && s.readiness >= 0 {
		s.carryOut(s.inbox[0].packet)
		s.inbox = s.inbox[1:]
	}
	held := slices.DeleteFunc(slices.Clone(s.inbox), func(d delivery) bool { return d.due > s.now || !isStride(d.packet) })
	s.mostHeld, s.readiness = max(s.mostHeld, len(held)), min(s.readiness+s.speed, s.speed)
	s.feed(picture(s.at.X, s.at.Y, s.rows...))
	if s.feed("tick") != nil && s.frame.Result != nil && s.frame.Result.ID > 0 {
		s.results = append(s.results, *s.frame.Result)
	}
}

func isStride(p string) bool { return world.Dir(typed(p)).Reach() != world.Pos{} }

func (s *distantServer) carryOut(p string) {
	var look world.Pos
	if n, _ := fmt.Sscanf(p, "lookat %d %d", &look.X, &look.Y); n == 2 {
		s.feed(fmt.Sprintf("drawextinfo 0 10 14 - column %d.", s.at.X+look.X))
		return
	}
	if typed(p) == "mapinfo" {
		s.feed("drawextinfo 0 10 0 A place (/town/cellar)")
	}
	if isStride(p) {
		s.stride(world.Dir(typed(p)).Reach())
	}
	s.feed("comc " + p[len("ncom "):][:2])
}

func (s *distantServer) stride(by world.Pos) {
	s.readiness--
	to := s.at.Add(by)
	switch glyph := s.rows[to.Y][to.X]; {
	case s.hiddenExit != nil && *s.hiddenExit == to:
		s.hiddenExit, s.at = nil, to
		s.feed("newmap")
	case glyph == '.' || glyph == '>':
		s.at = to
		s.feed("map2 " + be(2, (by.X+15)<<10|(by.Y+15)<<4|1))
	}
}

func steps(dirs ...world.Dir) (acts []world.Act) {
	for _, dir := range dirs {
		acts = append(acts, world.Act{Do: world.DoMove, Dir: dir})
	}
	return acts
}

func TestTheHeroWalksAtItsOwnSpeedWhateverTheRoundTrip(t *testing.T) {
	const length = 40
	for _, speed := range []float64{0.3, 0.88, 1} {
		for roundTrip := 1; roundTrip <= mostStrides; roundTrip++ {
			s := distant(t, roundTrip, speed, ".........")
			began := s.now
			lap := steps(world.East, world.East, world.East, world.East, world.West, world.West, world.West, world.West)
			s.play(slices.Repeat(lap, length/len(lap))...)
			s.settle()
			if ticks := s.now - began; float64(ticks) > length/speed+float64(roundTrip) || s.mostHeld > 1 || s.frame.Lag != roundTrip-1 {
				t.Errorf("at speed %v and a round trip of %d, it took %d ticks, the server held %d steps, and the lag is %d",
					speed, roundTrip, ticks, s.mostHeld, s.frame.Lag)
			}
			for i, result := range s.results {
				if len(s.results) != length || !result.OK || result.ID != s.results[0].ID+i {
					t.Fatalf("at speed %v and a round trip of %d, the results are %v", speed, roundTrip, s.results)
				}
			}
		}
	}
}

func TestEachStepInFlightHasItsOwnResult(t *testing.T) {
	s := distant(t, 3, 1, "..#", "...")
	s.play(steps(world.East, world.East, world.South)...)
	if len(s.strides) != 3 {
		t.Fatalf("it has sent %v", s.strides)
	}
	s.settle()
	if r := s.results; len(r) != 3 || !r[0].OK || r[1].Reason != world.Blocked || !r[2].OK {
		t.Errorf("the results are %v", r)
	}
}

func TestTwoStepsInOneTickAreToldApart(t *testing.T) {
	s := distant(t, 2, 1, ".#", "..")
	s.runner.submit(world.Act{ID: 1, Do: world.DoMove, Dir: world.East})
	s.runner.submit(world.Act{ID: 2, Do: world.DoMove, Dir: world.South})
	s.readiness = 2
	s.inbox = nil
	s.settle()
	if r := s.results; len(r) != 2 || r[0].Reason != world.Blocked || !r[1].OK {
		t.Errorf("the results are %v", r)
	}
}

func TestAStepIsNotSentEarlyIfItCouldDoHarm(t *testing.T) {
	for name, c := range map[string]struct {
		rows    []string
		prepare string
		early   bool
	}{
		"in the open": {rows: []string{"....", "....", "...."}, early: true},
		"a guard is in the way if the first fails": {rows: []string{"....", "G...", "...."}},
		"a player could step in":                   {rows: []string{"....", "....", "..W."}},
		"a stray creature could step in":           {rows: []string{"....", "a...", "...."}},
		"the first is onto an exit":                {rows: []string{".>..", "....", "...."}},
		"an exit is in the way if the first fails": {rows: []string{"....", ">...", "...."}},
		"it owes money":                            {rows: []string{"....", "....", "...."}, prepare: item(9, 21, packet.FlagUnpaid, 'b', 1, 601)},
		"it is confused":                           {rows: []string{"....", "....", "...."}, prepare: "drawextinfo 0 11 7 You suddenly feel very confused!"},
	} {
		s := distant(t, 3, 1, c.rows...)
		if c.prepare != "" {
			s.feed(c.prepare)
		}
		s.play(steps(world.East, world.South)...)
		early := len(s.strides) == 2
		s.settle()
		if early != c.early || len(s.results) != 2 || !s.results[1].OK {
			t.Errorf("%s: sent early is %v, and the results are %v", name, early, s.results)
		}
	}
}

func TestAStepThatWaitedIsNotTakenFromTheWrongCell(t *testing.T) {
	s := distant(t, 3, 1, ".#", "G.")
	s.play(steps(world.East, world.South)...)
	s.settle()
	if len(s.strides) != 1 || s.results[1].Reason != world.Busy {
		t.Errorf("it sent %v, and the results are %v", s.strides, s.results)
	}
}

func TestBlowsAreSentAheadOnlyWhereAMissIsHarmless(t *testing.T) {
	for row, want := range map[string]int{".a...": 2, ".a.G.": 1} {
		s := distant(t, 3, 1, row)
		s.feed("drawextinfo 0 19 2 Ant hits you.")
		blow := world.Act{Do: world.DoAttack, Thing: s.thingAt(1, 0).ID}
		s.play(blow, blow)
		if len(s.strides) != want {
			t.Errorf("in %q it has sent %v", row, s.strides)
		}
	}
}

func TestAHiddenExitIsPutDownToTheStepThatTookIt(t *testing.T) {
	s := distant(t, 3, 1, "......")
	start := s.frame.You.Place()
	exit := world.Place{Area: start.Area, At: start.At.Add(world.Pos{X: 2})}
	s.hiddenExit = &world.Pos{X: 2}
	s.play(steps(world.East, world.East, world.East)...)
	for s.frame.You.Area == start.Area {
		s.exchange(world.Act{Do: world.DoWait})
	}
	if len(s.results) != 2 || !s.results[1].OK || !s.player.notes.hasLedAway(exit) || len(s.player.notes.departures) != 1 {
		t.Errorf("it came to the new map with %v, by %v and not %v", s.results, s.player.notes.departures, exit)
	}
	s.settle()
	if s.results[2].Reason != world.Busy {
		t.Errorf("the step beyond the exit gave %v", s.results[2])
	}
}

func TestALookAllowsForTheStepsInFlight(t *testing.T) {
	for row, want := range map[string]string{".....": "column 4", ".#...": ""} {
		s := distant(t, 3, 1, row)
		s.play(steps(world.East)...)
		var names []string
		s.inquirer.lookAt(world.Pos{X: 4}, func(name string) { names = append(names, name) })
		for !s.inquirer.idle() {
			s.exchange(world.Act{Do: world.DoWait})
		}
		if got := strings.Join(names, ""); got != want {
			t.Errorf("in %q it saw %q", row, got)
		}
	}
}
