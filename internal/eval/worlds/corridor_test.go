package worlds

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/sketch"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/world"
)

// twoRooms has the bench in one and the trees in the other.
const twoRooms = `
	.......############.......
	.......############.....T.
	.......############.......
	.B.@....................T.
	.......############.......
	.......############.....T.
	.......############.......`

func TestHeroesGetPastEachOtherInNarrowPlaces(t *testing.T) {
	for name, c := range map[string]struct {
		picture       string
		heroes, ticks int
	}{
		"two":    {twoRooms, 2, 100},
		"twelve": {twoRooms, 12, 400},
		"round bends": {`
			.....#....###.....
			.B.@.#.##.###...T.
			.......##.#.......
			.....####...#...T.
			.....########.....`, 8, 400},
		"through a door": {`
			.....#.....
			.B.@......T
			.....#.....
			.....#....T`, 10, 400},
		"in a blind alley": {`
			.....#######
			.B.@.......T
			.....#######
			.....#######`, 6, 400},
		"by a niche": {`
			...######.######...
			B.@...............T
			...#############..T`, 4, 400},
	} {
		for _, sight := range []int{3, 6, 14} {
			t.Run(fmt.Sprint(name, ", seeing ", sight), func(t *testing.T) {
				w := oneMap(errand(), c.picture)
				w.Laws.Body.Sight = sight
				m := start(t, w)
				for range c.heroes - 1 {
					m.join(eval.Setup{})
				}
				m.finish(c.ticks)
			})
		}
	}
}

func TestAHeroThatIsIdleInACorridorLetsAnotherBy(t *testing.T) {
	m := start(t, oneMap(errand(), twoRooms))
	m.order("go:12,3, wait 1000")
	m.run(20)
	other := m.join(eval.Setup{})
	m.until("through and back", 100, other.Finished)
}

// obstructed has a creature, drawn "c", that never moves.
func obstructed(kind world.Creature, picture string) sketch.World {
	w := oneMap(logging(), picture)
	w.Laws.Rulebook.Creatures["toad"], w.Laws.Rulebook.Creatures["hermit"] = kind, world.Creature{HP: 3, Talks: true}
	w.Laws.Habits = map[string]realm.Habit{"toad": {Frail: true}, "hermit": {Frail: true}}
	w.Legend = map[rune]sketch.Mark{'c': {Spawn: realm.Spawn{Kind: "toad"}}, 'h': {Spawn: realm.Spawn{Kind: "hermit"}}}
	return w
}

const onlyCorridor = `
	...#####...
	@....c....T
	...#####...`

func (m *match) firstBlow() int {
	return slices.IndexFunc(m.acts, func(act world.Act) bool { return act.Do == world.DoAttack })
}

func TestItWaitsForSomethingInTheOnlyCorridorAndThenBreaksIt(t *testing.T) {
	for name, c := range map[string]struct {
		hp      int
		picture string
		ticks   int
	}{
		"one":            {3, onlyCorridor, 40},
		"a tough one":    {60, onlyCorridor, 100},
		"three in a row": {3, "@..ccc.T", 80},
		"where a person is in the other": {3, `
			...#####...
			@....h....T
			...#####...
			.....c.....`, 120},
		"where a person is in the longer": {3, `
			...#####...
			@....c....T
			...#####...
			.....h.....`, 160},
	} {
		t.Run(name, func(t *testing.T) {
			m := start(t, obstructed(world.Creature{HP: c.hp}, c.picture))
			m.finish(c.ticks)
			if tick := m.firstBlow(); tick < 15 {
				t.Errorf("it struck at tick %d", tick)
			}
		})
	}
}

func TestItSparesWhatItCanGoRound(t *testing.T) {
	m := start(t, obstructed(world.Creature{HP: 3}, onlyCorridor+" ..........."))
	m.finish(30)
	m.atMost("the tick of its first blow", m.firstBlow(), -1)
}

func TestItReportsWhatItMayNotBreak(t *testing.T) {
	for name, c := range map[string]struct {
		kind   world.Creature
		orders string
	}{
		"a talker":      {world.Creature{HP: 3, Talks: true}, ""},
		"a trader":      {world.Creature{HP: 3, Trades: true}, ""},
		"never fight":   {world.Creature{HP: 3}, "never:fight"},
		"never hunt it": {world.Creature{HP: 3}, "gather:wood 2, never:hunt toad"},
		"a killer":      {world.Creature{Deadly: true}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := obstructed(c.kind, onlyCorridor)
			w.Laws.Body.Sight = 12
			m := startWith(t, w, eval.Setup{Hero: hero.Config{Mission: &c.orders}})
			m.complains("the toad at 5,1 is in the way", 100)
			m.run(1000)
			m.atMost("the tick of its first blow", m.firstBlow(), -1)
			m.atMost("deaths", m.mem.Deaths, 0)
			m.atMost("times that it said so", strings.Count(strings.Join(m.complaints(), ""), "no further"), 1)
		})
	}
}

func TestItGivesUpOnWhatCannotBeBroken(t *testing.T) {
	w := obstructed(world.Creature{HP: 3}, onlyCorridor)
	w.Laws.Habits = nil
	m := start(t, w)
	m.complains("the toad at 5,1 is in the way", 100)
	m.run(300)
	m.atMost("blows", len(slices.DeleteFunc(m.acts, func(act world.Act) bool { return act.Do != world.DoAttack })), 12)
}

func TestItNeverStrikesAHeroThatWillNotMove(t *testing.T) {
	m := start(t, oneMap(logging(), "@.......T"))
	m.game.Join("Idler")
	m.complains("another player at 1,0 is in the way", 150)
	m.game.Leave("Idler")
	m.finish(15)
	m.atMost("the tick of its first blow", m.firstBlow(), -1)
}
