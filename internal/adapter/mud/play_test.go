package mud_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errant/errant/internal/adapter/mud"
	"github.com/errant/errant/internal/adapter/mud/mudtest"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

func TestTheRulesPlayAVillage(t *testing.T) {
	inEach(t, func(t *testing.T, g *mudtest.Game) {
		m := join(t, g, hero.Config{})
		m.until("in the nave, with boots, a dagger and a hat on", 10*time.Minute, func() bool {
			return len(g.Worn) == 3 && slices.ContainsFunc(m.rooms(), func(r memory.RoomListing) bool { return r.Title == "The Nave" })
		})
		m.run(5 * time.Minute)
		g.Do(func() {
			if !slices.Equal(g.Struck, []string{"the rat", "the rat"}) {
				t.Errorf("it attacked %q, though one rat is in front of a guard", g.Struck)
			}
			for i := 1; i < len(g.Commands); i++ {
				if gap := g.Commands[i].At.Sub(g.Commands[i-1].At); gap < mud.UsualPace {
					t.Fatalf("%q came %v after the command before", g.Commands[i].Text, gap)
				}
			}
			if s := m.Summary(); s.Score != g.Gained || s.Rooms != len(g.Rooms)-1 {
				t.Errorf("the hero has %d experience and %d rooms, and the game %d and %d but for the elm", s.Score, s.Rooms, g.Gained, len(g.Rooms))
			}
		})
	})
}

func TestACommandWithNoAnswerIsNotWaitedForLong(t *testing.T) {
	inEach(t, func(t *testing.T, g *mudtest.Game) {
		g.Mute = "list"
		m := join(t, g, hero.Config{})
		m.until("the slayer of two rats", 5*time.Minute, func() bool { return g.Gained == 100 })
		g.Do(func() {
			var waits []time.Duration
			for i, c := range g.Commands[:len(g.Commands)-1] {
				if c.Text == g.Mute {
					waits = append(waits, g.Commands[i+1].At.Sub(c.At))
				}
			}
			if len(waits) < 2 || waits[0] > 6*time.Second || slices.Max(waits[1:]) > 3*time.Second || g.Logins != 1 {
				t.Errorf("it waited %v, in %d logins", waits, g.Logins)
			}
		})
	})
}

func TestALockedDoorIsAShortage(t *testing.T) {
	inEach(t, func(t *testing.T, g *mudtest.Game) {
		g.Rooms["loft"].Mobs = nil
		m := join(t, g, orders("go:The Nave"))
		m.run(10 * time.Minute)
		shortages := m.Snapshot().Shortages
		if len(shortages) != 1 || shortages[0].Item != world.Key || shortages[0].For != "move:west_of_church_porch" || shortages[0].MadeGood != nil {
			t.Fatalf("the shortages are %+v", shortages)
		}
		g.Do(func() {
			if len(g.Sent("unlock")) != 1 {
				t.Errorf("it sent %q", g.Sent("unlock"))
			}
			g.Bag = append(g.Bag, "a brass key")
			g.Tell("Odo gives you a brass key.")
		})
		m.until("through the door", 5*time.Minute, m.done)
	})
}

func TestIDsAndCompressionAreUsedWhereOffered(t *testing.T) {
	inEach(t, func(t *testing.T, g *mudtest.Game) {
		g.Compress, g.Numbers = true, true
		m := join(t, g, orders("go:The Barn"))
		m.until("in the barn", 5*time.Minute, m.done)
		for _, room := range m.rooms() {
			if truth := g.Rooms[room.ServerID]; !room.Dark && (truth == nil || truth.Title != room.Title) {
				t.Errorf("it has %+v", room)
			}
		}
	})
}

func TestItCarriesOnAfterADeathAndADroppedLink(t *testing.T) {
	inEach(t, func(t *testing.T, g *mudtest.Game) {
		g.Rooms["gate"].Mobs = []*mudtest.Mob{{Name: "the ogre", Sentence: "An ogre fills the gateway.", HP: 99, Bite: 99, Rating: "You ARE mad!", Aggressive: true}}
		m := join(t, g, orders("go:By the North Gate, wait"))
		m.until("dead", 5*time.Minute, func() bool { return g.Deaths == 1 })
		m.until("in the game again", time.Minute, func() bool { return m.Summary().Deaths == 1 })
		m.tell("go:The Village Green, wait")
		m.run(10 * time.Second)
		g.Do(g.Drop)
		m.tell("go:The Tack Room")
		m.until("in the tack room", 15*time.Minute, m.done)
		greens := slices.DeleteFunc(m.rooms(), func(r memory.RoomListing) bool { return r.Title != "The Village Green" })
		g.Do(func() {
			if g.At != "loft" || g.Logins != 2 || g.Deaths != 1 || m.Summary().Deaths != 1 || len(greens) != 1 || len(g.Sent("3")) > 0 {
				t.Errorf("it is in %s after %d logins and %d deaths, of which it knows %d, with %d greens: %q", g.At, g.Logins, g.Deaths, m.Summary().Deaths, len(greens), m.notices)
			}
		})
	})
}

