package crossfire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/adapter/crossfire/archetype"
	"github.com/errant/errant/internal/adapter/crossfire/atlas"
	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

const kinds = `Object grass
face grass.111
is_floor 1
end
Object wall
face wall.111
move_block all
end
Object stairs
face stairs.111
type 66
no_pick 1
end
Object spell_of_ants
face ant.111
type 102
end
Object ant
msg
end
endmsg
face ant.111

monster 1
hp 5
dam 1
exp 5
end
Object guard
face guard.111
race human
monster 1
dam 9
end
Object human_player
name warrior
face warrior.111
type 1
end
Object bread
face bread.111
type 6
food 50
weight 100
value 7
end
Object warrior_1
name warrior
face warrior.171
monster 1
dam 9
end
Object bronze_sword
name sword
face b_sword.111
type 15
client_type 101
body_arm -1
dam 4
last_sp 8
weight 15000
end
Object steel_sword
name sword
face sword.111
type 15
client_type 101
body_arm -1
dam 8
last_sp 8
weight 15000
end
Object helmet
face helmet.111
type 34
client_type 271
body_head -1
ac 1
resist_physical 5
weight 5000
end
`

// faces are numbered from one, and drawn by these glyphs.
var (
	faces  = []string{"grass.111", "wall.111", "stairs.111", "ant.111", "guard.111", "warrior.111", "bread.111", "warrior.171", "b_sword.111", "sword.111", "helmet.111"}
	glyphs = ".#>aGWbV(/^"
)

func be(size int, n int) string {
	return string(binary.BigEndian.AppendUint64(nil, uint64(n))[8-size:])
}

// fakeServer plays a server's part, without a socket.
type fakeServer struct {
	testing.TB
	*Conn
	frame world.Frame
	// rules is all that the frames have added to the rulebook, and who the lines of the list of players.
	rules world.Rulebook
	who   []string
}

