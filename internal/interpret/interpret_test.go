package interpret_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/interpret"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/provider/local/reader"
	"github.com/errant/errant/internal/world"
)

// inMarsh reads for a hero with a bag of 20, in a game that the model was not trained on. The player Bo has been met.
func inMarsh(t testing.TB, parser brain.Parser) interpret.Interpreter {
	laws := plannertest.Marsh()
	laws.Body.Capacity = 20
	s := plannertest.Draw(t, laws, "r.@.s.≈.M...........")
	s.Realm.Join("Bo")
	s.Wait(1)
	return interpret.Interpreter{Reader: orders.Reader{Env: s.Env, Self: "Brin", Here: world.Pos{X: 7, Y: 8}}, Parser: parser, TickMS: 500}
}

// told is a model that has been told the answers, with the probability of each. A word with a star before it is pointed at, and "+" joins such words.
type told struct {
	reader.Bundled
	parses map[string]float64
}

func (m told) Parse(words []brain.Word) (parses []brain.Parse) {
	for _, text := range world.Sorted(m.parses) {
		parse := brain.Parse{P: m.parses[text]}
		for symbol := range strings.FieldsSeq(text) {
			part := brain.Part{Symbol: strings.ReplaceAll(symbol, "~", " ")}
			if pointed, points := strings.CutPrefix(symbol, "*"); points {
				run := strings.Split(pointed, "+")
				from := slices.IndexFunc(words, func(w brain.Word) bool { return w.Text == run[0] })
				part = brain.Part{From: from, To: from + len(run)}
			}
			parse.Parts = append(parse.Parts, part)
		}
		parses = append(parses, parse)
	}
	return parses
}

func TestWhatAModelPointsAtBecomesTheGamesNamesAndCounts(t *testing.T) {
	for _, c := range []struct{ text, parse, want string }{
		{"a couple of lenses", "get *lenses *couple", "get:lens 2"},
		{"half a dozen leeches", "hunt *leeches *half+a+dozen", "hunt:leech 6"},
		{"one hundred and twenty-five", "wait *twenty", "wait 125"},
		{"two minutes", "wait *two", "wait 240"},
		{"the old cottage at (3, -4)", "build *old+cottage at *location", "build:hut at 3,-4"},
		{"x=12 y=5", "go *location", "go:12,5"},
		{"saltpan", "go *saltpan", "go:salt_pan"},
		{"leehces", "avoid *leehces", "avoid:leech"},
		{"some sand", "get *sand", "get:sand 5"},
		{"sand kiln", "stock *sand at *kiln , repeat", "stock:sand 10 at kiln, repeat"},
		{"3 sand for me", "give *sand *3 to me", "get:sand 3"},
		{"3 sand 4,4", "give *sand *3 to *location", "put:sand 3 at 4,4"},
		{"3 sand kiln 2 stash", "put *sand *3 at *kiln , take *sand *2 from *stash", "put:sand 3 at kiln, take:sand 2 from kiln"},
		{"4 and 2", "go north *4 , go east *2", "go:7,4, go:9,4"},
		{"20,20 5", "go *location , go north *5", "go:20,20, go:20,15"},
		{"10 minutes", "wait *10 , explore", "wait 1200, explore 2"},
		{"bo for a while", "follow *bo", "follow:Bo 40"},
		{"leech", "hunt *leech , hunt *leech", "hunt:leech, hunt:leech"},
		{"3 sand kiln", "stock *sand *3 at *kiln , keep *sand *3", "stock:sand 3 at kiln, keep:sand 3"},
		{"find cyd", "go *cyd , wait , go start", "go:Cyd, wait 40, go:start"},
		{"bo", "follow *bo , when *bo out~of~sight do go *bo", "follow:Bo"},
		{"hurt 5 sand", "when hp low do rest , get *sand until *sand at~least *5", "when hp below 40% do rest:here, get:sand until sand above 4"},
		{`say 'it's "late", go:home'`, "say *message", `say:"it's \"late\", go:home"`},
	} {
		got, sure := inMarsh(t, told{parses: map[string]float64{c.parse: 1}}).Read(c.text)
		if !sure || got[0].Orders.String() != c.want {
			t.Errorf("%q as %s gives %+v, %v", c.text, c.parse, got, sure)
		}
	}
}

