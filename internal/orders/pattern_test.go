package orders_test

import (
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"strings"
	"testing"

	"github.com/errant/errant/internal/orders"
)

var wishes = map[string]struct{ allows, forbids []string }{
	"Bring Cyd a dozen reeds, and don't fight.": {
		[]string{"give 12 reeds to Cyd", "never fight", "go to Cyd"}, []string{"give 11 reeds to Cyd", "get sand", "give 12 reeds to Bring", "hunt Cyd", "stay near Cyd"},
	},
	"Cyd wants you at (3, -4) or by the salt-pan; stay within a 9-step radius.": {
		[]string{"go to 3,-4", "go to salt pan", "stay within 9 of 3,-4", "follow Cyd for 9"}, []string{"go to 3,4", "get sand", "when hp below 9 do go to start"},
	},
	`When you see bo, say "Well met. It's late?" until I'm back`: {
		[]string{"when Bo in sight do say 'Well met. It’s late?'", "wait until Bo out of sight"}, []string{"say 'Hello'", "go to Well"},
	},
	"Fetch me three diamonds and two lenses for the hut": {
		[]string{"fetch 3 diamonds", "give 2 lenses to me", "build hut"}, []string{"follow diamonds", "get 3 glass"},
	},
	"Get Me 5x Reeds By Friday, And Wait 2,000 Ticks":             {[]string{"get 5 reeds", "wait 2000"}, []string{"follow Me", "follow Friday", "go to 2,000"}},
	"slay 2 leaches, then drop all your sand":                     {[]string{"slay 2 leech", "drop all sand"}, []string{"get all sand"}},
	`an "unclosed quote (x|y) [z]\ * 999999999999999999999 reeds`: {[]string{"get reeds"}, nil},
}

func TestAGuideAllowsWhatAWishCouldMeanAndLittleElse(t *testing.T) {
	reader := orders.Reader{Env: inMarsh(t).Env, Speaker: "Bo"}
	for wish, c := range wishes {
		pattern := regexp.MustCompile(reader.Guide(wish).Pattern)
		for i, order := range append(c.allows, c.forbids...) {
			if want := i < len(c.allows); pattern.MatchString(order) != want {
				t.Errorf("for %q, that %q is allowed should be %t in\n%s", wish, order, want, pattern)
			}
		}
	}
}

// spin writes a text that an expression matches.
func spin(re *syntax.Regexp, random *rand.Rand) (text string) {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpCharClass:
		return string(re.Rune[2*random.IntN(len(re.Rune)/2)])
	case syntax.OpAlternate:
		return spin(re.Sub[random.IntN(len(re.Sub))], random)
	case syntax.OpQuest:
		if random.IntN(2) == 0 {
			return ""
		}
	}
	for _, sub := range re.Sub {
		text += spin(sub, random)
	}
	return text
}

func TestAllThatAGuideAllowsIsOneOrder(t *testing.T) {
	reader := orders.Reader{Env: inMarsh(t).Env, Speaker: "Bo"}
	for wish := range wishes {
		pattern, random := reader.Guide(wish).Pattern, rand.New(rand.NewPCG(1, 2))
		re, err := syntax.Parse(pattern, syntax.POSIX)
		if err != nil || strings.ContainsAny(pattern, `"\`) {
			t.Fatalf("%q gives %s: %v", wish, pattern, err)
		}
		for range 500 {
			order := spin(re, random)
			if list, err := orders.Parse(order); err != nil || len(list) != 1 {
				t.Fatalf("for %q it allows %q, which is %v, %v", wish, order, list, err)
			}
		}
	}
}

func TestOrdersThatOverlookACellAPlayerOrANumberAreNoticed(t *testing.T) {
	reader := orders.Reader{Env: inMarsh(t).Env}
	const wish = "Take four reeds to Cyd, and then go to 3,-4. Kill a leech if you see one."
	for text, want := range map[string]string{
		"give:reed 4 to Cyd, go:3,-4": "", "give:reed 4 to Cyd": "3,-4", "get:reed 4, go:3,-4": "Cyd", "give:reed to Cyd, go:3,-4": "of 4",
	} {
		list, _ := reader.Read(text)
		if err := reader.Overlooks(list, wish); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}
