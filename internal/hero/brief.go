package hero

import (
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/policy"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/world"
)

// briefOptions is the most goals that a small model chooses among.
const briefOptions = 8

// briefQuestion is a planner's question as one job, for a small model. The scene and the options are those of the whole question.
func (w *wording) briefQuestion(whole brain.Question, b briefing, scene prompts.Scene, options []world.Option) *brain.Question {
	var q brain.Question
	ids := []string{skill.CarryOn.ID()}
	switch {
	case len(whole.Verbs) > 0:
		q = w.briefOrders(b)
	case b.request != nil && !b.trusted:
		scene.Options = nil
		q = w.prompts.Brief(w.name, scene, brain.FieldReply)
	case b.purpose == brain.ForReply:
		heard := slices.DeleteFunc(slices.Clone(scene.Heard), func(s prompts.Speech) bool { return !s.ToHero })
		q = w.prompts.Brief(w.name, prompts.Scene{Stats: scene.Stats, Bag: scene.Bag, Doing: scene.Doing, Heard: heard}, brain.FieldSay)
	default:
		q, ids = w.briefGoal(scene, options)
	}
	q.Purpose, q.Options, q.Verbs, q.Replies = whole.Purpose, ids, whole.Verbs, whole.Replies
	q.Hearsay = whole.Hearsay && (q.Only[0] == brain.FieldReply || q.Only[0] == brain.FieldSay)
	return &q
}

func (w *wording) briefOrders(b briefing) brain.Question {
	return w.prompts.BriefOrders(b.reader.Guide(wholeWish(w.env.Mem.Mission, *b.request)), b.request.Tries+b.request.Garbled)
}

// briefGoal tells only of the hero, its mission and a few options, whose ids it also returns.
func (w *wording) briefGoal(whole prompts.Scene, options []world.Option) (q brain.Question, ids []string) {
	if last := len(options) - 1; last > 0 && (options[last].Goal == skill.CarryOn || options[last].Goal == skill.TryOwn) {
		options = options[:last]
	}
	options = policy.Shortlist(options, briefOptions)
	scene, only := glance(w.env, options), []brain.Field{brain.FieldAction}
	if mission := whole.Mission; mission.Status == memory.MissionWorking && mission.Orders == "" {
		scene.Mission, only = mission, append(only, brain.FieldMission)
	}
	scene.Request = whole.Request
	for _, o := range options {
		ids = append(ids, o.ID())
	}
	return w.prompts.Brief(w.name, scene, only...), ids
}
