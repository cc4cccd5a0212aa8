package hero

import (
	"cmp"
	"maps"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/predict"
	"github.com/errant/errant/internal/world"
)

// Summary is the figures of one run.
type Summary struct {
	Name  string `json:"name"`
	World string `json:"world"`
	Ticks int    `json:"ticks"`
	// IdleTicks are those on which the hero waited though it was not busy.
	IdleTicks int `json:"idle_ticks"`
	// Milestones gives the world's tick for each one reached, in this run or an earlier.
	Milestones  map[string]int `json:"milestones"`
	Deaths      int            `json:"deaths"`
	Score       int            `json:"score"`
	Won         bool           `json:"won"`
	LoopRescues int            `json:"loop_rescues"`
	ModelCalls  int            `json:"model_calls"`
	// Decisions and TicksBy are by kind of brain.
	Decisions map[string]int `json:"decisions"`
	TicksBy   map[string]int `json:"ticks_by"`
	// StandIns counts the decisions that the rules made in place of a slot's own brain.
	StandIns int `json:"stand_ins"`
	// LateAnswers are reflexes that came after their tick's deadline, and Cuts the questions shortened to fit a model.
	LateAnswers int `json:"late_answers"`
	Cuts        int `json:"cuts"`
	// OrderSpread is the mean over a System-1 model's decisions.
	OrderSpread float64 `json:"order_spread"`
	// Models counts the answers of each model, by the version that its server named.
	Models    map[string]int `json:"models"`
	TokensIn  int            `json:"tokens_in"`
	TokensOut int            `json:"tokens_out"`
	Cost      float64        `json:"cost"`
	// Lag is by how many ticks acts have lately arrived late, and DroppedActs counts those that the server passed over for a newer one.
	Lag         predict.Lag `json:"lag"`
	DroppedActs int         `json:"dropped_acts"`
	// Rooms is how many are on the map, in a game of rooms.
	Rooms int `json:"rooms,omitempty"`
	// Mission is "working", "done" or "impossible", or empty if there is none.
	Mission string `json:"mission"`
	// Orders are those in force, in the canonical form.
	Orders string `json:"orders"`
}

// mostModels bounds the versions that a summary lists.
const mostModels = 16

// tally is a Summary in the making.
type tally struct {
	Summary
	usage memory.Usage
	// spread is the sum of the order spreads of so many weighed decisions.
	spread  float64
	weighed int
}

func newTally(name string) tally {
	return tally{Summary: Summary{Name: name, Decisions: map[string]int{}, TicksBy: map[string]int{}, Models: map[string]int{}}}
}

// addUsage counts what a request used, whatever came of it.
func addUsage(u *memory.Usage, r brain.Result) {
	if r.Requested {
		u.Calls += 1 + r.Retries
	}
	u.TokensIn += r.In
	u.TokensOut += r.Out
	u.Cost += r.Cost
}

// credit counts a usable answer, and the decision that it led to.
func (t *tally) credit(r brain.Result, d memory.Decision) {
	if name := cmp.Or(d.Model, r.Kind); r.Requested && (len(t.Models) < mostModels || t.Models[name] > 0) {
		t.Models[name]++
	}
	if d.Spread != nil {
		t.spread += *d.Spread
		t.weighed++
	}
}

// Summary returns a copy of the figures so far.
func (h *Hero) Summary() Summary {
	s := h.tally.Summary
	s.Decisions, s.TicksBy, s.Models = maps.Clone(s.Decisions), maps.Clone(s.TicksBy), maps.Clone(s.Models)
	s.Milestones, s.Lag = map[string]int{}, h.flight.Lag()
	u := h.tally.usage
	s.ModelCalls, s.TokensIn, s.TokensOut, s.Cost = u.Calls, u.TokensIn, u.TokensOut, u.Cost
	s.OrderSpread = h.tally.spread / float64(max(h.tally.weighed, 1))
	if h.mem != nil {
		maps.Copy(s.Milestones, h.mem.Reached)
		s.Score, s.Mission, s.Orders = h.mem.You.Score, h.mem.Mission.Status, h.mem.Mission.Orders
		s.LoopRescues, s.Rooms = s.LoopRescues+h.planner.Rescues(), len(h.mem.Rooms.All)
	}
	return s
}

// Decided is how many decisions have been made in this run.
func (h *Hero) Decided() int { return world.Bag(h.tally.Decisions).Total() }

// Ticks is how many ticks the hero has seen in this run.
func (h *Hero) Ticks() int { return h.tally.Ticks }
