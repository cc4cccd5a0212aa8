// Package tinvaletest makes a very large Tinvale for benchmarks.
package tinvaletest

import (
	"encoding/json"
	"strings"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// side gives 102,400 cells.
const side = 320

// Vast returns a game that a hero has joined, and a memory of every cell of
// it. The map is a valley repeated in all directions, with passes cut through
// the rims. The creatures are those of the middle valley.
func Vast(seed uint64, hero string) (*realm.Realm, *memory.Memory) {
	state := tinvale.New(seed, true).State()
	size := len(state.Rows)
	offset := (side - size) / 2
	rows := make([]string, side)
	for y := range rows {
		var row strings.Builder
		for x := range side {
			glyph := state.Rows[(y-offset+2*size)%size][(x-offset+2*size)%size]
			if glyph == '#' && (x%24 == 0 || y%24 == 0) {
				glyph = '\''
			}
			if min(x, y) == 0 || max(x, y) == side-1 {
				glyph = '#'
			}
			row.WriteByte(glyph)
		}
		rows[y] = row.String()
	}
	state.Rows, state.Origin = rows, world.Pos{X: -offset, Y: -offset}
	saved, err := json.Marshal(state)
	if err != nil {
		panic(err)
	}
	game, err := tinvale.Load(saved)
	if err != nil {
		panic(err)
	}
	game.Join(hero)

	mem, frame := memory.Restore(memory.Snapshot{}), game.Frame(hero)
	if err := mem.Knowledge().Learn(game.Rulebook()); err != nil {
		panic(err)
	}
	frame.View = world.View{Origin: state.Origin, Rows: rows}
	mem.Observe(frame)
	return game, mem
}
