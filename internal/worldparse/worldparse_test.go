package worldparse

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/world"
)

const fullTick = `{"type":"tick","n":412,"you":{"at":[10,-3],"stats":{"hp":[13.5,20]},"bag":{"wood":3},"effects":null,"capacity":9,"area":"cellar"},` +
	`"view":{"origin":[8,-4],"rows":[" ..T.","..é.."]},"things":[{"id":"c9","kind":"corpse","at":[9,-4],"items":{"tin":2},"smell":7}],` +
	`"events":[{"kind":"weather","text":"Rain.","from":{"sky":1},"id":4},{"kind":"offers","from":"d1","offers":[{"id":"o1","pay":{"wood":4},"get":{"tin":1}}]}],` +
	`"result":{"id":77,"ok":false,"reason":"missing","missing":{"coal":1}},"rules":{"wrap":[19,21]},"later":true}`

var readable = map[string]any{
	`{"type":"hello","protocol":1,"name":"Ada"}`:                Hello{Protocol: 1, Name: "Ada"},
	"\ufeff" + `{"type":"error","code":"full","message":"…"}`:   Farewell{Code: CodeFull, Message: "…"},
	`{"type":"welcome","world":"w","tick_ms":0.5,"rules":null}`: Welcome{World: "w", TickMS: 0.5},
	`{"type":"act","id":3,"do":"move","dir":"east"}`:            world.Act{ID: 3, Do: world.DoMove, Dir: world.East},
	`{"type":"act","id":3,"do":"drop","count":"many"}`:          world.Act{ID: 3},
	`{"type":"gossip","n":"x","you":[1]}`:                       Other{"gossip"},
	`{"type":"tick","you":{"at":null}}`:                         world.Frame{},
	`{"type":"tick","n":2.0,"you":{"bag":{"a":1.5}},"rules":{"items":{"a":{"value":0.5}}}}`: world.Frame{
		N: 2, You: world.You{Bag: world.Bag{"a": 2}}, Rulebook: &world.Rulebook{Items: map[string]world.Item{"a": {Value: 0.5}}},
	},
	`{"type":"tick","events":[{"kind":"over","won":true}]}`: world.Frame{Events: []world.Event{{Kind: "over", Won: true}}},
	fullTick: world.Frame{
		N:      412,
		You:    world.You{At: world.Pos{X: 10, Y: -3}, Stats: map[string]world.Stat{"hp": {Now: 14, Most: 20}}, Bag: world.Bag{"wood": 3}, Capacity: 9, Area: "cellar"},
		View:   world.View{Origin: world.Pos{X: 8, Y: -4}, Rows: []string{" ..T.", "..é.."}},
		Things: []world.Thing{{ID: "c9", Kind: "corpse", At: world.Pos{X: 9, Y: -4}, Items: world.Bag{"tin": 2}}},
		Events: []world.Event{
			{Kind: "weather", Text: "Rain."},
			{Kind: "offers", From: "d1", Offers: []world.Offer{{ID: "o1", Pay: world.Bag{"wood": 4}, Get: world.Bag{"tin": 1}}}},
		},
		Result:   &world.Result{ID: 77, Reason: world.Missing, Missing: world.Bag{"coal": 1}},
		Rulebook: &world.Rulebook{Wrap: world.Wrap{19, 21}},
	},
}

var unreadable = map[string]string{
	`{"type":"tick"`:                        "unexpected end",
	`[]`:                                    "cannot unmarshal",
	`{"n":1}`:                               `no "type"`,
	`{"type":"tick","n":5}`:                 `no "you"`,
	`{"type":"tick","you":{"at":[1]}}`:      "a position is [x, y]",
	`{"type":"tick","you":{"at":[1e30,0]}}`: "a coordinate is at most",
	`{"type":"tick","you":{"stats":{"hp":7}}}`:                                         "a stat is [now, most]",
	`{"type":"welcome","rules":{"wrap":[-4,4]}}`:                                       "not a width and a height",
	strings.Repeat("[", 20000):                                                         "nesting is past the limit of 64",
	`{"type":"tick","you":{},"view":{"rows":["` + strings.Repeat(".", 270000) + `"]}}`: "past the limit",
}

func TestDecode(t *testing.T) {
	for line, want := range readable {
		got, err := Decode([]byte(line))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%.60s: %v\n%s", line, err, diff)
		}
	}
	for line, want := range unreadable {
		if _, err := Decode([]byte(line)); !errors.Is(err, ErrBadLine) || !strings.Contains(err.Error(), want) || len(err.Error()) > 400 {
			t.Errorf("%.60s: got %v, want %q", line, err, want)
		}
	}
}

