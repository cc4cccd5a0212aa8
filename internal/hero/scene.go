package hero

import (
	"cmp"
	"slices"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/world"
)

// How much of each kind of fact one turn tells.
const (
	fewSpeeches = 3
	fewFacts    = 4
)

func latest[T any](s []T, n int) []T { return s[max(len(s)-n, 0):] }

// glance is the little that a reflex depends on.
func (h *Hero) glance(options []world.Option) prompts.Scene {
	you, threats := h.mem.You, h.plan.Threats()
	scene := prompts.Scene{Stats: you.Stats, Bag: you.Bag, Capacity: you.Capacity, Threats: threats[:min(len(threats), fewFacts)]}
	if a := h.mem.Area(you.Area); a != nil {
		scene.Area = a.Name
	}
	scene.Money = you.Money
	for _, o := range options {
		scene.Options = append(scene.Options, prompts.Option{Goal: o.Goal, Facts: o.Facts})
	}
	return scene
}

// scene gathers what a planner should know, and has not been told.
func (h *Hero) scene(purpose brain.Purpose, options []world.Option) prompts.Scene {
	m, told := h.mem, h.guide.told
	scene := h.glance(options)
	scene.Mission, scene.NewMission, scene.Notes, scene.Recap = m.Mission, h.guide.orders, m.Notes, h.recap()
	if h.goal != nil && h.goal.by != brain.Policy {
		scene.Doing, scene.Finishing = h.goal.ID(), purpose == brain.ForGoal
	}
	if ticks := int(float64(h.turn.Planner.Pace/time.Millisecond) / max(h.tickMS, 1)); h.tickMS > 0 && ticks >= 30 {
		scene.NextTurn = ticks / 10 * 10
	}
	for _, e := range m.Events {
		switch {
		case e.ID <= told.serial && (e.Last <= told.tick || told.tick == 0):
		case e.Kind == world.EventSpeech:
			scene.Heard = append(scene.Heard, prompts.Speech{Name: e.Name, Text: e.Text, ToHero: slices.Contains(h.voice.addressed, e.From)})
		case !slices.Contains([]string{world.EventOffers, world.EventHurt, memory.EventSaid, memory.EventNote, memory.EventMark, memory.EventMission}, e.Kind):
			scene.Events = append(scene.Events, e)
		}
	}
	scene.Heard, scene.Events = digest(scene.Heard), latest(scene.Events, fewFacts)
	for _, g := range m.Goals {
		if g.Outcome != "" && g.Last >= told.tick && (g.Outcome != memory.Replaced || g.By != brain.Policy) {
			scene.Outcomes = append(scene.Outcomes, g)
		}
	}
	scene.Outcomes = latest(scene.Outcomes, fewFacts)
	for _, s := range m.Shortages {
		if s.MadeGood == nil && (s.Found == memory.ByRefusal || m.Now-s.Tick < 500) {
			s.Count = s.Needs - m.You.Bag[s.Item]
			scene.Shortages = append(scene.Shortages, s)
		}
	}
	slices.SortStableFunc(scene.Shortages, func(a, b memory.Shortage) int {
		return cmp.Compare(rank(a.Found == memory.ByRefusal), rank(b.Found == memory.ByRefusal))
	})
	scene.Shortages = latest(scene.Shortages, fewFacts)

	// An item that can be gathered carries its need on its option.
	lacking, forMission := h.plan.Lacking()
	scene.Lacking, scene.ForMission = lacking.Clone(), forMission
	if !forMission && m.Mission.Status == memory.MissionWorking {
		clear(scene.Lacking) // Beside a mission in words, it would read as that mission's list.
	}
	for _, o := range options {
		if o.Verb == world.Gather {
			delete(scene.Lacking, o.Target)
		}
	}
	for _, r := range latest(h.plan.Believed(), fewFacts) {
		offset := m.Book.Wrap.Delta(m.You.At, r.Guess())
		scene.Rumours = append(scene.Rumours, world.Spot{What: r.Subject, Name: r.By, Steps: offset.Len(), Way: offset.Way()})
	}
	return scene
}

// digest keeps a few speeches, each short enough for all to fit. What was said
// to the hero comes before what it overheard, and each speaker's last before anybody's earlier.
func digest(heard []prompts.Speech) []prompts.Speech {
	const budget = 120
	weight := func(i int) int {
		last := !slices.ContainsFunc(heard[i+1:], func(s prompts.Speech) bool { return s.Name == heard[i].Name })
		return 2*rank(heard[i].ToHero) + rank(last)
	}
	for len(heard) > fewSpeeches {
		least := 0
		for i := range heard {
			if weight(i) < weight(least) {
				least = i
			}
		}
		heard = slices.Delete(heard, least, least+1)
	}
	for i := range heard {
		heard[i].Text = prompts.Shorten(heard[i].Text, budget/len(heard))
	}
	return heard
}

func rank(first bool) int {
	if first {
		return 1
	}
	return 0
}

func (h *Hero) recap() prompts.Recap {
	m := h.mem
	reached := world.Sorted(m.Reached)
	slices.SortStableFunc(reached, func(a, b string) int { return m.Reached[a] - m.Reached[b] })
	return prompts.Recap{
		Reached: len(reached), Milestones: len(m.Book.Milestones), Deaths: m.Deaths, Latest: latest(reached, 3), Plan: h.guide.mind.Plan,
	}
}
