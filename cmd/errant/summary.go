package main

import (
	"fmt"
	"io"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/world"
)

func printSummary(w io.Writer, s hero.Summary) {
	fmt.Fprintf(w, "\n%s played %d ticks in %s.\n", world.Printable(s.Name), s.Ticks, world.Printable(world.Clip(s.World, 80)))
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
}
