package nav_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/world"
)

// trueRoom is a room as its game has it. A door is not listed until the hero has been through it.
type trueRoom struct {
	title, text string
	ways        map[world.Dir]string
	doors       map[world.Dir]bool
	dark        bool
}

type trueMap map[string]*trueRoom

// plot reads rooms such as "a Hall: east b, up! c". A way leads back too, unless it has a "!". One with a "+" has a door, and a title "?" is dark.
func plot(lines ...string) trueMap {
	game := trueMap{}
	for _, line := range lines {
		head, _, _ := strings.Cut(line, ":")
		id, title, _ := strings.Cut(head, " ")
		game[id] = &trueRoom{title: title, text: "It is " + title + ".", dark: title == "?", ways: map[world.Dir]string{}, doors: map[world.Dir]bool{}}
	}
	for _, line := range lines {
		head, ways, _ := strings.Cut(line, ":")
		id, _, _ := strings.Cut(head, " ")
		for way := range strings.SplitSeq(ways, ",") {
			if name, to, ok := strings.Cut(strings.TrimSpace(way), " "); ok {
				dir := world.Dir(strings.Trim(name, "!+"))
				game[id].ways[dir], game[id].doors[dir] = to, strings.Contains(name, "+")
				if !strings.Contains(name, "!") {
					game[to].ways[dir.Opposite()] = id
				}
			}
		}
	}
	return game
}

// rambler is a memory and a navigator in such a game.
type rambler struct {
	*nav.Rooms
	mem      *memory.Memory
	game     trueMap
	at, home string
	view     world.Room
	tick     int
	// was holds, for each room of the memory, the true one that the hero was last in when it believed itself there.
	was map[string]string
	// seen holds the true rooms that it has been in.
	seen map[string]bool
}

func ramble(t *testing.T, game trueMap, start string) *rambler {
	t.Helper()
	mem := memory.Restore(memory.Snapshot{})
	if err := mem.Knowledge().Learn(world.Rulebook{Rooms: true}); err != nil {
		t.Fatal(err)
	}
	r := &rambler{Rooms: nav.NewRooms(mem, new(cooldown.Table[string])), mem: mem, game: game, home: start, was: map[string]string{}, seen: map[string]bool{}}
	r.enter(start, "")
	return r
}

func (r *rambler) enter(id string, via world.Dir) {
	room := r.game[id]
	r.at, r.view = id, world.Room{Dark: room.dark, Visit: r.view.Visit + 1, Via: via}
	if !room.dark {
		r.view.Title, r.view.Text = room.title, room.text
		for _, dir := range slices.Sorted(maps.Keys(room.ways)) {
			if !room.doors[dir] {
				r.view.Ways = append(r.view.Ways, world.Way{Dir: dir})
			}
		}
	}
	r.observe()
	r.was[r.mem.You.Area], r.seen[id] = id, true
}

func (r *rambler) observe() {
	r.tick++
	r.mem.Observe(world.Frame{N: r.tick, Room: new(r.view)})
	r.BeginTick()
	r.Observe()
}

func (r *rambler) move(dirs ...world.Dir) {
	for _, dir := range dirs {
		r.Sent(r.mem.You.Place(), world.Act{Do: world.DoMove, Dir: dir})
		room := r.game[r.at]
		switch to := room.ways[dir]; {
		case dir == world.Home:
			r.enter(r.home, dir)
		case r.game[to] == nil:
			r.observe()
			r.RefusedMove(world.Pos{})
		default:
			if room.doors[dir] {
				r.view.Ways = append(slices.Clone(r.view.Ways), world.Way{Dir: dir, Door: true, Hinted: true})
				r.observe()
			}
			room.doors[dir], r.game[to].doors[dir.Opposite()] = false, false
			r.enter(to, dir)
		}
	}
}

// explore goes on for so many ticks, or until no way is left to try.
func (r *rambler) explore(t *testing.T, ticks int) {
	t.Helper()
	for end := r.tick + ticks; r.tick < end && r.UnexploredAnywhere(); {
		leg, before := r.Explore("", true), r.tick
		for r.tick < end {
			act, err := r.Follow(nil, leg)
			if errors.Is(err, nav.ErrDone) {
				break
			}
			r.move(act.Dir)
		}
		if r.tick == before {
			t.Fatalf("a leg from %s has no step", r.at)
		}
	}
}

// score counts the ways that have been walked, and those of them that the game bears out.
func (r *rambler) score() (right, walked int) {
	for _, room := range r.mem.Rooms.All {
		for _, w := range room.Ways {
			if w.To == "" {
				continue
			}
			walked++
			if from := r.game[r.was[room.ID]]; from != nil && from.ways[w.Dir] == r.was[w.To] {
				right++
			}
		}
	}
	return right, walked
}

