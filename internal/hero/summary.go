package hero

import (
	"maps"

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
	// Mission is "working", "done" or "impossible", or empty if there is none.
	Mission string `json:"mission"`
}

// Summary returns a copy of the figures so far.
func (h *Hero) Summary() Summary {
	s := h.sum
	s.Decisions, s.TicksBy, s.Milestones = maps.Clone(s.Decisions), maps.Clone(s.TicksBy), map[string]int{}
	s.Models, s.OrderSpread = maps.Clone(s.Models), s.OrderSpread/float64(max(h.weighed, 1))
	if h.mem != nil {
		maps.Copy(s.Milestones, h.mem.Reached)
		s.World, s.Score, s.Mission = h.world, h.mem.You.Score, h.mem.Mission.Status
		s.LoopRescues += h.plan.Rescues()
	}
	return s
}

// Decided is how many decisions have been made in this run.
func (h *Hero) Decided() int { return world.Bag(h.sum.Decisions).Total() }
