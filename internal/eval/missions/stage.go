package missions

import (
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/errant/errant/internal/games/procgen"
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/world"
)

// The names of the hero and of the scripted player.
const (
	heroName   = "Brin"
	playerName = "Ada"
)

// stage is the server's side of an episode.
type stage struct {
	game  *realm.Realm
	book  world.Rulebook
	start world.Pos
	// safe reports whether a cell is out of the way of every hostile creature's home.
	safe func(world.Pos) bool
	// names holds what each name in braces stands for.
	names  map[string]string
	hero   *realm.Hero
	player player
	log    serverLog
	// restart is true if the scene has asked for the hero's program to be restarted.
	restart bool
}

func newStage(game string, basic bool, seed uint64) (*stage, error) {
	var g procgen.Game
	if game == generated {
		g = procgen.New(seed)
	} else {
		r := tinvale.New(seed, true)
		g = procgen.Game{Laws: r.Laws(), State: r.State(), Names: map[string]string{}, Marks: map[string]world.Pos{}}
	}
	if basic {
		removeOptionalActs(&g.Laws.Rulebook)
	}
	r, err := realm.New(g.Laws, g.State)
	if err != nil {
		return nil, err
	}
	r.Join(heroName)
	s := &stage{
		game: r, book: g.Laws.Rulebook, start: g.State.Start, safe: safeGround(g.Laws, g.State.Spawns),
		names: g.Names, hero: r.Hero(heroName), log: newServerLog(),
	}
	s.addMarks(g.Marks, realm.Dice(seed))
	for name, at := range g.Marks {
		s.names[name] = at.String()
	}
	return s, nil
}

func removeOptionalActs(book *world.Rulebook) {
	book.Acts = nil
	maps.DeleteFunc(book.Recipes, func(_ string, r world.Recipe) bool { return book.Tiles[r.Builds].Fixture == world.Chest })
	maps.DeleteFunc(book.Tiles, func(_ string, t world.Tile) bool { return t.Fixture == world.Chest })
	for name, item := range book.Items {
		item.Slot, item.Armour = "", 0
		book.Items[name] = item
	}
}

var braces = regexp.MustCompile(`\{[^{}]*\}`)

// expand replaces the names in braces.
func (s *stage) expand(text string) (expanded string, err error) {
	expanded = braces.ReplaceAllStringFunc(text, func(name string) string {
		value, known := s.names[strings.Trim(name, "{}")]
		if !known {
			err = fmt.Errorf("this game has no %s; it has %s", name, strings.Join(world.Sorted(s.names), ", "))
		}
		return value
	})
	return expanded, err
}

// tick plays one tick of the game, and returns the hero's next frame.
func (s *stage) tick(act world.Act) world.Frame {
	acts := map[string]world.Act{heroName: act}
	if s.game.Hero(playerName) != nil {
		acts[playerName] = s.player.act(s)
	}
	sent := s.beforeTick(act)
	s.game.Tick(acts)
	frame := s.game.Frame(heroName)
	s.afterTick(sent, frame)
	return frame
}
