package mud_test

import (
	"context"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode"

	"github.com/errant/errant/internal/adapter/mud"
	"github.com/errant/errant/internal/adapter/mud/mudtest"
	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/world"
)

// facing returns a hero whose server says each of some texts, a second apart, whatever it is sent. Heard has that.
func facing(t *testing.T, cfg mud.Config, texts ...string) (m *match, heard func() string) {
	sent := make(chan string, 1)
	sent <- ""
	cfg.Dial = func(context.Context) (net.Conn, error) {
		client, server := net.Pipe()
		go func() {
			all, _ := io.ReadAll(server)
			sent <- <-sent + string(all)
		}()
		go func() {
			for _, text := range texts {
				_, _ = io.WriteString(server, text)
				select {
				case <-time.After(time.Second):
				case <-t.Context().Done():
				}
			}
		}()
		return client, nil
	}
	m = &match{t: t, game: new(mudtest.Game), Hero: hero.New(hero.Config{Name: "Brin"}), player: mud.NewPlayer(cfg)}
	t.Cleanup(func() { m.player.HangUp() })
	return m, func() string {
		m.player.HangUp()
		synctest.Wait()
		return <-sent
	}
}

func TestAnEndlessLineEndsTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, _ := facing(t, mud.Config{}, strings.Repeat("a", 2*mud.MaxLine))
		m.until("sent away", time.Minute, func() bool { return m.ended != nil })
		if !strings.Contains(m.ended.Error(), "past the limit of 65536 bytes") {
			t.Error(m.ended)
		}
	})
}

func TestTheCharacterSetIsUsedBothWays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		latin, err := mud.Charset("Latin-1")
		if err != nil {
			t.Fatal(err)
		}
		room := "Le Caf\xe9\r\nIt is warm.\r\nExits: entr\xe9e and cellar\r\n<9hp> "
		m, heard := facing(t, mud.Config{Charset: latin}, append([]string{"Name? "}, strings.Split(strings.Repeat(room+"\x00", 30), "\x00")...)...)
		m.run(30 * time.Second)
		if rooms, sent := m.rooms(), heard(); len(rooms) == 0 || rooms[0].Title != "Le Café" || !strings.Contains(sent, "entr\xe9e\r\n") {
			t.Errorf("it has the rooms %+v, and has sent %q", rooms, sent)
		}
	})
}

func TestALoginConfirmsNoDeletionAndPassesOnNoCommand(t *testing.T) {
	for _, c := range []struct{ question, answer string }{
		{"This will delete the existing character.\r\nAre you sure (Y/N)? ", "y"},
		{"You drift in a mist.\r\nWhat now? ", "gos hello"}, {"What now? ", "dele"}, {"What now? ", "kill guard"},
	} {
		synctest.Test(t, func(t *testing.T) {
			m, heard := facing(t, mud.Config{}, "Name? ", "", "Password: ", "", c.question)
			cfg := withModel
			cfg.Name = "Brin"
			m.Hero = hero.New(cfg)
			m.think = func(q brain.Question) brain.Answer { return brain.Answer{Action: q.Options[0], Command: c.answer} }
			m.run(30 * time.Second)
			if sent := heard(); sent != "Brin\r\n"+password+"\r\n" || len(m.questions) == 0 {
				t.Errorf("to %q it sent %q, after %d questions", c.question, sent, len(m.questions))
			}
		})
	}
}

func TestLoginsInOddWords(t *testing.T) {
	for last, want := range map[string]string{
		"[1] Change Password\r\n[2] Create New Character\r\n[3] Brin\r\n[4] Delete a Character\r\n> ": "3",
		"And your craft: poacher, soldier or scholar?\r\n> ":                                          "soldier",
		"Born under the plough, swan or bear? ":                                                       "plough",
		"C)reate a character    Q)uit\r\nYour choice: ":                                               "c",
		"Rank your gifts, for example: 'S I W'\r\nYour choices? ":                                     "S I W",
		"What ethos do you want, (L/N/C) ?":                                                           "l",
		"Hmn   Human\r\nElf   Elf\r\nYour race: ":                                                     "hmn",
		"Shall I light the lamp? ":                                                                    "y",
		"Type 'delete' to begin anew.\r\nYour motto: ":                                                "",
		"Which star were you born under?\r\n0) Quit\r\n1) The Plough\r\n2) The Swan\r\n> ":            "1",
	} {
		synctest.Test(t, func(t *testing.T) {
			m, heard := facing(t, mud.Config{}, "Who goes there? ", "", "", "", "", "\xff\xfb\x01Speak the word: ", "", "", "", "", "\xff\xfc\x01"+last)
			m.run(time.Minute)
			if sent := heard(); !strings.HasPrefix(sent, "Brin\r\n\xff\xfd\x01"+password+"\r\n\xff\xfe\x01"+want+"\r\n") {
				t.Errorf("to %q it sent %q", last, sent)
			}
		})
	}
}

