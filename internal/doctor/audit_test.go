package doctor

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

func TestTheAuditOfARulebookAndATick(t *testing.T) {
	for name, c := range map[string]struct {
		rules, tick string
		// want says of each field with a finding whether that is a breach.
		want map[string]bool
	}{
		"sound": {
			rules: `"acts":["give","put","equip"],"tiles":{"lawn":{"glyph":".","walk":true},"box":{"glyph":"B","fixture":"chest"}},` +
				`"items":{"cap":{"slot":"head","armour":1}}`,
			tick: `"you":{"at":[0,0],"bag":{"cap":1},"worn":["cap"]},"things":[{"id":"c1","kind":"chest","at":[1,0]}],` +
				`"events":[{"kind":"given","text":"A cap!","from":"h2","name":"Ada","items":{"cap":1}}]`,
			want: map[string]bool{},
		},
		"a faulty rulebook": {
			rules: `"acts":["give","dance"],"tiles":{"lawn":{"glyph":".","walk":true},"box":{"glyph":"B","fixture":"chest","walk":true}},` +
				`"items":{"cap":{"slot":"head"},"plate":{"armour":1},"curse":{"armour":-1}}`,
			tick: `"you":{"at":[0,0]}`,
			want: map[string]bool{
				"rules.acts[1]": false, "rules.tiles.box.walk": true, "rules.tiles.box.fixture": false,
				"rules.items.cap.slot": false, "rules.items.plate.armour": false, "rules.items.curse.armour": true,
			},
		},
		"a faulty tick": {
			rules: `"tiles":{"lawn":{"glyph":".","walk":true},"box":{"glyph":"B"}}`,
			tick: `"you":{"at":[0,0],"worn":["cap"]},"things":[{"id":"c1","kind":"chest","at":[1,0]}],` +
				`"events":[{"kind":"given","text":"A cap!","from":"h2"}]`,
			want: map[string]bool{"you.worn": true, "things[0].at": true, "events[0].name": true, "events[0].items": true},
		},
		"hit points by a usual name": {
			rules: `"tiles":{"lawn":{"glyph":".","walk":true},"box":{"glyph":"B"}},"creatures":{"ogre":{"hostile":true,"damage":3}}`,
			tick:  `"you":{"at":[0,0],"stats":{"Health":[9,9]}}`,
			want:  map[string]bool{"you.stats.Health": false},
		},
		"hit points by an unknown name": {
			rules: `"tiles":{"lawn":{"glyph":".","walk":true},"box":{"glyph":"B"}},"creatures":{"ogre":{"hostile":true,"damage":3}}`,
			tick:  `"you":{"at":[0,0],"stats":{"vim":[9,9]}}`,
			want:  map[string]bool{"you.stats": true},
		},
		"faults in what is for survival": {
			rules: `"facing":true,"sleep":{"restores":"pep"},"tiles":{"lawn":{"glyph":".","walk":true,"deadly":true},` +
				`"box":{"glyph":"B","gives":"nail","chance":25,"leaves":"hole","ripens":{"into":"crate","ticks":5}}},"items":{"nail":{"limit":2}},` +
				`"creatures":{"dart":{"missile":true,"in":"sky"}},"recipes":{"box":{"builds":"box","near":["anvil"],"on":["sea"]}}`,
			tick: `"dark":255,"you":{"at":[0,0],"bag":{"nail":3}},"things":[{"id":"d1","kind":"dart","at":[1,0]}]`,
			want: map[string]bool{
				"rules.tiles.lawn.walk": true, "rules.tiles.box.chance": true, "rules.tiles.box.leaves": false, "rules.tiles.box.ripens.into": false,
				"rules.creatures.dart.in": false, "rules.recipes.box.near": false, "rules.recipes.box.on": false,
				"dark": true, "you.facing": true, "rules.sleep.restores": true, "things[0].facing": true, "you.bag.nail": true,
			},
		},
		"two in one slot": {
			rules: `"acts":["equip"],"tiles":{"lawn":{"glyph":".","walk":true},"box":{"glyph":"B"}},"items":{"cap":{"slot":"head"},"hat":{"slot":"head"}}`,
			tick:  `"you":{"at":[0,0],"bag":{"cap":1,"hat":1},"worn":["cap","hat"]}`,
			want:  map[string]bool{"you.worn": true},
		},
	} {
		t.Run(name, func(t *testing.T) {
			a := audit{seen: map[string]int{}, mem: memory.Restore(memory.Snapshot{})}
			welcome, _ := a.read([]byte(`{"type":"welcome","protocol":1,"world":"w","token":"t","rules":{` + c.rules + `}}`)).(worldparse.Welcome)
			if err := a.mem.Knowledge().Learn(welcome.Rulebook); err != nil {
				t.Fatal(err)
			}
			a.checkRulebook(welcome.Rulebook)
			f, _ := a.read([]byte(`{"type":"tick","n":1,"view":{"origin":[0,0],"rows":[".B"]},` + c.tick + `}`)).(world.Frame)
			a.mem.Observe(f)
			a.tick(f)
			got := map[string]bool{}
			for _, finding := range a.findings {
				got[finding.Field] = finding.Breach
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
