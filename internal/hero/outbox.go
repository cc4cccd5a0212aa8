package hero

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/feedback"
	"github.com/errant/errant/internal/world"
)

// maxUnreported is how many acts are kept for a server that reports on none.
const maxUnreported = 16

// outbox numbers the acts of one connection, and matches results to them.
type outbox struct {
	lastID     int
	unreported []sentAct
	// lagging means that an act later than the one just reported is on its way. Deciding again before it lands would overshoot.
	lagging bool
}

type sentAct struct {
	feedback.Sent
	by string
}

// add gives an act its id.
func (o *outbox) add(sent feedback.Sent, by string) world.Act {
	o.lastID++
	sent.ID = o.lastID
	o.unreported = append(latest(o.unreported, maxUnreported), sentAct{sent, by})
	return sent.Act
}

// match finds the act that a frame's result is for, or nil, and files it. Earlier acts will never be reported.
func (o *outbox) match(m *memory.Memory, result *world.Result) *feedback.Sent {
	o.lagging = false
	i := slices.IndexFunc(o.unreported, func(s sentAct) bool { return result != nil && s.ID == result.ID })
	if i < 0 {
		return nil
	}
	s := o.unreported[i]
	o.unreported = slices.Delete(o.unreported, 0, i+1)
	o.lagging = slices.ContainsFunc(o.unreported, func(s sentAct) bool { return s.Do != world.DoWait })
	if s.Do != world.DoWait {
		m.Acted(s.Act, s.by, *result)
	}
	return &s.Sent
}

func (o *outbox) forget() { o.unreported = nil }

// latest returns at most n elements from the end of s.
func latest[T any](s []T, n int) []T { return s[max(len(s)-n, 0):] }
