package prompts

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

func TestBuiltInTemplatesRunOnFullData(t *testing.T) {
	for name, tmpl := range Default().builtIn {
		if text, err := execute(tmpl, sample(name)); err != nil || text == "" {
			t.Errorf("%s gives %q and %v", name, text, err)
		}
	}
}

func TestAPlaceIsGivenFromTheHero(t *testing.T) {
	o := Option{Goal: world.Goal{Verb: world.Gather, Target: "salt"}, Facts: world.Facts{Spot: world.Spot{What: "salt_pan", Steps: 14, Way: "north-east", Foes: 2, Foe: "ogre"}, Needed: 3}}
	if got, want := Default().Describe(o), "salt pan, 14 steps north-east, 2 ogres near, 3 needed"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheLeastImportantSectionsGoWholeToKeepTheBudget(t *testing.T) {
	scene := sample("self").(Scene)
	scene.Mission.Text = strings.Repeat("掘", 400)
	scene.Heard = slices.Repeat([]Speech{{Name: "Bo", Text: strings.Repeat("blah ", 200)}}, 3)
	scene.Notes = slices.Repeat([]string{strings.Repeat("note ", 20)}, 5)
	scene.Events = slices.Repeat([]memory.Event{{Text: strings.Repeat("rain ", 20)}}, 4)
	option := sample("option").(Option)
	for _, n := range []int{1, 10, 40} {
		for _, mission := range []string{"dig", scene.Mission.Text} {
			scene := scene
			scene.Options, scene.Mission.Text = slices.Repeat([]Option{option}, n), mission
			text, opening := Default().Turn(scene)
			if brain.Tokens(opening) > Budget || brain.Tokens(text) > Budget || strings.Count(text, "gather:ore") != n || !strings.HasPrefix(text, "Mission") {
				t.Errorf("%d options take %d tokens:\n%s", n, brain.Tokens(opening), opening)
			}
			if heard := strings.Count(text, `"Bo"`); heard != 0 && heard != 3 || strings.Contains(text, "So far") {
				t.Errorf("a section was split, or the recap is in a later turn:\n%s", text)
			}
			if mission == "dig" && (!strings.Contains(text, "Hearsay") || strings.Contains(text, "rain") != (n == 1)) {
				t.Errorf("with %d options the wrong sections went:\n%s", n, text)
			}
		}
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
