package eval

import (
	"math/rand/v2"

	"github.com/errant/errant/internal/world"
)

// Lag is the ticks by which acts reach a game late: for each, any from Least to Most.
type Lag struct {
	Least int `json:"least"`
	Most  int `json:"most"`
}

// wire carries a hero's acts to a game. As on a TCP connection, none overtakes another.
type wire struct {
	lag  Lag
	dice *rand.Rand
	tick int
	acts []delayed
}

type delayed struct {
	world.Act
	due int
}

func newWire(lag Lag, seed uint64) *wire {
	return &wire{lag: lag, dice: rand.New(rand.NewPCG(seed, uint64(lag.Most)))}
}

// carry takes this tick's act, which may be nil, and returns the one that the game's next tick carries out:
// the newest to have arrived. With none, that is a wait with no id.
func (w *wire) carry(sent *world.Act) world.Act {
	w.tick++
	if sent != nil {
		w.acts = append(w.acts, delayed{*sent, w.tick + w.lag.Least + w.dice.IntN(w.lag.Most-w.lag.Least+1)})
	}
	act := world.Act{Do: world.DoWait}
	for len(w.acts) > 0 && w.acts[0].due <= w.tick {
		act, w.acts = w.acts[0].Act, w.acts[1:]
	}
	return act
}