func table(t testing.TB, text string) *Archetypes {
	a, err := ReadArchetypes(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func (s *fakeServer) feed(packets ...string) (last any) {
	for _, data := range packets {
		p, err := packet.Parse([]byte(data))
		if err != nil {
			s.Fatal(err)
		}
		last, err = s.handle(p)
		if err != nil {
			s.Fatal(err)
		}
		if last != nil {
			s.frame, _ = last.(world.Frame)
		}
		if last != nil && s.frame.Rulebook != nil {
			s.rules = s.rules.Merge(*s.frame.Rulebook)
		}
	}
	return last
}

// tick acknowledges all commands, and ends a tick.
func (s *fakeServer) tick() {
	s.runner.actTimeout = 0
	s.feed("comc "+be(2, int(s.out.LastCommand())), "tick")
}

// sent returns the packets that the hero has sent since the last call, but for its requests for pictures.
func (s *fakeServer) sent() (packets []string) {
	for r := bytes.NewReader(s.out.Drain()); r.Len() > 0; {
		data, _ := packet.Read(r)
		if !bytes.HasPrefix(data, []byte("askface")) {
			packets = append(packets, string(data))
		}
	}
	return packets
}

// answerLooks answers the questions that have been sent, given the name at each offset. It returns the offsets.
func (s *fakeServer) answerLooks(names map[string]string) string {
	var offsets []string
	for _, p := range s.sent() {
		if offset, look := strings.CutPrefix(p, "lookat "); look {
			offsets = append(offsets, offset)
			if name := names[offset]; name != "" {
				s.feed("drawextinfo 0 10 12 There you see:", "drawextinfo 0 10 14 - "+name+".", "drawextinfo 0 10 14 - grass.")
			}
			continue
		}
		if typed(p) == "who" {
			for _, line := range s.who {
				s.feed("drawextinfo 0 10 1 " + line)
			}
		}
		s.feed("comc " + p[len("ncom "):][:2])
	}
	return strings.Join(offsets, ", ")
}

// typed is the words of a command, or else the whole packet.
func typed(p string) string {
	if rest, command := strings.CutPrefix(p, "ncom "); command {
		return rest[6:]
	}
	return p
}

// item is an item2 packet for a stack that is drawn by a glyph.
func item(location, tag, flags int, glyph rune, count, sort int) string {
	face := strings.IndexRune(glyphs, glyph) + 1
	return "item2 " + be(4, location) + be(4, tag) + be(4, flags) + be(4, 100) + be(4, face) + packet.Counted("it") + be(3, 0) + be(4, count) + be(2, sort)
}

// picture is a map2 packet. The hero is at column x and row y of the rows.
func picture(x, y int, rows ...string) string {
	data := "map2 "
	for j, row := range rows {
		for i, glyph := range row {
			data += be(2, (i-x+12+15)<<10|(j-y+12+15)<<4) + "\x00\x50" + be(2, 1)
			if n := strings.IndexRune(glyphs, glyph); n > 0 {
				data += be(1, 2<<5|16+[]int{0, 1, 1, 6, 6, 6, 3, 6, 3, 3, 3}[n]) + be(2, n+1)
			}
			data += "\xff"
		}
	}
	return data
}

func (s *fakeServer) enterMap(path, drawn string) {
	s.feed("newmap", drawn, "drawextinfo 0 10 0 A place ("+path+") in a region")
	s.out.Drain()
	s.tick()
}

func inPlay(t testing.TB, drawn string) *fakeServer {
	s := &fakeServer{TB: t, Conn: newConn(NewPlayer("host:1", table(t, kinds)), nil)}
	s.login.start(worldparse.Hello{Name: "Ada", Password: "sesame"})
	s.feed("version 1023 1029 Crossfire", "setup "+options, "accountplayers \x00", "player "+be(4, 9), "addme_success")
	for i, name := range faces {
		s.feed("face2 " + be(2, i+1) + be(5, 0) + name)
	}
	for range firstTimedTick + timedTicks {
		s.tick()
	}
	s.locator.unanswered = 0
	s.out.Drain()
	s.enterMap("/town/house", drawn)
	return s
}

// do returns an act's refusal, or "", and what was sent for it, with "; " between the packets.
func (s *fakeServer) do(act world.Act) (reason world.Reason, sent string) {
	s.answerLooks(nil)
	s.talker.speak(act)
	s.runner.submit(act)
	if !s.runner.idle() && s.runner.queue[0].ended() {
		reason = s.runner.report().Reason
	}
	var packets []string
	for _, p := range s.sent() {
		if typed(p) != "run_stop" {
			packets = append(packets, typed(p))
		}
	}
	return reason, strings.Join(packets, "; ")
}

// finish ends ticks until the act under way has its result.
func (s *fakeServer) finish() world.Result {
	for range commandTicks {
		s.tick()
		if s.frame.Result != nil {
			return *s.frame.Result
		}
	}
	s.Fatal("the act never ended")
	return world.Result{}
}

func (s *fakeServer) thingAt(x, y int) world.Thing {
	for _, t := range s.frame.Things {
		if t.At == s.frame.You.At.Add(world.Pos{X: x, Y: y}) {
			return t
		}
	}
	s.Fatalf("nothing is at %d,%d among %+v", x, y, s.frame.Things)
	return world.Thing{}
}

func TestArchetypesAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{kinds, "\ufeff" + strings.ReplaceAll(kinds, "\n", "\r\n")} {
		a := table(t, text)
		if ant := a.Of("ant.131", archetype.LivingLayer); ant.Role != archetype.Creature || ant.Name != "ant" || ant.Exp != 5 || ant.Folk {
			t.Errorf("an ant is %+v", ant)
		}
		if len(a.Of("wall.111", 1).Blocked) != 1 || a.Of("stairs.111", 1).Fixture != world.Exit || !a.Of("guard.111", 6).Folk || a.Of("bread.111", 3).Food != 50 {
			t.Error("a wall, stairs, a guard or bread was misread")
		}
	}
	if _, err := ReadArchetypes(strings.NewReader("not that file\n")); err == nil {
		t.Error("any text was taken for archetypes")
	}
}

func TestItDeclaresItselfABotAndKeepsThePasswordToItself(t *testing.T) {
	s := &fakeServer{TB: t, Conn: newConn(NewPlayer("host:1", nil), nil)}
	s.login.start(worldparse.Hello{Name: "Ada", Password: "sesame"})
	if sent := string(s.out.Drain()); !strings.Contains(sent, " bot 1") {
		t.Errorf("it began with %q", sent)
	}
	for _, packets := range [][]string{
		{"setup " + strings.Replace(options, "bot 1", "bot FALSE", 1)},
		{"failure accountlogin sesame is wrong", "failure accountnew That account exists"},
	} {
		if farewell, _ := s.feed(packets...).(worldparse.Farewell); !farewell.Final() || strings.Contains(farewell.Error(), "sesame") {
			t.Errorf("%q led to %+v", packets, farewell)
		}
	}
}

func TestOnlyMonstersAreStruck(t *testing.T) {
	s := inPlay(t, picture(1, 1, "a.G", "...", "a.W", "G.."))
	s.feed("drawextinfo 0 19 2 Guard hits you.")
	s.tick()
	for x, dir := range []world.Dir{"northwest", "northeast", "southeast", "southwest"} { // The last ant has a guard beside it.
		blow := world.Act{Do: world.DoAttack, Thing: s.thingAt(dir.Reach().X, dir.Reach().Y).ID}
		if reason, sent := s.do(world.Act{Do: world.DoMove, Dir: dir}); reason != world.Blocked || sent != "" {
			t.Errorf("a move %s sent %q", dir, sent)
		}
		s.do(blow)
		s.feed("drawextinfo 0 10 14 - ant.")
		s.tick()
		reason, sent := s.do(blow)
		if struck := strings.HasSuffix(sent, string(dir)); struck != (x == 0) || !struck && reason == "" {
			t.Errorf("a blow %s gave %q, and sent %q", dir, reason, sent)
		}
		s.tick()
	}
}

func TestACreatureWithANameOfItsOwnIsLeftAloneUntilItStrikes(t *testing.T) {
	s := inPlay(t, picture(0, 0, ".a"))
	blow := world.Act{Do: world.DoAttack, Thing: s.thingAt(1, 0).ID}
	if _, sent := s.do(blow); !strings.HasSuffix(sent, "lookat 1 0") {
		t.Fatalf("it first sent %q", sent)
	}
	s.feed("drawextinfo 0 10 14 - House Keeper.")
	s.tick()
	if s.thingAt(1, 0).Kind != "tame_ant" {
		t.Errorf("it is taken for %+v", s.thingAt(1, 0))
	}
	s.feed("drawextinfo 0 19 2 House Keeper hits you.")
	if _, sent := s.do(blow); !strings.HasSuffix(sent, "east") {
		t.Errorf("once struck, it sent %q", sent)
	}
}

func TestAConfusedHeroStandsStillBesideATownsperson(t *testing.T) {
	s := inPlay(t, picture(1, 0, "..G"))
	west := world.Act{Do: world.DoMove, Dir: world.West}
	s.feed("drawextinfo 0 15 2 Bob says: You suddenly feel very confused!")
	if s.hostility.reckless() {
		t.Error("a player's words confused it")
	}
	s.feed("drawextinfo 0 11 7 You suddenly feel very confused!")
	if _, sent := s.do(west); sent != "" {
		t.Errorf("it sent %q", sent)
	}
	s.feed("drawextinfo 0 11 8 You regain your senses.")
	if _, sent := s.do(west); !strings.HasSuffix(sent, "west") {
		t.Errorf("afterwards it sent %q", sent)
	}
}

func TestNoExitIsTakenWithUnpaidGoods(t *testing.T) {
	s := inPlay(t, picture(0, 0, ">>"))
	s.feed(item(0, 20, packet.FlagFixed, '>', 1, packet.SortExit), item(9, 21, packet.FlagUnpaid, 'b', 1, 601))
	s.tick()
	if s.frame.You.Unpaid["bread"] != 1 || s.frame.You.Bag.Total() != 0 {
		t.Fatalf("the hero is %+v", s.frame.You)
	}
	for _, act := range []world.Act{{Do: world.DoApply}, {Do: world.DoMove, Dir: world.East}, {Do: world.DoUse, Item: "bread"}} {
		if reason, sent := s.do(act); reason == "" || sent != "" {
			t.Errorf("%v sent %q", act, sent)
		}
	}
	s.feed("delitem " + be(4, 21))
	if _, sent := s.do(world.Act{Do: world.DoApply}); !strings.HasSuffix(sent, "apply 20") {
		t.Errorf("with nothing owed, it sent %q", sent)
	}
}

func TestPositionFollowsScrollsAndAMapIsKnownAgainFromAnotherDoor(t *testing.T) {
	house := []string{"#######", "#>..#.#", "#.#...#", "#....>#", "#######"}
	s := inPlay(t, picture(1, 1, house...))
	home := s.frame.You.Place()
	s.feed("map2 " + be(2, (1+15)<<10|(0+15)<<4|1))
	s.tick()
	if s.frame.You.At != home.At.Add(world.Pos{X: 1}) {
		t.Errorf("a scroll east led from %v to %v", home, s.frame.You.At)
	}
	s.enterMap("/world/world_105_115", picture(0, 0, "..", ".."))
	if s.frame.You.Area != atlas.Outdoors || !slices.Contains(s.frame.You.Milestones, visited) {
		t.Errorf("outdoors, the hero is %+v", s.frame.You)
	}
	// The scroll that follows a new map belongs to the old one.
	s.feed("newmap", "map2 "+be(2, (1+15)<<10|(1+15)<<4|1), picture(5, 3, house...), "drawextinfo 0 10 0 A house (/town/house)")
	s.tick()
	if s.frame.You.Place() != (world.Place{Area: home.Area, At: home.At.Add(world.Pos{X: 4, Y: 2})}) {
		t.Errorf("by the other door, it came to %v and not near %v", s.frame.You.Place(), home)
	}
}

func TestAnotherProtocolIsNamed(t *testing.T) {
	ours, theirs := net.Pipe()
	defer theirs.Close()
	go fmt.Fprintln(theirs, `{"type":"error"}`)
	msg, err := newConn(NewPlayer("host:1", nil), ours).Receive()
	if farewell, _ := msg.(worldparse.Farewell); err != nil || !strings.Contains(farewell.Message, "not a Crossfire server") {
		t.Errorf("got %v, %v", msg, err)
	}
}

// FuzzPackets gives a hero in play any three packets, with any act between them.
func FuzzPackets(f *testing.F) {
	seeds := []string{
		picture(1, 1, "a>b", "#.G"), "map2 \x3c\xf1", "newmap", "stats \x01\x00\x05\x1c" + be(8, 7) + "\x14\x01a\x8c" + be(8, 0) + "\x01",
		"item2 " + be(4, 9) + be(8, 5) + be(8, 7) + "\x01a" + be(7, 2) + be(2, 601), "upditem \xff" + be(4, 5), "delinv 0", "delitem " + be(4, 5),
		"drawextinfo 0 19 5 You died.", "drawextinfo 0 10 0 x (/a/b)", "image2 " + be(4, 1) + "\x00" + be(4, 1<<31), "anim " + be(6, 4),
		"face2 " + be(7, 0), "accountplayers \x01\x04\x01Ada", "failure", "setup", "comc", "player " + be(4, 1),
		"drawextinfo 0 15 4 Bob tells you: hi", "drawextinfo 0 10 1 [fixed]Bob the elf\n</a/b>", "drawextinfo 0 10 14 - Bob.", item(9, 5, 0, '^', 1, 271),
	}
	for i, seed := range seeds {
		f.Add([]byte(seed), []byte(seeds[(i+1)%len(seeds)]), []byte(seeds[(i*7)%len(seeds)]), uint8(i))
	}
	acts := []world.Do{world.DoMove, world.DoAttack, world.DoTalk, world.DoApply, world.DoTake, world.DoBuy, world.DoUse, world.DoSell, world.DoWait, world.DoDrop, world.DoEquip}
	f.Fuzz(func(t *testing.T, a, b, c []byte, pick uint8) {
		s := inPlay(t, picture(1, 1, "a>b", "#.G"))
		for _, data := range [][]byte{a, b, c} {
			p, err := packet.Parse(data)
			if err != nil && !errors.Is(err, worldparse.ErrBadLine) {
				t.Fatalf("%q would end the connection: %v", data, err)
			}
			if _, err := s.handle(p); err != nil {
				t.Fatal(err)
			}
			act := world.Act{Do: acts[int(pick)%len(acts)], Dir: world.North, Item: "bread"}
			if n := len(s.frame.Things); n > 0 {
				act.Thing = s.frame.Things[int(pick)%n].ID
			}
			s.do(act)
			s.tick()
			if s.frame.N > 0 && len(s.frame.View.Rows) != sight.Side {
				t.Fatalf("the view has %d rows", len(s.frame.View.Rows))
			}
		}
	})
}

func TestTheGreetingMayComeBeforeTheHello(t *testing.T) {
	ours, theirs := net.Pipe()
	defer theirs.Close()
	c := newConn(NewPlayer("host:1", nil), ours)
	go func() {
		var server packet.Outbox
		server.Send("version 1023 1029 Crossfire")
		server.Send("failure accountplay Not now")
		server.Send("goodbye")
		_, _ = theirs.Write(server.Drain())
		_, _ = io.Copy(io.Discard, theirs)
	}()
	_, _ = c.Receive()
	_ = c.Send(worldparse.Hello{Name: "Ada"})
	msg, err := c.Receive()
	if farewell, _ := msg.(worldparse.Farewell); err != nil || farewell.Code != worldparse.CodeShutdown {
		t.Errorf("got %v, %v", msg, err)
	}
}
