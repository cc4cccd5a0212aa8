package policy

import (
	"cmp"

	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/skill"
)

// requestTicks is how long a goal whose count is of time is offered for.
const requestTicks = 40

// requests offers the verbs that the rules have no use for, while a model has a mission in words that may ask for one.
type requests struct{ mission *orders.Mission }

func (p requests) Propose(env *skill.Env, menu *Menu) {
	if !p.mission.InWords() {
		return
	}
	for _, s := range skill.For(env.Mem.Book.Traits) {
		if !s.Has(skill.OnRequest) {
			continue
		}
		if o, _ := menu.Offer(s.Verb, string(s.Target), requestTicks/cmp.Or(s.TicksPerCount, requestTicks)); o != nil {
			o.Score = lastResort
		}
	}
}
