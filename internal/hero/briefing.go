package hero

import (
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/world"
)

const (
	// fewMilestones is how many of the latest a recap names.
	fewMilestones = 3
	// recentShortage is the ticks for which a shortage that the hero noticed for itself is worth telling.
	recentShortage = 500
)

// unremarkable are the kinds of event that a turn leaves out, since it tells of them otherwise or the model caused them.
var unremarkable = []string{
	world.EventOffers, world.EventHurt, memory.EventSaid, memory.EventNote, memory.EventMark, memory.EventMission,
	memory.EventGround, memory.EventStuck,
}

// briefing is what a planner's turn depends on, beside the memory.
type briefing struct {
	purpose           brain.Purpose
	told              moment
	fresh, newMission bool
	// doing is the id of the model's present goal, and plan its last word on what it meant to do.
	doing, plan string
	// nextTurn is about how many ticks the answer must last, if that is long.
	nextTurn    int
	addressedBy []string
	checklist   orders.Checklist
	// request is what the turn is to answer, or nil. Reader is for orders that it leads to.
	request *memory.Request
	reader  orders.Reader
	// trusted keeps out of the turn all that others have said, and all that a model wrote after reading that.
	// Orders may be taken from the answer to such a turn.
	trusted bool
	// goalOnly leaves the orders out of such a turn.
	goalOnly bool
	// clean keeps out all that moderation could object to, but for the owner's request.
	clean bool
}

// glance is the little that a reflex depends on.
func glance(env *skill.Env, options []world.Option) prompts.Scene {
	you := env.Mem.You
	scene := prompts.Scene{Stats: you.Stats, Bag: you.Bag, Capacity: you.Capacity, Money: you.Money, Threats: env.Foes.InSight()}
	scene.Twilight, scene.LastLife = env.Mem.Sky.Twilight(), you.Lives == 1 && env.Mem.Careful()
	scene.Area = env.Mem.Atlas().AreaName(you.Area)
	for _, o := range options {
		scene.Options = append(scene.Options, prompts.Option{Goal: o.Goal, Facts: o.Facts})
	}
	return scene
}

// scene gathers what a planner should know, and has not been told.
func (b briefing) scene(env *skill.Env, options []world.Option) prompts.Scene {
	m, scene := env.Mem, glance(env, options)
	scene.Mission, scene.NewMission, scene.Orders, scene.Worn = m.Mission, b.newMission, b.checklist, m.You.Worn
	scene.Doing, scene.Finishing, scene.NextTurn = b.doing, b.doing != "" && b.purpose == brain.ForGoal, b.nextTurn
	scene.Notes, scene.Recap, scene.Stuck = m.Notes, b.recap(m), m.Stuck
	scene.Heard, scene.Events = b.news(m)
	if b.request != nil {
		scene.Request, scene.Asks = b.request, !b.trusted
		scene.Talk = slices.DeleteFunc(slices.Clone(m.Conversation), func(said memory.Message) bool {
			return said.ID >= b.request.ID || b.trusted && said.Kind == memory.MessageHearsay
		})
	}
	scene.Outcomes, scene.Shortages = b.outcomes(m), openShortages(m)
	scene.Lacking, scene.ForMission = lacking(env, options)
	for _, r := range m.Hearsay().Believed() {
		offset := m.Book.Wrap.Delta(m.You.At, r.Guess())
		scene.Rumours = append(scene.Rumours, world.Spot{What: r.Subject, Name: r.By, Steps: offset.Len(), Way: offset.Way()})
	}
	return scene
}

func (b briefing) recap(m *memory.Memory) prompts.Recap {
	reached := world.Sorted(m.Reached)
	slices.SortStableFunc(reached, func(p, q string) int { return m.Reached[p] - m.Reached[q] })
	return prompts.Recap{Reached: len(reached), Milestones: len(m.Book.Milestones), Deaths: m.Deaths, Latest: latest(reached, fewMilestones), Plan: b.plan}
}

// news is what was heard and what happened since the model was last told. An old event that has come again counts.
func (b briefing) news(m *memory.Memory) (heard []prompts.Speech, events []memory.Event) {
	for _, e := range m.Events {
		switch {
		case e.ID <= b.told.serial && (e.Last <= b.told.tick || b.told.tick == 0):
		case e.Kind == world.EventSpeech:
			heard = append(heard, prompts.Speech{Name: e.Name, Text: e.Text, ToHero: slices.Contains(b.addressedBy, e.From)})
		case !slices.Contains(unremarkable, e.Kind):
			events = append(events, e)
		}
	}
	return heard, events
}

func (b briefing) outcomes(m *memory.Memory) (ended []memory.Action) {
	for _, g := range m.Goals {
		if g.Outcome != "" && g.Last >= b.told.tick && (g.Outcome != memory.Replaced || g.By != brain.Policy) {
			ended = append(ended, g)
		}
	}
	return ended
}

// openShortages ends with those that the server pointed out, which are thus the last to be left out.
func openShortages(m *memory.Memory) []memory.Shortage {
	var noticed, refused []memory.Shortage
	for _, s := range m.Shortages {
		s.Count = s.Needs - m.You.Bag[s.Item]
		switch {
		case s.MadeGood != nil:
		case s.Found == memory.ByRefusal:
			refused = append(refused, s)
		case m.Now-s.Tick < recentShortage:
			noticed = append(noticed, s)
		}
	}
	return append(noticed, refused...)
}

// lacking is the raw items that the orders still need, or else the milestones.
// An item that can be gathered now is left out, since its option tells how many are needed.
func lacking(env *skill.Env, options []world.Option) (items world.Bag, forMission bool) {
	demand := env.Inventory.Demand()
	switch {
	case demand.MissionLack != nil:
		items, forMission = demand.MissionLack.Clone(), true
	case env.Mem.Mission.Status == memory.MissionWorking:
		return world.Bag{}, false // Beside a mission in words, the milestones' list would read as that mission's.
	default:
		items = demand.Lack.Clone()
	}
	for _, o := range options {
		if o.Verb == world.Gather {
			delete(items, o.Target)
		}
	}
	return items, forMission
}

// latest returns at most n elements from the end of s.
func latest[T any](s []T, n int) []T { return s[max(len(s)-n, 0):] }
