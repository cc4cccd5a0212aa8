package threat_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/world"
)

func kinds(things []world.Thing) string {
	var names []string
	for _, thing := range things {
		names = append(names, thing.Kind)
	}
	return strings.Join(names, " ")
}

// listed names the foes that routes are told of, and marks the unbeatable.
func (s *scene) listed() string {
	var names []string
	for _, foe := range s.foes {
		if foe.Unbeatable {
			foe.Kind += "!"
		}
		names = append(names, foe.Kind)
	}
	return strings.Join(names, " ")
}

func TestAFoeIsJudgedWithItsPack(t *testing.T) {
	for picture, want := range map[string]string{
		"O...h.@.l": "leech ogre!",
		"@w.....w":  "wasp wasp",
		"@w....w":   "wasp! wasp!", // 2*4 + 4*4 is more than the hero has.
		"@.l.w":     "leech wasp",
		"@.G.g":     "",
	} {
		expect(t, picture, outdoors(picture).listed(), want)
	}
}

func TestAFoeClosesInWhenBesideTheHeroOrNearAndComing(t *testing.T) {
	for name, c := range map[string]struct {
		frames            []string
		closing, pressing string
	}{
		"beside":               {[]string{"l@...."}, "leech", "leech"},
		"near and still":       {[]string{"@.l...", "@.l..."}, "", ""},
		"near and coming":      {[]string{"@....l", "@...l."}, "leech", "leech"},
		"far and coming":       {[]string{"@.....l", "@....l."}, "", ""},
		"going":                {[]string{"@.l...", "@..l.."}, "", ""},
		"approached":           {[]string{"@...l", ".@..l"}, "", ""},
		"stopped for 2 ticks":  {[]string{"@..l", "@.l.", "@.l.", "@.l."}, "leech", "leech"},
		"stopped for 3 ticks":  {[]string{"@..l", "@.l.", "@.l.", "@.l.", "@.l."}, "", ""},
		"vanished as it came":  {[]string{"@....l", "@...l.", "@....."}, "leech", ""},
		"a killer that stands": {slices.Repeat([]string{"@G"}, 5), "ghost", ""},
	} {
		s := outdoors(c.frames...)
		expect(t, name, []string{kinds(s.Closing()), kinds(s.Pressing())}, []string{c.closing, c.pressing})
	}
}

func TestOnlyAFoeThatCanNeverBeBeatenIsRememberedForGood(t *testing.T) {
	s := outdoors("l...@....O").see(slices.Repeat([]string{"??..@..???"}, nav.RoamTicks)...)
	expect(t, "while both may be there", s.listed(), "leech ogre!")
	expect(t, "in sight", s.InSight(), nil)
	expect(t, "a tick later", s.see("??..@..???").listed(), "ogre!")
}

func TestIndoorsAFoeBehindAWallIsNoneAndOnlyEightCanJoinIn(t *testing.T) {
	for indoors, want := range map[bool]string{false: "ogre! leech", true: "leech"} {
		expect(t, fmt.Sprint("foes, indoors ", indoors), newScene(indoors).see("O#@...l").listed(), want)
	}
	// The nth leech bites for 3n ticks.
	for indoors, want := range map[bool]int{false: 3 * 45, true: 3 * 36} {
		s := newScene(indoors).see("@lll .lll .lll")
		expect(t, fmt.Sprint("harm, indoors ", indoors), s.HarmOf(*s.Nearest()), want)
	}
}

func TestPerilCountsNearFoesAndWounds(t *testing.T) {
	for _, c := range []struct {
		picture         string
		hp, near, peril int
		foe             string
	}{
		{"@....l", 9, 0, 0, ""},
		{"@....l", 8, 0, 1, ""},
		{"@...l", 20, 1, 1, "leech"},
		{"l.l.@w", 8, 3, 2, "wasp"},
		{"@.....G", 20, 1, 1, "ghost"},
		{"@#G .#. .#. ...", 20, 0, 0, ""},
	} {
		s := newScene(false)
		s.you.Stats[world.HP] = world.Stat{Now: c.hp, Most: 20}
		got := s.see(c.picture).Situation()
		expect(t, fmt.Sprint(c.picture, " at ", c.hp), []any{got.Near, got.Peril, got.Foe}, []any{c.near, c.peril, c.foe})
	}
}

func TestASiteIsDescribedWithTheFoesAroundIt(t *testing.T) {
	got := outdoors("O.@.l.$.w").Describe("coin", nav.Site{At: world.Pos{X: 6}, Steps: 3})
	expect(t, "spot", got, world.Spot{What: "coin", Steps: 3, Way: "east", Foes: 2, Foe: "wasp"})
}
