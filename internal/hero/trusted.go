package hero

import (
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/world"
)

// trustedScene keeps what is in the words of the owner, the rulebook or the hero's own code. The only words
// of anybody else's that remain are the players' names, without which no order could speak of them.
//
// It copies each field by name, so that one added to Scene is left out until somebody has judged it.
func trustedScene(m *memory.Memory, all prompts.Scene) prompts.Scene {
	scene := prompts.Scene{
		Area: all.Area, Money: all.Money, Mission: trustedMission(all.Mission), NewMission: all.NewMission, Orders: all.Orders,
		Stats: all.Stats, Bag: all.Bag, Capacity: all.Capacity, Worn: all.Worn, NextTurn: all.NextTurn, Here: all.Here,
		Recap: all.Recap, Lacking: all.Lacking, ForMission: all.ForMission, Threats: all.Threats, Players: all.Players,
		Buildings: all.Buildings, Stores: all.Stores, Sources: all.Sources, Landmarks: all.Landmarks, Creatures: all.Creatures, Maps: all.Maps,
		Request: all.Request, Talk: all.Talk, Stuck: all.Stuck, Ground: all.Ground, Twilight: all.Twilight, LastLife: all.LastLife,
	}
	scene.Recap.Plan = ""
	for _, mark := range all.Marks {
		if ownerNames(m, mark.What) {
			scene.Marks = append(scene.Marks, mark)
		}
	}
	// A model may queue a goal with any words for its target, and the reason for skipping it repeats them.
	// The rules may have gone to a mark that is now forgotten.
	for _, goal := range all.Outcomes {
		if g := world.ParseGoal(goal.What); goal.By == brain.Policy && g.Verb != world.Go && trustedGoal(m, g) {
			scene.Outcomes = append(scene.Outcomes, goal)
		}
	}
	// A rumour's subject is a name from the rulebook.
	for _, rumour := range all.Rumours {
		rumour.Name = ""
		scene.Rumours = append(scene.Rumours, rumour)
	}
	for _, o := range all.Options {
		o.Name = ""
		scene.Options = append(scene.Options, o)
	}
	return scene
}

// cleanScene is trustedScene without even the players' names, for a server whose moderation has objected to a turn.
func cleanScene(m *memory.Memory, all prompts.Scene) prompts.Scene {
	scene := trustedScene(m, all)
	scene.Players, scene.Talk, scene.Rumours = nil, nil, nil
	scene.Asks, scene.Doing, scene.Finishing = all.Asks, all.Doing, all.Finishing
	return scene
}

// quotesOthers reports whether a scene holds words that cleanScene would take out, and that other players may have chosen.
func quotesOthers(s prompts.Scene) bool {
	return len(s.Heard)+len(s.Players)+len(s.Talk)+len(s.Rumours)+len(s.Notes) > 0 || s.Room != nil
}

// trustedMission has a reason only if there are orders. Without them, it is a model's.
func trustedMission(all memory.Mission) memory.Mission {
	mission := memory.Mission{
		Text: all.Text, Orders: all.Orders, By: all.By, Owner: all.Owner, Status: all.Status, Question: all.Question,
		Round: all.Round, Step: all.Step, Failure: all.Failure,
	}
	if all.Orders != "" {
		mission.Why = all.Why
	}
	return mission
}

func trustedOptions(m *memory.Memory, options []world.Option) []world.Option {
	return slices.DeleteFunc(slices.Clone(options), func(o world.Option) bool { return !trustedGoal(m, o.Goal) })
}

// trustedGoal is false of speech, and of a goal that names a mark, since a model names those.
func trustedGoal(m *memory.Memory, g world.Goal) bool {
	marked := slices.ContainsFunc(m.Marks, func(mark memory.Mark) bool { return mark.Name == g.Target })
	inRulebook := m.Book.IsItem(g.Target) || m.Book.ID(g.Target) != world.Unknown
	return g.Verb != world.Say && g.Verb != world.Ask && g.Verb != world.Try && (!marked || inRulebook || ownerNames(m, g.Target))
}

// ownerNames reports whether the owner's mission or request has a name in it, which makes the words the owner's own.
func ownerNames(m *memory.Memory, name string) bool {
	text := m.Mission.Text
	if m.Request != nil {
		text += " " + m.Request.Text
	}
	return strings.Contains("_"+world.Slug(text, len(text))+"_", "_"+name+"_")
}
