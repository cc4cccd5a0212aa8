package client

import (
	"maps"
	"slices"

	live "github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/world"
)

// View is a hero at one moment. It is a copy, which the caller may keep or change. Its texts may hold the words of the game and its players.
type View struct {
	// State is "connecting", "reconnecting", "playing", "paused", "taken over", "won", "lost" or "stopped".
	State string
	// Attention says, in a sentence each, what only the owner can put right.
	Attention []string
	// Tick and You are from the latest frame.
	Tick int
	You  world.You
	// Goal is what it is doing, such as "gather:reed", and By is the brain that chose that, or "user". Both are empty if it has none.
	Goal, By string
	Mission  Mission
	// Events are the latest that it remembers, oldest first. From [Hero.Watch], they are only those since the view before.
	// Each has a Kind and a Text, and a speech has a From and a Name.
	// Beside the game's kinds, "mission" tells of its orders, and docs/memory.md lists the hero's others.
	Events []world.Event
}

// Mission is what a hero has been told to do, and how that stands. It is zero if there is none.
type Mission struct {
	// Text is as it was given, and Orders is what that was understood as.
	Text, Orders string
	// Status is "working", "done" or "impossible". Why says what makes it impossible, or what it is waiting for.
	Status, Why string
	// Question is what the hero asks, if the text is unclear. Give it another mission in answer.
	Question string
}

// viewOf has only the events that came after an earlier view, which may be nil.
func viewOf(v, earlier *live.View) View {
	status, you := v.Status(), v.Frame.You
	view := View{State: status.State, Tick: v.Frame.N, You: world.You{
		At: world.Pos(you.At), Area: you.Area, Stats: map[string]world.Stat{}, Bag: world.Bag(maps.Clone(you.Bag)),
		Capacity: you.Capacity, Busy: you.Busy, Score: you.Score, Milestones: slices.Clone(you.Milestones),
	}}
	for name, stat := range you.Stats {
		view.You.Stats[name] = world.Stat(stat)
	}
	for _, concern := range status.Attention {
		view.Attention = append(view.Attention, concern.Text)
	}
	if v.Goal != nil {
		view.Goal, view.By = v.Goal.ID, v.Goal.By
	}
	if v.Memory == nil {
		return view
	}
	m := v.Memory.Mission
	view.Mission = Mission{Text: m.Text, Orders: m.Orders, Status: m.Status, Why: m.Why, Question: m.Question}
	var known []memory.Event
	if earlier != nil && earlier.Memory != nil {
		known = earlier.Memory.Events
	}
	for _, e := range v.Memory.Events {
		if !slices.Contains(known, e) {
			view.Events = append(view.Events, world.Event{Kind: e.Kind, Text: e.Text, From: e.From, Name: e.Name})
		}
	}
	return view
}
