package client

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/world"
)

// Summary is the figures of one run. Its String and its JSON have further ones.
type Summary struct {
	Ticks, Deaths, Score int
	// Won is true if the game has ended in a win.
	Won bool
	// Milestones has the tick at which each was reached, in this run or an earlier.
	Milestones map[string]int
	// Decisions counts them by the brain that made them, which is "rules" for the built-in ones.
	Decisions map[string]int

	all hero.Summary
}

func summaryOf(s hero.Summary) Summary {
	return Summary{Ticks: s.Ticks, Deaths: s.Deaths, Score: s.Score, Won: s.Won, Milestones: maps.Clone(s.Milestones), Decisions: maps.Clone(s.Decisions), all: s}
}

// MarshalJSON writes what "errant play --json" prints.
func (s Summary) MarshalJSON() ([]byte, error) { return json.Marshal(s.whole()) }

// String is a few lines for people, which are safe to print on a terminal.
func (s Summary) String() string { return describe(s.whole()) }

// whole has the fields as they are now, since the caller may have set them.
func (s Summary) whole() hero.Summary {
	all := s.all
	all.Ticks, all.Deaths, all.Score, all.Won, all.Milestones, all.Decisions = s.Ticks, s.Deaths, s.Score, s.Won, s.Milestones, s.Decisions
	return all
}

func describe(s hero.Summary) string {
	w := new(strings.Builder)
	fmt.Fprintf(w, "%s played %d ticks in %s.\n", world.Printable(s.Name), s.Ticks, world.Printable(world.Clip(s.World, 80)))
	line := func(label, format string, args ...any) {
		fmt.Fprintf(w, "  %-11s "+format+"\n", append([]any{label}, args...)...)
	}
	if s.Rooms > 0 {
		line("rooms", "%d, with %d experience", s.Rooms, s.Score)
	} else {
		line("milestones", "%d, with a score of %d", len(s.Milestones), s.Score)
	}
	line("trouble", "deaths %d, loops broken %d, idle ticks %d", s.Deaths, s.LoopRescues, s.IdleTicks)
	line("decisions", "%s", eval.Shares(s.Decisions))
	line("ticks by", "%s", eval.Shares(s.TicksBy))
	if s.StandIns > 0 {
		line("stand-ins", "the rules stood in for another brain in %d decisions", s.StandIns)
	}
	if s.LateAnswers > 0 {
		line("late", "%d answers came after their tick, and were dropped", s.LateAnswers)
	}
	if s.Cuts > 0 {
		line("cuts", "%d questions were cut to fit the model", s.Cuts)
	}
	if s.ModelCalls > 0 {
		line("model", "calls %d, tokens in %d, tokens out %d", s.ModelCalls, s.TokensIn, s.TokensOut)
	}
	if s.Cost > 0 {
		line("cost", "$%.4f at paid prices", s.Cost)
	}
	if s.Mission != "" {
		line("mission", "%s", s.Mission)
	}
	if s.Orders != "" {
		line("orders", "%s", world.Printable(s.Orders))
	}
	return strings.TrimSuffix(w.String(), "\n")
}