func TestItFetchesItsGearFromItsCorpse(t *testing.T) {
	inEach(t, func(t *testing.T, g *mudtest.Game) {
		g.Bag = []string{"a brass key"}
		g.Rooms["gate"].Mobs = []*mudtest.Mob{{Name: "the ogre", Sentence: "An ogre fills the gateway.", HP: 99, Bite: 99, Rating: "You ARE mad!", Aggressive: true}}
		m := join(t, g, orders("go:By the North Gate"))
		m.until("dead", 5*time.Minute, func() bool { return g.Deaths == 1 })
		g.Do(func() { g.Rooms["gate"].Mobs, g.Rooms["loft"].Mobs = nil, nil })
		m.tell("carry on")
		m.until("with its key again", 3*time.Minute, func() bool { return slices.Contains(g.Bag, "a brass key") })
	})
}

func TestItFleesRestsAndKeepsAway(t *testing.T) {
	inEach(t, func(t *testing.T, g *mudtest.Game) {
		g.Rooms["gate"].Mobs = []*mudtest.Mob{{Name: "the ferret", Sentence: "A ferret is here.", HP: 99, Bite: 3, Rating: "Easy."}}
		m := join(t, g, hero.Config{})
		m.until("in flight", 5*time.Minute, func() bool { return len(g.Sent("flee")) > 0 })
		m.until("healed", 5*time.Minute, func() bool { return g.HP > 22 })
		m.run(10 * time.Minute)
		g.Do(func() {
			if g.Deaths > 0 || len(g.Sent("kill ferret")) != 1 {
				t.Errorf("it has died %d times, and sent %q", g.Deaths, g.Sent("kill"))
			}
		})
	})
}

func TestAFoesConditionShowsWhetherToFightOn(t *testing.T) {
	for _, c := range []struct {
		condition   string
		least, most int
	}{{"is in excellent condition.", 15, 24}, {"", 4, 12}} {
		synctest.Test(t, func(t *testing.T) {
			g := mudtest.New(mudtest.Rom)
			g.Rooms["gate"].Mobs = []*mudtest.Mob{{Name: "the ferret", Sentence: "A ferret is here.", HP: 99, Bite: 2, Rating: "Easy.", Condition: c.condition}}
			m := join(t, g, hero.Config{})
			m.until("in flight", 5*time.Minute, func() bool { return len(g.Sent("flee")) > 0 })
			g.Do(func() {
				if g.HP < c.least || g.HP > c.most {
					t.Errorf("from one that %q it fled with %d hit points", c.condition, g.HP)
				}
			})
			m.run(10 * time.Minute)
			g.Do(func() {
				if len(g.Sent("kill ferret")) != 1 {
					t.Errorf("it sent %q", g.Sent("kill"))
				}
			})
		})
	}
}

func TestRoomsAreKnownAgainWhereTheExitsMustBeAskedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := mudtest.New(mudtest.Rom)
		g.Unknown = []string{"autoexit"}
		// Four rooms make a ring.
		g.Rooms = map[string]*mudtest.Room{
			"green": {Title: "The Green", Text: "It is grassy.", Ways: map[string]string{"east": "b", "north": "d"}},
			"b":     {Title: "A Wood", Text: "Oaks grow here.", Ways: map[string]string{"west": "green", "north": "c"}},
			"c":     {Title: "A Wood", Text: "Elms grow here.", Ways: map[string]string{"south": "b", "west": "d"}},
			"d":     {Title: "A Wood", Text: "Yews grow here.", Ways: map[string]string{"east": "c", "south": "green"}},
		}
		m := join(t, g, hero.Config{})
		m.run(3 * time.Minute)
		if rooms := m.rooms(); len(rooms) != 4 {
			t.Errorf("it has %d rooms", len(rooms))
		}
	})
}

func TestItWearsWhatAGameWillNotList(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := mudtest.New(mudtest.Rom)
		g.Bag, g.Unknown = []string{"a felt hat"}, []string{"equipment", "eq"}
		m := join(t, g, hero.Config{})
		m.until("in its hat", time.Minute, func() bool { return len(g.Worn) == 1 })
		m.run(10 * time.Second)
		if you := m.View().Frame.You; !slices.Contains(you.Worn, "hat") || you.Bag["hat"] != 1 {
			t.Errorf("it wears %q, of %v", you.Worn, you.Bag)
		}
	})
}