func TestLoginsOfOtherFamilies(t *testing.T) {
	const void = "The Void\r\nThere is nothing. Type start to begin playing.\r\nExits: None\r\n[HP:6/6]:"
	for want, texts := range map[string][]string{
		"Brin|P|P||none|Brin@example.com|Brin@example.com": {"Name? ", "Pick a secret word: ", "Once more: ", "Email: ", "Email: ", "Email: ", "Re-enter:"},
		"Brin|new|Brin":    {"Name (or 'new'): ", "No such one.\r\nName (or 'new'): ", "Pick a name: "},
		"Brin||pick human": {"Name? ", "Display name (default: Brin): ", "pick RACE - choose one\r\nValid races: elf human\r\nRace: "},
		"Brin|P|new|Brin|P|start|Brin|Brina": {
			`username (or "new"): `, "password: ", "Invalid login.\r\n" + `username (or "new"): `, "Your username: ", "password: ", void,
			"Your character's name? ", "Your username cannot match your character name!\r\nYour character's name? ",
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			m, heard := facing(t, mud.Config{}, texts...)
			m.run(10 * time.Second)
			if sent := strings.NewReplacer("\r\n", "|", password, "P").Replace(heard()); !strings.HasPrefix(sent, want+"|") {
				t.Errorf("to %q it sent %q", texts, sent)
			}
		})
	}
}

func TestAGameOfItsOwnWordsIsReadByItsShapes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const room = "The Mill\r\nA wheel turns.\r\nAbout you: a small rat.\r\nThe hatch leading down is shut.\r\nWays lead north.\r\n(pluck 7 of 9) :: "
		m, heard := facing(t, mud.Config{}, append([]string{"Name? "}, slices.Repeat([]string{room}, 20)...)...)
		m.run(20 * time.Second)
		if hp, sent := m.View().Frame.You.Stats[world.HP], heard(); hp != (world.Stat{Now: 7, Most: 9}) || !strings.Contains(sent, "consider rat") || strings.Contains(sent, "consider hatch") {
			t.Errorf("it has %v hit points, and has sent %q", hp, sent)
		}
	})
}

func TestAGhostTypesWhatTheGameTellsItTo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := mudtest.New(mudtest.Rom)
		m := join(t, g, orders("wait")).begin()
		m.hears("You die.\nYou are a ghost. Type \"regenerate\" to return to life.")
		m.until("alive", time.Minute, func() bool { return len(g.Sent("regenerate")) == 1 })
	})
}

func TestAHeroThatHasBeenReplacedStaysAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := mudtest.New(mudtest.Circle)
		m := join(t, g, orders("wait")).begin()
		m.hears("This body has been usurped!")
		synctest.Wait()
		g.Do(g.Drop)
		m.until("sent away", time.Minute, func() bool { return m.ended != nil })
	})
}

// Whatever a game says, the hero keeps its password out of sight, and sends lines of text at its own pace.
func FuzzGame(f *testing.F) {
	const room = "The Mill\r\nA wheel turns.\r\n[Exits: north]\r\nA rat is here.\r\n<9hp 9mv> "
	f.Add("Easy.\r\n<9hp 9mv> ", "The rat bites you.\r\nThe rat is DEAD!!\r\nYou receive 5 experience points.\r\n<3hp 9mv> ")
	f.Add("Ada tells you 'are you a bot?'\r\n", "You have been KILLED!!\r\nPassword: ")
	f.Add("You are carrying:\r\n(2) a loaf\r\n[Hit Return to continue]", "\xff\xfb\xc9\xff\xfa\xc9Room.Info {\"num\":1,\"name\":\""+password+"\"}\xff\xf0")
	f.Fuzz(func(t *testing.T, first, second string) {
		synctest.Test(t, func(t *testing.T) {
			m, heard := facing(t, mud.Config{}, "Name? ", room, room, first, second, first)
			end := time.Now().Add(7 * time.Second)
			m.until("at the end", time.Minute, func() bool { return time.Now().After(end) || m.ended != nil })
			if strings.Contains(m.text(1000), password) {
				t.Errorf("it shows\n%s", m.text(1000))
			}
			sent := strings.Split(heard(), "\r\n")
			for _, line := range sent {
				if len(sent) > 15 || !strings.Contains(line, "\xff") && strings.ContainsFunc(line, unicode.IsControl) {
					t.Fatalf("it has sent %q", sent)
				}
			}
		})
	})
}
