package skill

import (
	"errors"

	"github.com/errant/errant/internal/world"
)

// Under lag, a Runner sees the world as it will be once the acts in flight have landed. This file is what it does about their not landing.

// Insist has the goal end only on what the server has shown. Any other is done as soon as its last act is sent, if that is likely to arrive.
func (r *Runner) Insist() { r.exact = true }

// unconfirmed reports whether an end must wait for the acts in flight.
func (r *Runner) unconfirmed(how error) bool {
	ahead := r.goals.env.Mem.Ahead
	return ahead.Working && (r.exact || ahead.Jitter > 0 || !errors.Is(how, ErrDone)) || ahead.Moving && r.exact && r.skill.TicksPerCount == 0
}

// conclude ends the goal, or stands by until that is confirmed.
func (r *Runner) conclude(how error) (world.Act, error) {
	if r.unconfirmed(how) {
		return idle, nil
	}
	return world.Act{}, how
}

// Unsend takes back an act that Next has returned, and that was never carried out. It does not count as a try.
func (r *Runner) Unsend(act world.Act) {
	if p := r.progress; p != nil && p.sent() && p.last.Same(act) {
		p.sends--
	}
}

// Rethink has the goal planned again, since some earlier work has come to nothing. A task whose own act is in flight sees that through.
func (r *Runner) Rethink() {
	if r.task != nil && !r.progress.sent() {
		r.Replan()
	}
}