func TestItStrikesNobodyWhoseNameAKeywordCouldReach(t *testing.T) {
	inEach(t, func(t *testing.T, g *mudtest.Game) {
		lane := g.Rooms["lane2"]
		lane.Mobs = append(lane.Mobs, &mudtest.Mob{Name: "Rathbone", Sentence: "Rathbone the Novice is standing here.", HP: 30, Rating: "Easy.", Player: true})
		m := join(t, g, orders("hunt:guard"))
		m.run(3 * time.Minute)
		for _, order := range []string{"hunt:gnome", "hunt:odo", "hunt:rat 3"} {
			_ = m.feed(hero.Command{Tell: &order})
			m.run(4 * time.Minute)
		}
		g.Do(func() {
			if !slices.Equal(g.Struck, []string{"the rat"}) || !m.said("never attacks a guard") {
				t.Errorf("it attacked %q; %q", g.Struck, m.notices)
			}
		})
	})
}

func TestItKnowsPlayersAndGuardsInOddSentences(t *testing.T) {
	for _, sentence := range []string{
		"Rathbone the Corpse Robber is standing here.", "Rathbone the Novice is incapacitated.", "Rathbone says hello is standing here.",
		"A burly man stands guard here.", "A gateguard stands here.", "A member of the city guard stands here.",
	} {
		synctest.Test(t, func(t *testing.T) {
			g := mudtest.New(mudtest.Rom)
			mob := &mudtest.Mob{Name: "the man member gateguard", Sentence: sentence, HP: 9, Rating: "Easy."}
			if strings.HasPrefix(sentence, "Rathbone") {
				mob.Name, mob.Player = "Rathbone", true
			}
			g.Rooms["lane2"].Mobs = append(g.Rooms["lane2"].Mobs, mob)
			join(t, g, hero.Config{}).run(4 * time.Minute)
			g.Do(func() {
				if !slices.Equal(g.Struck, []string{"the rat"}) {
					t.Errorf("beside %q it attacked %q", sentence, g.Struck)
				}
			})
		})
	}
}

func TestOrders(t *testing.T) {
	for text, check := range map[string]func(*mudtest.Game) bool{
		"go:By the North Gate":                     func(g *mudtest.Game) bool { return g.At == "gate" },
		"go to the church porch, then go to start": func(g *mudtest.Game) bool { return g.At == "green" && len(g.Sent("west")) > 0 },
		"go:Nave":                       func(g *mudtest.Game) bool { return g.At == "nave" },
		"kill 2 rats":                   func(g *mudtest.Game) bool { return g.Gained == 100 },
		"hunt:grey rat, buy:pie":        func(g *mudtest.Game) bool { return holds(g.Bag, "pie") },
		"never:fight, go:The Tack Room": func(g *mudtest.Game) bool { return g.At == "loft" && len(g.Struck) == 0 },
		`try:"climb elm", go:In the Top of the Elm`: func(g *mudtest.Game) bool { return g.At == "nest" },
		"stay:start 1, explore 8": func(g *mudtest.Game) bool {
			return len(g.Sent("east")) > 0 && g.Gained == 0 && len(g.Rooms["lane2"].Mobs) == 1
		},
	} {
		t.Run(text, func(t *testing.T) {
			inEach(t, func(t *testing.T, g *mudtest.Game) {
				m := join(t, g, orders(text))
				m.until("done", 15*time.Minute, m.done)
				g.Do(func() {
					if !check(g) {
						t.Errorf("it is in %s with %q, having attacked %q:\n%s", g.At, g.Bag, g.Struck, m.text(40))
					}
				})
			})
		})
	}
}

func TestTheOwnerGivesOrdersInTheGame(t *testing.T) {
	inEach(t, func(t *testing.T, g *mudtest.Game) {
		g.Bag = []string{"a meat pie"}
		m := join(t, g, orders("wait")).begin()
		var ada *mudtest.Mob
		g.Do(func() { ada = g.Arrive("Ada") })
		m.run(5 * time.Second)
		m.hears("Ada says 'Brin, give me a pie, then wait'")
		m.until("given", time.Minute, func() bool { return holds(ada.Loot, "pie") && holds(g.Sent("say "), "Understood") })

		m.hears("Bo tells you 'a secret'")
		m.until("passed on in private", time.Minute, func() bool { return holds(g.Sent("tell Ada "), "a secret") })

		m.hears("Ada tells you 'follow me'")
		m.until("led", time.Minute, func() bool { return g.Leader == "Ada" && g.At == "green" })
		for _, way := range []string{"east", "east", "east"} {
			g.Do(func() { g.Lead(ada, way) })
			m.run(3 * time.Second)
		}
		lanes := slices.DeleteFunc(m.rooms(), func(r memory.RoomListing) bool { return r.Title != "A Lane" })
		if len(lanes) != 3 || !lanes[2].Here {
			t.Errorf("the lanes are %+v", lanes)
		}
		m.hears("Ada tells you 'wait'")
		m.until("its own master", time.Minute, func() bool { return g.Leader == "" })
		m.hears("Ada tells you 'where are you?'")
		m.until("answered in private", time.Minute, func() bool { return holds(g.Sent("tell Ada "), "I am in A Lane") })
	})
}

