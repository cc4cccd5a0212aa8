package policy

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	missionScore = 200
	// requestTicks is how long a goal whose count is of time is offered for.
	requestTicks = 40
)

// missionStep offers the next step of a mission of option ids.
type missionStep struct{ mission *orders.Mission }

func (p missionStep) Propose(_ *skill.Env, menu *Menu) {
	if o, ok := p.mission.Option(); ok {
		o.Facts.Mission, o.Score = true, missionScore
		menu.Add(o)
	}
}

func (p missionStep) TakeStock(_ *skill.Env, options []world.Option) {
	if !slices.ContainsFunc(options, func(o world.Option) bool { return o.Facts.Mission }) {
		p.mission.Judge()
	}
}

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
