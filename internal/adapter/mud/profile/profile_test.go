package profile

import (
	"slices"
	"strings"
	"testing"
)

func TestAProfileIsLaidOverTheDefault(t *testing.T) {
	p, err := Parse([]byte("[Commands]\r\nATTACK = 'smite {target}'\r\nflee = []\r\n[patterns]\r\nno-exit = 'wall of fog'\r\n" +
		"[words]\r\nguards = 'Beadle'\r\n[[login]]\r\nask = 'your colour'\r\nanswer = 'blue'\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	if got := p.Commands(Attack, "target", "rat"); !slices.Equal(got, []string{"smite rat"}) || len(p.Commands(Flee)) > 0 {
		t.Errorf("it attacks with %q and flees with %q", got, p.Commands(Flee))
	}
	if !p.Is(NoExit, "A WALL of fog.") || !p.Is(NoExit, "You can't go that way.") || !p.Has(Guards, "beadles") || p.Login[0].Answers[0] != "blue" || len(p.Own()) != 2 {
		t.Errorf("something has been lost; its own patterns are %v", p.Own())
	}
	if base := Default(); base.Is(NoExit, "wall of fog") || base.Has(Guards, "beadle") || len(base.Commands(Flee)) == 0 {
		t.Error("the default has changed")
	}
	if _, err := Parse(Source); err != nil {
		t.Errorf("the default is no profile of a user's: %v", err)
	}
}

func TestAWrongProfileSaysWhatToMend(t *testing.T) {
	for text, want := range map[string]string{
		"\n[patterns]\nexits = \"\\d\"":         "line 3",
		"[map]\nnorth = 'inn'":                  "a profile has [patterns]",
		"[patterns]\nexit = 'x'":                "exits, exits_heading",
		"[patterns]\nexits = 'Ways: (.*)'":      "needs a group (?P<exits>",
		"[patterns]\ndied = '(oops'":            "Go's syntax",
		"[patterns]\ndied = 'a|'":               "would match any line",
		"[commands]\nattack = 'kill {who}'":     "kill {target}",
		"[commands]\nlook = \"look\\nquit\"":    "one line",
		"[commands]\nsay = 'say {password}'":    "stands for nothing here",
		"[words]\nguards = 3":                   "a text in quotes",
		"[[login]]\nask = 'colour'":             "both ask and answer",
		"[[login]]\nask = 'a'\nanswer = '{id}'": "{name} {password} {first}",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestTheDefaultKnowsPlainWordings(t *testing.T) {
	for line, messages := range map[string][]Message{
		"A grey rat collapses. (+10 XP, +2 coins)":    {Slain, Gain},
		"You slay the rat and gain 12 experience.":    {Slain, Gain},
		"The rat is dead!  R.I.P.":                    {Slain},
		"A shut door blocks the way west.":            {Closed},
		"There is no path north.":                     {NoExit},
		"Brin, level 1. Health 30/30. XP 0. Coins 2.": {Level, Health, Experience, Gold},
		"| [a loaf of bread]    | 5 x Gold  |":        {Ware},
	} {
		for _, m := range messages {
			if !Default().Is(m, line) {
				t.Errorf("%q is not read as %s", line, m)
			}
		}
	}
}
