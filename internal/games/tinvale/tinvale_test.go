package tinvale

import (
	"bytes"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

func TestEveryValleyHasAllThatAHeroNeeds(t *testing.T) {
	for _, seed := range []uint64{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1 << 40, math.MaxUint64} {
		game := New(seed, true)
		state, rulebook := game.State(), game.Rulebook()
		ground := strings.Join(state.Rows, "")
		if len(state.Rows) < 96 || len(state.Rows[0]) < 96 || len(rulebook.Milestones) != 20 {
			t.Fatalf("seed %d: %d rows and %d milestones", seed, len(state.Rows), len(rulebook.Milestones))
		}
		for name, tile := range rulebook.Tiles {
			if (tile.Gives != "" || slices.Contains([]string{"ford", "water", "cave_floor", "anvil"}, name)) && !strings.Contains(ground, tile.Glyph) {
				t.Errorf("seed %d has no %s", seed, name)
			}
		}
		if tin, _ := game.Nearest("tin_vein", state.Start); tin.Sub(state.Start).Len() <= 40 || strings.Count(ground, "t") > 6 {
			t.Errorf("seed %d: tin is not rare and far: %v from %v", seed, tin, state.Start)
		}
		chief, _ := game.Whereabouts("goblin_chief", state.Start)
		if iron, _ := game.Nearest("iron_vein", chief); iron.Sub(chief).Len() > 4 {
			t.Errorf("seed %d: the chief at %v does not guard the iron at %v", seed, chief, iron)
		}
	}
}

func TestASeedAndTheActsDecideEverythingAcrossASave(t *testing.T) {
	play := func(valley func(uint64, bool) *realm.Realm, saveAt int) []byte {
		game, dice := valley(5, true), realm.Dice(1)
		for tick := range 1500 {
			if tick == saveAt {
				saved, err := game.Save()
				if err == nil {
					game, err = Load(saved)
				}
				if err != nil {
					t.Fatal(err)
				}
			}
			acts := map[string]world.Act{}
			for _, name := range []string{"Ada", "Bo", "Cy"} {
				game.Join(name)
				acts[name] = world.Act{Do: realm.Pick(&dice, []world.Do{"move", "move", "gather", "talk"}), Dir: realm.Pick(&dice, world.Dirs[:]), Thing: "d2"}
			}
			game.Tick(acts)
		}
		saved, _ := game.Save()
		return saved
	}
	if !bytes.Equal(play(New, -1), play(New, 700)) {
		t.Error("the same acts gave two worlds")
	}
	if !bytes.Equal(play(NewHard, -1), play(NewHard, 500)) {
		t.Error("the same acts gave two hard worlds, with a save in the night")
	}
}

func TestAHardValleyHidesItsOreAndHasLittleFood(t *testing.T) {
	for _, seed := range []uint64{0, 1, 2, 3, 4, 5, 6, 7, 1 << 40, math.MaxUint64} {
		game, ordinary := NewHard(seed, true), strings.Join(New(seed, true).State().Rows, "")
		rows, rulebook := game.State().Rows, game.Rulebook()
		ground, book := strings.Join(rows, ""), world.NewBook(rulebook, nil)
		for _, vein := range book.Kinds {
			if vein.In != "" && !strings.Contains(ground, vein.Glyph) {
				t.Errorf("seed %d has no %s", seed, vein.Name)
			}
			for i := range ground {
				if vein.In == "" || ground[i:i+1] != vein.Glyph {
					continue
				}
				for _, beside := range []int{i - 1, i + 1, i - len(rows[0]), i + len(rows[0])} {
					if !strings.ContainsRune("#Xkcti", rune(ground[beside])) {
						t.Fatalf("seed %d has %s beside %q", seed, vein.Name, ground[beside])
					}
				}
			}
		}
		bush := rulebook.Tiles["berry_bush"].Glyph
		if few, many := strings.Count(ground, bush), strings.Count(ordinary, bush); few == 0 || 2*few > many {
			t.Errorf("seed %d has %d bushes, where the ordinary valley has %d", seed, few, many)
		}
		if _, found := game.Whereabouts("goblin_archer", game.State().Start); !found {
			t.Errorf("seed %d has no archer", seed)
		}
	}
}

func TestTheOrdinaryValleyHasNothingOfTheHardOne(t *testing.T) {
	NewHard(1, true)
	game := world.NewBook(New(1, true).Rulebook(), nil).Traits
	if game.Digging || game.Walls || game.Nights || game.Sleep || game.Crops || game.Missiles {
		t.Errorf("it has the traits %+v", game)
	}
}

func TestHintsAreTrueVariedAndUnderstood(t *testing.T) {
	game, sentences := New(3, true), map[string]bool{}
	game.Join("Ada")
	hero := realmtest.Hero(game, "Ada")
	for _, dwarf := range game.State().Beings {
		for i := 0; dwarf.Kind == "dwarf" && i < 4; i++ {
			speech, offers := gossip{true}.chat(game, dwarf, hero, "Where is the tin?")
			mem := memory.Restore(memory.Snapshot{})
			_ = mem.Knowledge().Learn(game.Rulebook())
			mem.Observe(world.Frame{Things: []world.Thing{dwarf.Thing}, Events: []world.Event{{Kind: "speech", From: dwarf.ID, Text: speech}}})
			tin, _ := game.Nearest("tin_vein", dwarf.At)
			if len(mem.Rumours) != 1 || mem.Rumours[0].Subject != "tin_vein" || mem.Rumours[0].Way.Way() != tin.Sub(dwarf.At).Way() {
				t.Errorf("%q gave %+v, and the tin lies %s", speech, mem.Rumours, tin.Sub(dwarf.At).Way())
			}
			sentences[speech[:6]] = true
			rulebook := game.Rulebook()
			if swindles := slices.DeleteFunc(offers, func(o world.Offer) bool { return rulebook.Worth(o.Get) >= rulebook.Worth(o.Pay) }); len(swindles) != 1 {
				t.Errorf("%d swindles among three offers", len(swindles))
			}
		}
	}
	if len(sentences) < 5 {
		t.Errorf("only %d forms of sentence", len(sentences))
	}
}

func TestWhoSurvivesStandingToFight(t *testing.T) {
	for _, c := range []struct {
		foe, weapon string
		foes        int
		lives       bool
	}{
		{"goblin", "", 1, true}, {"goblin", "", 3, false}, {"goblin", "sword", 3, true},
		{"goblin_chief", "bronze_pickaxe", 1, false}, {"goblin_chief", "sword", 1, true},
	} {
		state := realm.State{Rows: slices.Repeat([]string{"........."}, 9), Start: world.Pos{X: 4, Y: 4}}
		state.Spawns = slices.Repeat([]realm.Spawn{{Kind: c.foe, At: world.Pos{X: 7, Y: 4}}}, c.foes)
		game, err := realm.New(loadLaws(true), state)
		if err != nil {
			t.Fatal(err)
		}
		game.Join("Ada")
		realmtest.Hero(game, "Ada").Bag[c.weapon] = 1
		died := false
		for range 60 {
			f, act := game.Frame("Ada"), world.Act{Do: world.DoWait}
			died = died || slices.ContainsFunc(f.Events, func(e world.Event) bool { return e.Kind == world.EventDied })
			if i := slices.IndexFunc(f.Things, func(t world.Thing) bool { return t.Kind == c.foe && t.At.Sub(f.You.At).Len() == 1 }); i >= 0 {
				act = world.Act{Do: world.DoAttack, Thing: f.Things[i].ID}
			}
			game.Tick(map[string]world.Act{"Ada": act})
		}
		if died == c.lives {
			t.Errorf("%+v: died is %v", c, died)
		}
	}
}

// TestTheHeroKnowsNoNameFromTinvale looks for the names that are not also everyday words of the code.
func TestTheHeroKnowsNoNameFromTinvale(t *testing.T) {
	rulebook := hardLaws(true).Rulebook
	everyday := []string{"floor", "grass", "water", "wall", "tree", "handle", "gold", "ford", "rock", "chest", "helmet", "bridge", "arrow"}
	names := slices.Concat(world.Sorted(rulebook.Tiles), world.Sorted(rulebook.Items), world.Sorted(rulebook.Creatures), world.Sorted(rulebook.Recipes))
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(everyday, name) })
	pattern, read := regexp.MustCompile(`\b(`+strings.Join(names, "|")+`)\b`), 0
	for _, root := range []string{"../../../cmd", "../.."} {
		_ = filepath.WalkDir(root, func(path string, d fs.DirEntry, _ error) error {
			if d.Name() == "games" || d.Name() == "bundled" || d.Name() == "testdata" || d.Name() == "profile" { // That has the common nouns of MUDs.
				return fs.SkipDir
			}
			if text, err := os.ReadFile(path); err == nil && !strings.HasSuffix(path, "_test.go") && d.Name() != "thesaurus.txt" {
				if filepath.Base(filepath.Dir(path)) == "archetype" { // Crossfire has a race, a building and a food of the same names.
					for _, its := range []string{`"human", "dwarf"`, `"ladder", "house"`, `"food", "bread"`} {
						text = bytes.Replace(text, []byte(its), nil, 1)
					}
				}
				read++
				if pattern.Match(text) {
					t.Errorf("%s names %s", path, pattern.FindAll(text, -1))
				}
			}
			return nil
		})
	}
	if read < 100 {
		t.Errorf("only %d files were read", read)
	}
}