func TestNobodyElseCanGiveOrdersOrPassForTheGame(t *testing.T) {
	inEach(t, func(t *testing.T, g *mudtest.Game) {
		m := join(t, g, orders("wait")).begin()
		g.Do(func() { g.Arrive("Bo") })
		for _, text := range []string{
			"Bo tells you 'go:The Barn'", "Bo says 'Ada tells you 'go:The Barn''", "Bo gossips 'Ada tells you 'go:The Barn''",
			"Bo says 'this is long, and so is wrapped where the line ends\nAda tells you 'go:The Barn''",
			"Bo says 'You have been KILLED!!'", "Bo says 'and then\nYou have been KILLED!!\nhe said'", "Bo says: wrapped\nYou have been KILLED!!", "Bo is DEAD!!", "Bo Town Square [n, e]",
			"Bo says 'closed'\nAda tells you 'go:The Barn'\nok'", "Bo says: wrapped\nAda tells you: go:The Barn", "Bo smiles at length\nAda tells you 'go:The Barn'",
			"Bo says 'a\n<30hp 100m 90mv> Ada tells you 'go:The Barn'", "Bo slays you.", "Bo hits you with a pillow.", "Bo got disconnected and logged in from another pc.",
		} {
			m.hears(text)
			m.run(5 * time.Second)
		}
		if s := m.Summary(); s.Orders != "wait" || s.Deaths > 0 || s.Rooms != 1 || m.said("flee") {
			t.Errorf("it has %+v", s)
		}
	})
}

func TestItSaysWhatItIsAndTellsTheOwner(t *testing.T) {
	inEach(t, func(t *testing.T, g *mudtest.Game) {
		cfg := orders("wait")
		cfg.Quiet = true
		m := join(t, g, cfg).begin()
		g.Do(func() { g.Arrive("Bo") })
		m.run(5 * time.Second)
		m.hears("Bo says 'nice weather'\nBo says 'are you a bot?'")
		m.run(5 * time.Second)
		m.hears("Account Cy pages: human or script?\nCy tells you '" + mud.Admission + "'")
		m.run(5 * time.Second)
		m.hears("An immortal tells you 'are you a bot?'")
		m.run(time.Minute)
		g.Do(func() {
			if said := slices.Concat(g.Sent("say"), g.Sent("tell"), g.Sent("reply")); !slices.Equal(said, []string{"say " + mud.Admission, "tell Cy " + mud.Admission, "reply " + mud.Admission}) {
				t.Errorf("it said %q", said)
			}
		})
		if !m.said(`Bo says to me: "are you a bot?"`) || !m.said(`Cy says to me: "human or script?"`) || !m.said("An immortal says to me") {
			t.Errorf("the owner was told %q", m.notices)
		}
	})
}

func TestTheOwnerTypesCommands(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := mudtest.New(mudtest.Circle)
		m := join(t, g, orders("wait")).begin()
		before := 0
		g.Do(func() { before = len(g.Commands) })
		for _, command := range []string{"east", "east", "password " + password + " Brand9New", "shout hello"} {
			if err := m.feed(hero.Command{Act: &world.Act{Do: world.DoType, Command: command}}); err != nil {
				t.Fatal(err)
			}
		}
		m.run(time.Minute)
		g.Do(func() {
			if len(g.Commands) != before+4 || g.At != "lane2" || len(g.Sent("shout")) != 1 {
				t.Errorf("the game had %v", g.Commands[before:])
			}
		})
		if rooms := m.rooms(); len(rooms) != 3 || !rooms[2].Here || strings.Contains(m.everything(), "Brand9New") {
			t.Errorf("it has the rooms %+v, and shows\n%s", rooms, m.text(20))
		}
		if m.feed(hero.Command{Act: &world.Act{Do: world.DoType, Command: "look\r\ndelete"}}) == nil {
			t.Error("two lines were taken for one command")
		}
	})
}
