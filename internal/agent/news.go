package agent

import (
	"slices"
	"sync"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/memory"
)

// news is how much the agents have been told.
type news struct {
	mu sync.Mutex
	// told is the view that the last wait spoke of. It is nil until a tool has been called.
	told *client.View
	// mission is as they last knew it, and settled whether it had then come to a step that never ends.
	mission memory.Mission
	settled bool
	// concerns are those of that view which have not been seen to pass.
	concerns []client.Concern
}

func (n *news) begin(v *client.View) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.told == nil {
		n.tell(v)
	}
}

func (n *news) tell(v *client.View) {
	n.told, n.mission, n.settled, n.concerns = v, v.Memory.Mission, v.Checklist.Settled, v.Status().Attention
}

// ordered notes new orders, whose end is news even if it has come already.
func (n *news) ordered(v *client.View) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.mission, n.settled = memory.Mission{Text: v.Memory.Mission.Text}, false
}

// reason says why a wait should end at a view, or is empty. The end of the run is no reason, since its cause comes later.
func (n *news) reason(v *client.View) string {
	n.mu.Lock()
	defer n.mu.Unlock()
	if v.Memory == nil {
		return ""
	}
	now, mission := v.Status(), v.Memory.Mission
	if mission.Text != n.mission.Text && mission.By == Kind {
		n.mission, n.settled = memory.Mission{Text: mission.Text}, false // An order is on its way back to an agent.
	}
	n.concerns = slices.DeleteFunc(n.concerns, lacks(now.Attention))
	switch {
	case mission.Text != n.mission.Text:
		return "The owner has changed the orders."
	case mission.Status != n.mission.Status && mission.Status == memory.MissionDone:
		return "The orders are done."
	case mission.Status != n.mission.Status && mission.Status == memory.MissionImpossible:
		return "The orders have failed."
	case v.Checklist.Settled && !n.settled:
		return "The orders are done, apart from the last step, which goes on until it is replaced."
	case v.Summary.Deaths > n.told.Summary.Deaths:
		return "The hero has died."
	case slices.ContainsFunc(now.Attention, lacks(n.concerns)):
		return "Something needs attention."
	case now.State != n.told.Status().State && now.State != client.StateStopped:
		return "The hero's state has changed."
	}
	return ""
}

// lacks returns a test for a concern whose kind a list does not have.
func lacks(list []client.Concern) func(client.Concern) bool {
	return func(c client.Concern) bool {
		return !slices.ContainsFunc(list, func(other client.Concern) bool { return other.Kind == c.Kind })
	}
}

// catchUp notes that a view is being told of, and returns the one before.
func (n *news) catchUp(v *client.View) (before *client.View) {
	n.mu.Lock()
	defer n.mu.Unlock()
	before = n.told
	n.tell(v)
	return before
}
