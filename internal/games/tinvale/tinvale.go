// Package tinvale is the bundled RPG: a generated mining valley, played on the
// realm engine by the tiles, recipes and milestones in tinvale.json.
// The hard game changes those by hard.json.
package tinvale

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/realm"
)

//go:embed tinvale.json
var data []byte

//go:embed art.json
var art []byte

// Kind hosts Tinvale.
var Kind = games.Kind{
	Name: "tinvale",
	Tick: 450 * time.Millisecond, Ticks: 8000,
	Check: func(v games.Variant) error {
		if v.Maze != "" {
			return &games.VariantError{Flags: []string{"maze"}, Err: errors.New("--maze is for pacman")}
		}
		return nil
	},
	New: func(seed uint64, v games.Variant) games.Game {
		if v.Hard {
			return NewHard(seed, !v.NoHints)
		}
		return New(seed, !v.NoHints)
	},
	Load: func(saved []byte) (games.Game, error) { return Load(saved) },
}

// New generates the valley of a seed. Without hints, its people make only small talk.
func New(seed uint64, hints bool) *realm.Realm {
	laws := loadLaws(hints)
	return start(laws, generate(seed, laws.Rulebook, nil))
}

func start(laws realm.Laws, state realm.State) *realm.Realm {
	r, err := realm.New(laws, state)
	if err != nil {
		panic("tinvale: the generator drew a map that the engine refuses: " + err.Error())
	}
	return r
}

// Load resumes a valley from what Save returned.
func Load(saved []byte) (*realm.Realm, error) {
	var state realm.State
	if err := json.Unmarshal(saved, &state); err != nil {
		return nil, err
	}
	if state.Variant == hardVariant {
		return realm.New(hardLaws(true), state)
	}
	return realm.New(loadLaws(true), state)
}

func loadLaws(hints bool) realm.Laws {
	var laws realm.Laws
	decode(data, &laws)
	laws.Chat, laws.Rulebook.Art = gossip{hints}.chat, art
	return laws
}

// decode reads an embedded data file over what some laws hold already.
func decode(file []byte, laws *realm.Laws) {
	if err := json.Unmarshal(file, laws); err != nil {
		panic(fmt.Sprintf("tinvale: an embedded data file is broken: %v", err))
	}
}
