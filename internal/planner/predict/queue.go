package predict

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/feedback"
	"github.com/errant/errant/internal/world"
)

// This file is how a Flight follows acts on a server that queues them. There a result's age includes the act's
// time in the queue, so the lag is taken from the frames. It counts as steady, since no change in it costs an act.

// maxLag is the most that such a server is believed.
const maxLag = 64

// enqueue notes an act that is about to join those in flight. Even with no lag, acts that are in flight together count as late.
func (f *Flight) enqueue(sent *feedback.Sent) {
	alone := !slices.ContainsFunc(f.acts, func(a flying) bool { return a.Do != world.DoWait })
	sent.Late = f.meter.Usual > 0 || !alone
	if alone {
		f.began = f.you.Place()
	} else if sent.Do != world.DoWait {
		for i := range f.acts {
			f.acts[i].Late = true
		}
	}
}

// dequeue takes in a frame, which has the result of the act at an index, or of none if that is negative.
// Any acts before that one have been carried out too.
func (f *Flight) dequeue(m *memory.Memory, i int) *feedback.Sent {
	lag := min(max(m.Lag, 0), maxLag)
	f.meter.Lag = Lag{lag, lag, lag}
	if i < 0 {
		return nil
	}
	sent := f.acts[i].Sent
	f.acts = slices.Delete(f.acts, 0, i+1)
	if sent.Late {
		sent.LandedLate(m, f.began)
	}
	f.began = m.You.Place()
	return &sent
}