func TestRoomsAreMappedWithoutIDs(t *testing.T) {
	for name, game := range map[string]trueMap{
		"a corridor of rooms alike": plot("a Gate: east b", "b Tunnel: east c", "c Tunnel: east d", "d Tunnel: east e", "e Cave"),
		"a ring":                    plot("a Gate: east b", "b Lane: south c", "c Well: west d", "d Yard: north a"),
		"a ring of uneven sides":    plot("a Gate: east b", "b Lane: east c", "c Mill: south d", "d Well: west e", "e Yard: north a"),
		"cells alike":               plot("a Hall: east b, north x", "b Stair: east c, north y", "c Vault: north z", "x Cell", "y Cell", "z Cell"),
		"a drop of one way":         plot("a Gate: east b", "b Ledge: down! c", "c Pit: west d", "d Ramp: up a"),
		"a drop into a room whose stair leads elsewhere": plot("a Hall: up b, south s", "s Square: south m", "m Market", "b Loft: east c", "c Chute: down! a"),
		"doors that are not listed":                      plot("a Gate: east+ b", "b Hall: north+ c", "c Vault"),
		"the dark":                                       plot("a Gate: east b", "b ?: east c", "c Cave"),
		"a field of rooms alike": plot("a Field: east b, south d", "b Field: east c, south e", "c Field: south f", "d Field: east e, south g",
			"e Field: east f, south h", "f Field: south i", "g Field: east h", "h Field: east i", "i Field"),
	} {
		t.Run(name, func(t *testing.T) {
			r := ramble(t, game, "a")
			r.explore(t, 2000)
			right, walked := r.score()
			expect(t, "rooms seen", len(r.seen), len(game))
			expect(t, "rooms on the map", len(r.mem.Rooms.All), len(game))
			expect(t, "ways that are right", right, walked)
		})
	}
}

func TestAWrongGuessIsMended(t *testing.T) {
	// Two landings look alike, and each is come to by a way that has no way back.
	r := ramble(t, plot("a Hall: east! x, west! y", "x Landing: north! b", "y Landing: north! c", "b Library: up! a", "c Chapel: up! a"), "a")
	r.move("east", "north", "up", "west")
	expect(t, "rooms, while the second landing is taken for the first", len(r.mem.Rooms.All), 3)
	r.move("north", "up")
	right, walked := r.score()
	hall := r.mem.Here()
	expect(t, "rooms", len(r.mem.Rooms.All), 5)
	expect(t, "the landings differ", hall.Way("east").To != hall.Way("west").To, true)
	expect(t, "what lies north of each", []string{
		r.mem.Rooms.Get(r.mem.Rooms.Get(hall.Way("east").To).Way("north").To).Title, r.mem.Rooms.Get(r.mem.Rooms.Get(hall.Way("west").To).Way("north").To).Title,
	}, []string{"Library", "Chapel"})
	expect(t, fmt.Sprint("some of ", walked, " ways are right"), right > 0, true)
}

func TestTheHeroFindsItselfAfterBeingCarriedOff(t *testing.T) {
	r := ramble(t, plot("a Gate: east b", "b Tunnel: east c", "c Well: east d", "d Tunnel: east e", "e Cave", "t Temple"), "a")
	r.move("east")
	first := r.mem.You.Area
	r.move("east", "east", "east", "west", "west", "west", "west")
	crossings := r.CrossingCount()
	r.enter("b", "") // It has fled.
	expect(t, "the tunnel beside the gate", r.mem.You.Area, first)
	expect(t, "crossings", r.CrossingCount(), crossings+1)
	r.enter("t", "") // It has died.
	expect(t, "rooms", len(r.mem.Rooms.All), 6)
	expect(t, "ways out of the tunnel", len(r.mem.Rooms.Get(first).Ways), 2)
}

func TestRoutesKeepOffWaysThatLackAKeyOrHaveRefused(t *testing.T) {
	r := ramble(t, plot("a Gate: east b, south c", "b Hall: south d", "c Lane: south e", "e Mill: east f", "f Ford: north d", "d Vault"), "a")
	r.explore(t, 500)
	vault, _ := r.MapNamed("the Vault")
	for r.at != "a" {
		site, _ := r.SiteAway(*r.mem.Start)
		r.move(world.Dir(site.Away.First.What))
	}
	first := func() string {
		r.observe()
		_, stage, err := r.Journey(vault)
		expect(t, "error", err, nil)
		return stage.What
	}
	expect(t, "the short way", first(), "east")
	r.mem.Refusal(world.DoMove.On(r.mem.Here().Attempt("east")), world.Bag{world.Key: 1})
	expect(t, "without the key", first(), "south")
	clear(r.mem.Lessons)
	r.mem.Ventures().RefusedWay(r.mem.You.Area, "east")
	expect(t, "after a refusal", first(), "south")
	r.tick += 100
	expect(t, "some time later", first(), "east")
}

// town is a seeded grid of streets with gaps, some rooms alike and some ways of one direction.
func town(seed uint64) trueMap {
	const side = 9
	dice := rand.New(rand.NewPCG(seed, 1))
	var lines []string
	for i := range side * side {
		title, ways := fmt.Sprint("Place ", i), ""
		if dice.IntN(4) == 0 {
			title = fmt.Sprint("Street ", dice.IntN(4))
		}
		if i%side < side-1 && (i < side || dice.IntN(3) == 0) {
			ways += fmt.Sprintf(" east%s %d,", []string{"", "!"}[min(i/side, 1)*(dice.IntN(12)/11)], i+1)
		}
		if i < side*(side-1) {
			ways += fmt.Sprint(" south ", i+side)
		}
		lines = append(lines, fmt.Sprintf("%d %s:%s", i, title, ways))
	}
	return plot(lines...)
}

func TestSeededTownsAreMappedWell(t *testing.T) {
	var right, walked, seen, rooms, all int
	for seed := range uint64(20) {
		r := ramble(t, town(seed), "0")
		r.explore(t, 600)
		ok, n := r.score()
		right, walked, seen, rooms, all = right+ok, walked+n, seen+len(r.seen), rooms+len(r.mem.Rooms.All), all+len(r.game)
	}
	if 100*right < 97*walked || 100*seen < 98*all || 100*rooms > 105*all {
		t.Errorf("%d of %d ways are right, and %d of %d rooms were seen and mapped as %d", right, walked, seen, all, rooms)
	}
}
