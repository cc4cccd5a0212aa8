package prompts

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/errant/errant/internal/world"
)

func TestBuiltInTemplatesRunOnFullData(t *testing.T) {
	for name, tmpl := range Default().builtIn {
		if text, err := execute(tmpl, sample(name)); err != nil || text == "" {
			t.Errorf("%s gives %q and %v", name, text, err)
		}
	}
}

func TestAFlatOptionIsWordedAsTheOptionIs(t *testing.T) {
	verbs := []world.Verb{world.Gather, world.Get, world.Make, world.Earn, world.Explore, world.Talk, world.Trade, world.Loot, world.Sell, world.Pay, world.Flee}
	rapid.Check(t, func(t *rapid.T) {
		o := rapid.Make[Option]().Draw(t, "option")
		o.Verb, o.Lane = rapid.SampledFrom(verbs).Draw(t, "verb"), nil
		if flat, want := Default().facts(o), Default().lines("option", o); !slices.Equal(flat, want) {
			t.Errorf("got %q, want %q", flat, want)
		}
	})
}

func TestAPlaceIsGivenFromTheHero(t *testing.T) {
	o := Option{Goal: world.Goal{Verb: world.Gather, Target: "salt"}, Facts: world.Facts{Spot: world.Spot{What: "salt_pan", Steps: 14, Way: "north-east", Foes: 2, Foe: "ogre"}, Needed: 3}}
	if got, want := Default().Describe(o), "salt pan, 14 steps north-east, 2 ogres near, 3 needed"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLoad(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"master.tmpl", "Be {{.Name}}.\nGo.", "Be Ada.\nGo."},
		{"Master.TMPL.txt", "\ufeffBe {{.Name}}.\r\nGo.\r\n", "Be Ada.\nGo."},
		{"master.tmpl", "\xff\xfeB\x00\xe9\x00", "Bé"},
		{"master.tmpl", "B\xe9", "save it as UTF-8"},
		{"master.tmpl", "\n{{.Title}}", "master.tmpl:2"},
		{"master.tmpl", "{{if}}", "missing value"},
		{"master.tmpl", "{{range 100000}}long{{end}}", "writes more than"},
		{"master.tmpl", strings.Repeat("x", maxTemplate+1), "longer than the limit"},
		{"mastre.tmpl", "", "replaces nothing"},
		{"README.md", "", "holds no template"},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, c.file), []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		set, err := Load(dir)
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && set.Master("Ada", world.NewBook(world.Rulebook{}, nil), nil) != c.want {
			t.Errorf("%s with %.30q: got %v, want %q", c.file, c.text, err, c.want)
		}
	}
}