func TestItIsSureOnlyOfALikelyReading(t *testing.T) {
	for _, c := range []struct {
		parses map[string]float64
		sure   bool
		want   string
	}{
		{map[string]float64{"get *sand *3": 0.45, "gather *sand *3": 0.4}, true, "gather:sand 3"},
		{map[string]float64{"drop *sand *3": 0.4, "get *sand *3": 0.5}, false, "get:sand 3|drop:sand 3"},
		{map[string]float64{"get *sand *3": 0.3}, false, "get:sand 3"},
		{map[string]float64{"drop *sand *sand": 1}, false, ""},
		{map[string]float64{"get to to": 0.9, ",": 0.1}, false, ""},
	} {
		readings, sure := inMarsh(t, told{parses: c.parses}).Read("3 sand")
		var got []string
		for _, r := range readings {
			got = append(got, r.Orders.String())
		}
		if sure != c.sure || strings.Join(got, "|") != c.want {
			t.Errorf("%v gives %q, %v", c.parses, got, sure)
		}
	}
}

func TestANameThatIsOnlyHalfRightIsAskedAbout(t *testing.T) {
	got, sure := inMarsh(t, told{parses: map[string]float64{"go *gold+pan": 1}}).Read("gold pan")
	if sure || len(got) != 2 || got[1].Orders.String() != "go:salt_pan" {
		t.Errorf("it gives %+v, %v", got, sure)
	}
}

func TestTheBundledModelReadsPlainWords(t *testing.T) {
	in := inMarsh(t, reader.Bundled{})
	for text, want := range map[string]string{
		"Bring Bo five reeds and keep out of fights.":                   "give:reed 5 to Bo, never:fight",
		"Bo is short of sand. Could you take him a dozen?":              "give:sand 12 to Bo",
		"befor you folow bo, kill twelve leechs":                        "hunt:leech 12, follow:Bo",
		"Don't go near the pool, and put up a cottage next to the kiln": "build:hut at kiln, avoid:pool",
		"if your health drops below 6, run home":                        "when hp below 6 do go:start",
	} {
		if got, sure := in.Read(text); !sure || got[0].Orders.String() != want {
			t.Errorf("%q gives %+v, %v", text, got, sure)
		}
	}
	for text, want := range map[string]error{"What a lovely pool that was.": interpret.ErrNoOrder, "Kill a leech, but never fight": orders.ErrConflict} {
		if got, _ := in.Read(text); !errors.Is(got[0].Err, want) {
			t.Errorf("%q gives %+v", text, got)
		}
	}
	for text, want := range map[string]string{"fetch me three diamonds": `no such item or building as "diamonds"`, strings.Repeat("go on, ", 200): "say it in fewer"} {
		if got, _ := in.Read(text); got[0].Err == nil || !strings.Contains(got[0].Err.Error(), want) {
			t.Errorf("%.40q gives %+v", text, got)
		}
	}
}

// babbler answers with any parts at all.
type babbler struct {
	reader.Bundled
	dice *rand.Rand
}

func (b babbler) Parse(words []brain.Word) []brain.Parse {
	symbols := strings.Fields("get give put take go wait never keep stay say hunt eat drink explore when do until , , to at all me here anything north hp below low % night repeat")
	parse := brain.Parse{P: 1}
	for range 1 + b.dice.IntN(5) {
		part := brain.Part{Symbol: symbols[b.dice.IntN(len(symbols))]}
		if len(parse.Parts) > 0 && b.dice.IntN(2) == 0 {
			from := b.dice.IntN(len(words))
			part = brain.Part{From: from, To: from + 1 + b.dice.IntN(len(words)-from)}
		}
		parse.Parts = append(parse.Parts, part)
	}
	return []brain.Parse{parse}
}

// Whatever is typed and whatever a model makes of it, what comes out is orders that read back as themselves, or an error.
func FuzzRead(f *testing.F) {
	for seed, text := range []string{"", " \u200b", "bring 99999999999999999999 reeds to (1, -2)", `say "a, never:fight" 'b' “c” half an hour`, "the - of ' é 三 _"} {
		f.Add(text, uint64(seed))
	}
	in := inMarsh(f, nil)
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		in.Parser = babbler{dice: rand.New(rand.NewPCG(seed, 0))}
		for range 10 {
			readings, _ := in.Read(text)
			if r := readings[0]; r.Err == nil {
				if again, err := orders.Parse(r.Orders.String()); err != nil || again.String() != r.Orders.String() {
					t.Fatalf("%q gives %s, which reads back as %s, %v", text, r.Orders, again, err)
				}
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	in := inMarsh(b, reader.Bundled{})
	for name, text := range map[string]string{
		"short": "bring Bo five reeds and keep out of fights",
		"long":  "Keep the kiln stocked with ten sand at all times. Never fight, hold on to four reeds, stay within 14 steps of the start and keep away from the pool.",
	} {
		in.Read(text)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				in.Read(text)
			}
		})
	}
}
