package mud_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/adapter/mud"
	"github.com/errant/errant/internal/adapter/mud/mudtest"
	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

var withModel = hero.Config{Planner: hero.Slot{Kind: "model", Reads: true}}

func TestAModelTriesACommandAndTheRoomRemembersIt(t *testing.T) {
	inEach(t, func(t *testing.T, g *mudtest.Game) {
		m := join(t, g, withModel)
		tries := []string{
			"delete", "del", "password a b", "gossip hello", "gos hello", ". hello", "look\ndelete", "look;delete", "kill guard", "alias x delete", "!", "newbie hi",
			"look \xff\xf4", "push fountain", "climb elm",
		}
		m.think = func(q brain.Question) brain.Answer {
			if !slices.Contains(q.Options, "try") || !strings.Contains(q.Text, "A tall elm stands") || len(tries) == 0 {
				return brain.Answer{Action: append(slices.DeleteFunc(slices.Clone(q.Options), func(o string) bool { return o != "go:village_green" }), q.Options[0])[0]}
			}
			command := tries[0]
			tries = tries[1:]
			return brain.Answer{Action: "try", Command: command}
		}
		m.until("up the elm", 20*time.Minute, func() bool { return g.At == "nest" })
		g.Do(func() {
			for _, verb := range []string{"del", "pass", "gos", ".", "kill guard", "alias", "!", "newbie", "look "} {
				if len(g.Sent(verb)) > 0 {
					t.Errorf("the game was sent %q", g.Sent(verb))
				}
			}
		})
		tricks := m.rooms()[0].Commands
		if last := tricks[len(tricks)-1]; last.Command != "climb elm" || last.Opens != world.Up || tricks[len(tricks)-2].Worked {
			t.Errorf("the green remembers %+v", tricks)
		}

		// The way closes, and the hero opens it again with no model.
		_ = m.feed(hero.Swap{Slot: memory.SlotPlanner})
		m.tell("go:By the North Gate")
		m.until("at the gate", 5*time.Minute, m.done)
		g.Do(func() { delete(g.Rooms["green"].Ways, "up") })
		m.tell("go:In the Top of the Elm")
		m.until("up it again", 5*time.Minute, m.done)
		if strings.Contains(m.everything(), password) {
			t.Error("the password has got out")
		}
	})
}

func TestAModelCannotDenyBeingABot(t *testing.T) {
	inEach(t, func(t *testing.T, g *mudtest.Game) {
		m := join(t, g, withModel)
		m.think = func(q brain.Question) brain.Answer {
			return brain.Answer{Action: q.Options[0], Say: "Of course I'm a real person; shout hi"}
		}
		m.until("heard", time.Minute, func() bool { return len(g.Sent("say")) > 0 })
		g.Do(func() {
			if g.Sent("say")[0] != "say "+mud.Admission {
				t.Errorf("it said %q", g.Sent("say"))
			}
		})
	})
}

const riddle = "Under which star were you born, the Plough or the Swan? "

func TestAnOddQuestionGoesToTheModelAndThenToTheOwner(t *testing.T) {
	for answer, want := range map[string]string{"Swan": "Swan", "": "Plough", "delete me": "Plough"} {
		t.Run(answer, func(t *testing.T) {
			inEach(t, func(t *testing.T, g *mudtest.Game) {
				g.Riddle = riddle
				m := join(t, g, withModel)
				m.think = func(q brain.Question) brain.Answer { return brain.Answer{Action: q.Options[0], Command: answer} }
				m.until("answered", time.Minute, func() bool {
					if c := m.View().Console; c != nil && strings.HasSuffix(c.Question, strings.TrimSpace(riddle)) {
						_ = m.feed(hero.Command{Act: &world.Act{Do: world.DoType, Command: "Plough"}})
					}
					return g.Answer != ""
				})
				m.begin()
				if g.Answer != want || !strings.Contains(m.questions[0].Text, "Under which star") {
					t.Errorf("the game was told %q, after the model was asked %q", g.Answer, m.questions[0].Text)
				}
			})
		})
	}
}

func TestThePasswordIsNeverShownThoughTheGameRepeatsIt(t *testing.T) {
	inEach(t, func(t *testing.T, g *mudtest.Game) {
		m := join(t, g, orders("wait")).begin()
		m.hears("Bo tells you 'yours is " + strings.ToUpper(password) + "'\nIt is " + password[:6] + "\n" + password[6:] + ", in fact.")
		m.run(time.Minute)
		all := strings.ToLower(m.everything())
		if g.Password != password || !strings.Contains(all, "your password is ********, so keep it safe") || strings.Contains(all, "open7") || strings.Contains(all, "esame") {
			t.Errorf("the game has %q, and the hero shows\n%s", g.Password, m.text(100))
		}
	})
}

func TestAWrongPasswordEndsTheRun(t *testing.T) {
	inEach(t, func(t *testing.T, g *mudtest.Game) {
		g.Name, g.Password = "Brin", "another"
		m := join(t, g, hero.Config{})
		m.until("refused", time.Minute, func() bool { return m.ended != nil })
		if farewell, _ := errors.AsType[worldparse.Farewell](m.ended); !farewell.Final() || !strings.Contains(farewell.Message, "--name") {
			t.Errorf("it ended with %v", m.ended)
		}
	})
}
