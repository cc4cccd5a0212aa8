package crossfire

import (
	"strings"
	"testing"

	"github.com/errant/errant/internal/world"
)

// withPlayers lists the hero, Ada, and some others as being on the hero's map.
func (s *fakeServer) withPlayers(names ...string) *fakeServer {
	s.who = []string{"Total Players in The World. (2) -- WIZ(0) AFK(0) BOT(1)"}
	for _, name := range append(names, "Ada") {
		s.who = append(s.who, "[fixed]"+name+" the human <BOT>\n</town/house>")
	}
	return s
}

// introduce answers the looks of some ticks, in which nobody moves.
func (s *fakeServer) introduce(ticks int, names map[string]string) {
	for range ticks {
		s.answerLooks(names)
		s.tick()
	}
}

func TestALookAndTheListOfPlayersSayWhoIsWho(t *testing.T) {
	s := inPlay(t, picture(0, 0, ".W.W.G.W.G")).withPlayers("Bob  Two", "Dee")
	s.who = append(s.who, "[fixed]Cy the elf \n</far/away>")
	s.introduce(6, map[string]string{"1 0": "Bob  Two", "3 0": "Mercenary", "5 0": "Sentry", "7 0": "Cy", "9 0": "Dee"})
	for x, want := range map[int]string{1: "hero Bob  Two", 3: "warrior Mercenary", 5: "guard Sentry", 7: "warrior Cy", 9: "hero Dee"} {
		if got := s.thingAt(x, 0); got.Kind+" "+got.Name != want || s.rules.Creatures[got.Kind].Hostile {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

func TestAWalkingPlayerIsNamedAndKeepsAnIDOnEveryMap(t *testing.T) {
	s := inPlay(t, picture(0, 0, "....W")).withPlayers("Bob")
	s.answerLooks(map[string]string{"4 0": "grass"})
	s.feed(picture(0, 0, "...V.")) // Facing west, a warrior has a monster's picture.
	s.tick()
	if got := s.thingAt(3, 0); got.Kind != world.KindHero || got.Name != "" {
		t.Fatalf("after a look that missed, it is %+v", got)
	}
	s.answerLooks(map[string]string{"3 0": "grass", "2 0": "Bob"})
	s.feed(picture(0, 0, "..V.."))
	s.tick()
	bob := s.thingAt(2, 0)
	if bob.Kind != world.KindHero || bob.Name != "Bob" || bob.Facing != world.West {
		t.Fatalf("he is %+v", bob)
	}
	s.answerLooks(nil)
	s.enterMap("/town/house", picture(0, 0, ".W"))
	s.introduce(1, map[string]string{"1 0": "Bob"})
	s.feed("drawextinfo 0 19 2 Bob hits you.", "drawextinfo 0 19 2 Warrior hits you.")
	if reason, sent := s.do(world.Act{Do: world.DoAttack, Thing: bob.ID}); s.thingAt(1, 0).ID != bob.ID || reason != world.Invalid || sent != "" {
		t.Errorf("he is %+v, and a blow gave %q and sent %q", s.thingAt(1, 0), reason, sent)
	}
}

func TestAPlayerStaysKnownAcrossAShopsMat(t *testing.T) {
	shop := []string{"#######", "#..W..#", "#.....#", "###.###", "#.....#", "#######"}
	s := inPlay(t, picture(3, 4, shop...)).withPlayers("Bob")
	s.introduce(1, map[string]string{"0 -3": "Bob"})
	s.answerLooks(nil)
	s.enterMap("/town/house", picture(3, 2, shop...))
	if got := s.thingAt(0, -1); got.Name != "Bob" {
		t.Errorf("he is %+v", got)
	}
}

func TestAPlayerIsStillAPlayerAfterTheHeroHasStalled(t *testing.T) {
	names := map[string]string{"1 0": "Bob"}
	s := inPlay(t, picture(0, 0, ".W")).withPlayers("Bob")
	s.introduce(1+recheckTicks, names)
	s.answerLooks(names)
	s.player.clock.set(s.player.clock.now() + absenceTicks)
	s.tick()
	s.introduce(2, names)
	if got := s.thingAt(1, 0); got.Kind != world.KindHero || got.Name != "Bob" {
		t.Errorf("he is %+v", got)
	}
}

func TestTwoPlayersWhoSwapPlacesAreSortedOut(t *testing.T) {
	s := inPlay(t, picture(0, 0, ".WW")).withPlayers("Bob", "Cy")
	s.introduce(3, map[string]string{"1 0": "Bob", "2 0": "Cy"})
	bob := s.thingAt(1, 0)
	s.introduce(2*recheckTicks, map[string]string{"1 0": "Cy", "2 0": "Bob"})
	if got := s.thingAt(2, 0); got.Name != "Bob" || got.ID != bob.ID || s.thingAt(1, 0).Name != "Cy" {
		t.Errorf("they are %+v", s.frame.Things)
	}
}

func TestInTheDarkOnlyALonePlayerIsNamed(t *testing.T) {
	shade := "map2 " + be(2, (1+12+15)<<10|(12+15)<<4) + "\x21\x80\xff"
	for players, want := range map[string]string{"Bob": "Bob", "Bob,Cy": "", "Bob the Bold": ""} {
		s := inPlay(t, picture(0, 0, ".W")).withPlayers(strings.Split(players, ",")...)
		s.feed(shade)
		s.introduce(3, nil)
		if got := s.thingAt(1, 0); got.Kind != world.KindHero || got.Name != want {
			t.Errorf("among %s it is %+v", players, got)
		}
	}
}

func TestInTheDarkThePlayerWhoIsNotAccountedForIsNamed(t *testing.T) {
	s := inPlay(t, picture(0, 0, ".W.W")).withPlayers("Bob", "Cy")
	s.feed("map2 " + be(2, (1+12+15)<<10|(12+15)<<4) + "\x21\x80\xff")
	s.introduce(6, map[string]string{"3 0": "Bob"})
	if got := s.thingAt(1, 0); got.Name != "Cy" {
		t.Errorf("beside Bob, who is lit, it is %+v", got)
	}
}
