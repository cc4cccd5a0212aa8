package hero

import "github.com/errant/errant/internal/world"

// turn is the tick that is being answered. Each part also keeps what concerns it alone.
type turn struct {
	Tick
	// number counts the ticks of this run, and tickMS is the time between them, or zero in lockstep.
	number int
	tickMS float64
	// open is true until the act is sent, and late once the deadline has passed.
	open, late bool
	// intended is the act that the hero would make if nothing killed at a touch, once that is settled.
	intended *world.Act
	// stoodIn is the slots whose own brain the rules have decided for.
	stoodIn []string
}

func (t *turn) begin(in Tick) {
	*t = turn{Tick: in, number: t.number + 1, tickMS: t.tickMS, open: !in.Stale}
}

// drop gives up on the tick, because its connection is gone.
func (t *turn) drop() { *t = turn{number: t.number, tickMS: t.tickMS} }
