package prompts

import (
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/orders"
)

// briefPrefix begins the name of each template that only a small model reads.
const briefPrefix = "brief-"

// briefTurn is the most tokens in the turn of a brief question.
const briefTurn = 400

// BriefOrders asks a small model to turn a wish into orders, each of which matches a pattern.
// All but the last few examples is the same for every wish in every game, so that a server reads it only once.
// Each try has other examples, since the same question would get the same answer.
func (s *Set) BriefOrders(guide orders.Guide, try int) brain.Question {
	return brain.Question{
		System: s.render(briefPrefix+"orders", nil), Examples: s.examples().examplesFor(guide.Text, try), Text: guide.Text, Opening: guide.Text,
		Only: []brain.Field{brain.FieldOrders}, Pattern: guide.Pattern,
	}
}

// Brief asks a small model for some fields of an answer to a scene. The first is its job: an action, something to say, or a reply.
func (s *Set) Brief(hero string, scene Scene, only ...brain.Field) brain.Question {
	job := string(only[0])
	if only[0] == brain.FieldAction {
		job = "goal"
	}
	_, turn := s.Turn(scene).Fit(briefTurn)
	return brain.Question{System: s.render(briefPrefix+job, rulebook{Name: hero}), Text: turn, Opening: turn, Only: only}
}

// Login asks a language model of any size what to answer to a game's question before the hero is in it.
func (s *Set) Login(hero, question string) brain.Question {
	const mostText = 2000
	text := []rune(question)
	turn := "The game says:\n" + strconv.QuoteToGraphic(string(text[max(len(text)-mostText, 0):]))
	return brain.Question{
		Purpose: brain.ForUser, Fresh: true, Commands: true, Only: []brain.Field{brain.FieldCommand},
		System: s.render("login", rulebook{Name: hero}), Text: turn, Opening: turn,
	}
}

// ShapesFullPrompt reports whether the user has changed a template that is not only for small models. S may be nil.
func (s *Set) ShapesFullPrompt() bool {
	return s != nil && slices.ContainsFunc(Names(), func(name string) bool {
		return s.own[name] != nil && !strings.HasPrefix(name, briefPrefix) && s.own[name].Root.String() != s.builtIn[name].Root.String()
	})
}

// Trial is a question with a plain answer, for finding out whether a brain of any kind works.
func Trial() brain.Question {
	const state, eat, walk = "You are starving, and you carry a fig.", "eat:fig", "explore:west"
	const turn = state + "\nOptions:\n" + eat + "\n" + walk
	return brain.Question{
		Purpose: brain.ForGoal, Fresh: true, Options: []string{eat, walk}, Text: turn, Opening: turn,
		System: "You guide a hero in a game. Answer with one JSON object, whose action is one id from the options. Keep the other fields short.",
		ChoicePrompt: brain.ChoicePrompt{State: []string{state}, Rotations: 1, Choice: brain.Item{
			ID: "choice", Type: brain.TypeChoice, Instructions: "Which goal next?",
			Criteria: []brain.Criterion{{Label: eat, Text: "eat the fig"}, {Label: walk, Text: "walk west"}},
		}},
	}
}
