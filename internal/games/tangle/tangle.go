// Package tangle makes up awkward little worlds from a seed, to try the hero where nobody drew the map.
//
// A world is a few maps of rooms, with a random mix of the traits in traits.go. Each can be finished
// without a death, because the generator keeps three things true as it draws:
//
//   - Every room can be reached from every other. Whatever blocks a passage for good has a second passage beside it.
//   - The safe cells of a room are connected, and one of them lies beside each source, station and exit.
//   - Each item that a milestone needs has a source that is on a map and never runs out for good, or a recipe of such items.
package tangle

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/procgen"
	"github.com/errant/errant/internal/games/realm"
)

// Kind hosts the world of a seed.
var Kind = games.Kind{
	Name: "tangle",
	Tick: 450 * time.Millisecond, Ticks: 4000,
	Lag: lag,
	Check: func(v games.Variant) error {
		if v.Hard || v.Maze != "" {
			return &games.VariantError{Flags: []string{"hard", "maze"}, Err: errors.New("tangle has no --hard or --maze; --hard is for tinvale and pacman, and --maze for pacman")}
		}
		return nil
	},
	New:  func(seed uint64, _ games.Variant) games.Game { return New(seed) },
	Load: func(saved []byte) (games.Game, error) { return Load(saved) },
}

// lags are those that a seed may draw, as the least and the most ticks.
var lags = [][2]int{{0, 0}, {1, 1}, {2, 2}, {4, 4}, {1, 3}}

func lag(seed uint64) (least, most int) {
	dice := realm.Dice(^seed)
	drawn := realm.Pick(&dice, lags)
	return drawn[0], drawn[1]
}

// Game is a running world.
type Game struct{ *realm.Realm }

// save holds the laws too, so that it does not depend on the generator that drew them.
type save struct {
	Laws  realm.Laws  `json:"laws"`
	State realm.State `json:"state"`
}

// New makes up the world of a seed.
func New(seed uint64) Game {
	g, _ := generate(seed)
	return g
}

func generate(seed uint64) (Game, mix) {
	dice := realm.Dice(seed * 0xd1342543de82ef95)
	traits, names := drawMix(&dice), procgen.NewNamer(&dice)
	laws, roles := drawLaws(&dice, names, traits)
	r, err := realm.New(laws, drawLand(&dice, names, traits, laws.Rulebook, roles))
	if err != nil {
		panic("tangle: the generator drew a map that the engine refuses: " + err.Error())
	}
	return Game{r}, traits
}

// Save returns the whole game as JSON.
func (g Game) Save() ([]byte, error) { return json.Marshal(save{g.Laws(), g.State()}) }

// Load resumes a world from what Save returned.
func Load(saved []byte) (Game, error) {
	var s save
	if err := json.Unmarshal(saved, &s); err != nil {
		return Game{}, err
	}
	r, err := realm.New(s.Laws, s.State)
	return Game{r}, err
}