// FuzzDecode checks that whatever is read can be written, and then reads and writes the same.
func FuzzDecode(f *testing.F) {
	for line := range readable {
		f.Add([]byte(line))
	}
	for line := range unreadable {
		f.Add([]byte(line[:min(len(line), 200)]))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		msg, err := Decode(line)
		if _, other := msg.(Other); err != nil || other {
			return
		}
		first, err := Encode(msg)
		if err != nil {
			t.Fatal(err)
		}
		msg, err = Decode(first)
		if err != nil {
			t.Fatal(err)
		}
		if second, _ := Encode(msg); string(second) != string(first) || strings.Contains(string(first), "\n") {
			t.Fatalf("%s became %s", first, second)
		}
	})
}

func TestWhatIsPastALimitIsRefusedByName(t *testing.T) {
	many := func(n int, format string) string {
		parts := make([]string, n)
		for i := range parts {
			parts[i] = fmt.Sprintf(format, i)
		}
		return strings.Join(parts, ",")
	}
	for what, line := range map[string]func(over int) string{
		"nesting": func(over int) string {
			return `"you":{},"x":"[[[","y":` + strings.Repeat("[", maxNesting-1+over) + strings.Repeat("]", maxNesting-1+over)
		},
		"stats":   func(over int) string { return `"you":{"stats":{` + many(maxStats+over, `"s%d":[1,1]`) + `}}` },
		"the bag": func(over int) string { return `"you":{"bag":{` + many(maxEntries+over, `"i%d":1`) + `}}` },
		"worn":    func(over int) string { return `"you":{"worn":[` + many(maxWorn+over, `"i%d"`) + `]}` },
		"a gift": func(over int) string {
			return `"you":{},"events":[{"kind":"given","items":{` + many(maxEntries+over, `"i%d":1`) + `}}]`
		},
		"an id":  func(over int) string { return `"you":{"area":"` + strings.Repeat("a", maxID+over) + `"}` },
		"things": func(over int) string { return `"you":{},"things":[` + many(maxThings+over, `{"id":"t%d"}`) + `]` },
		"view": func(over int) string {
			return `"you":{},"view":{"rows":["` + strings.Repeat(".", maxViewCells+over) + `"]}`
		},
		"rulebook": func(over int) string { return `"you":{},"rules":{"items":{` + many(maxEntries+over, `"i%d":{}`) + `}}` },
	} {
		_, within := Decode([]byte(`{"type":"tick",` + line(0) + `}`))
		if _, past := Decode([]byte(`{"type":"tick",` + line(1) + `}`)); within != nil || past == nil || !strings.Contains(past.Error(), what+" is past the limit") {
			t.Errorf("%s: at the limit %v, and past it %v", what, within, past)
		}
	}
}

func TestAnOlderServerMayUseTheNameOfALaterField(t *testing.T) {
	const you = `"you":{"at":[3,4],"stats":{"hp":[2.5,9]}`
	for _, rest := range []string{`"dark":false,` + you + `}`, you + `,"facing":2}`, you + `,"worn":{"head":"cap"}},"lag":"low"`} {
		message, err := Decode([]byte(`{"type":"tick","n":7,` + rest + `}`))
		if f, _ := message.(world.Frame); err != nil || f.You.At.Y != 4 || f.You.Stats["hp"].Now != 3 {
			t.Errorf("%s gives %+v, %v", rest, message, err)
		}
	}
	for _, rules := range []string{
		`"tiles":{"oak":{"leaves":true,"yield":[1,3],"ripens":5,"glyph":"T"}}`, `"sleep":8,"facing":"north","tiles":{"oak":{"glyph":"T"}}`,
		`"creatures":{"rat":{"range":"melee","restores":[1]}},"recipes":{"hut":{"near":"water"}},"tiles":{"oak":{"glyph":"T"}}`,
	} {
		message, err := Decode([]byte(`{"type":"welcome","protocol":1,"rules":{` + rules + `}}`))
		if w, _ := message.(Welcome); err != nil || w.Rulebook.Tiles["oak"].Glyph != "T" || w.Rulebook.Sleep != nil || w.Rulebook.Tiles["oak"].Ripens != nil {
			t.Errorf("%s gives %+v, %v", rules, message, err)
		}
	}
	if _, err := Decode([]byte(`{"type":"tick","n":"seven",` + you + `}}`)); err == nil {
		t.Error("a field of the first release was let off too")
	}
}
