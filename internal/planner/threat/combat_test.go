package threat_test

import (
	"fmt"
	"testing"

	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

func TestAPackIsSlainInTheOrderThatCostsLeast(t *testing.T) {
	for _, c := range []struct {
		pack       string
		blow, want int
	}{
		{"l", 1, 3},
		{"O", 4, 4 * 2},
		{"lw", 1, 2*4 + 5*1},
		{"wl", 1, 2*4 + 5*1},
		{"Olw", 1, 2*4 + 5*1 + 20*2},
		{"t", 1, 8}, // Five ticks of half a bite of 3, rounded up.
		{"h", 1, 0},
		{"lG", 99, threat.Certain},
	} {
		var pack []world.Thing
		for _, letter := range c.pack {
			pack = append(pack, cast[letter])
		}
		expect(t, c.pack, outdoors("@").Harm(c.blow, pack...), c.want)
	}
}

func TestWhatTheHeroHasLearnedChangesTheHarm(t *testing.T) {
	for name, c := range map[string]struct {
		learn func(*scene)
		foe   world.Thing
		want  int
	}{
		"a harder bite":        {func(s *scene) { s.mem.Bites["leech"] = 5 }, cast['l'], 3 * 5},
		"a softer bite":        {func(s *scene) { s.mem.Bites["wasp"] = 1 }, cast['w'], 2 * 4},
		"a hare that bit":      {func(s *scene) { s.mem.Bites["hare"] = 2 }, cast['h'], 4 * 2},
		"a stranger that bit":  {func(s *scene) { s.mem.Bites["newt"] = 2 }, world.Thing{Kind: "newt"}, 5 * 2},
		"a wounded foe":        {func(*scene) {}, world.Thing{Kind: "ogre", HP: 2}, 2 * 2},
		"a weapon is lacking":  {func(s *scene) { s.mem.Refusal("attack:leech", world.Bag{"salt": 1}) }, cast['l'], threat.Certain},
		"it may not be struck": {func(s *scene) { s.ignored.Start("a", s.mem.Now, 9) }, world.Thing{ID: "a", Kind: "leech"}, threat.Certain},
	} {
		s := outdoors("@")
		c.learn(s)
		expect(t, name, s.Harm(1, c.foe), c.want)
	}
}

func TestTheHeroKeepsATenthOfItsHitPointsInHand(t *testing.T) {
	for _, c := range []struct {
		hp, harm    int
		now, rested bool
	}{{10, 7, true, true}, {10, 8, false, true}, {10, 17, false, true}, {10, 18, false, false}, {1, 0, true, true}} {
		s := newScene(false)
		s.you.Stats[world.HP] = world.Stat{Now: c.hp, Most: 20}
		s.see("@")
		expect(t, fmt.Sprint(c.harm, " harm at ", c.hp), []bool{s.Survives(c.harm), s.SurvivesRested(c.harm)}, []bool{c.now, c.rested})
	}
}

func TestLongWorkNearAHauntIsExposed(t *testing.T) {
	s := outdoors("O.@")
	expect(t, "8 ticks, 14 cells off", s.Exposed(world.Pos{X: 14}, 8), false)
	expect(t, "9 ticks, 14 cells off", s.Exposed(world.Pos{X: 14}, 9), true)
	expect(t, "9 ticks, 15 cells off", s.Exposed(world.Pos{X: 15}, 9), false)
}

func TestArmourSoftensABiteWhetherOrNotItWasWornWhenThatWasFelt(t *testing.T) {
	s := outdoors("@w")
	if err := s.mem.Knowledge().Learn(world.Rulebook{Items: map[string]world.Item{"mail": {Slot: "body", Armour: 2}}}); err != nil {
		t.Fatal(err)
	}
	s.mem.You.Worn = []string{"mail"}
	expect(t, "a wasp", s.Bite("wasp"), 2)
	expect(t, "a leech", s.Bite("leech"), 1)

	frame := s.mem.Frame
	frame.N++
	frame.Events = []world.Event{{Kind: world.EventHurt, From: frame.Things[0].ID, Amount: 3}}
	s.mem.Observe(frame)
	expect(t, "as felt", s.Bite("wasp"), 3)
	s.mem.You.Worn = nil
	expect(t, "with the mail off", s.Bite("wasp"), 5)
}
