package eval

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

// extent is the size of a made-up game. The usual one is about Tinvale's.
type extent struct{ view, things, rulebook, cells, line int }

// tickCost is the mean time from a line to its act, for a hero that walks about a meadow.
func tickCost(e extent, ticks int) time.Duration {
	side := func(cells int) int { return int(math.Sqrt(float64(cells))) }
	meadow := func(at world.Pos, side int) world.View {
		rows := strings.Split(strings.Repeat(strings.Repeat(".", side)+"\n", side), "\n")[:side]
		return world.View{Origin: at.Sub(world.Pos{X: side / 2, Y: side / 2}), Rows: rows}
	}
	rulebook := world.Rulebook{
		Tiles: map[string]world.Tile{"lawn": {Glyph: ".", Walk: true}}, Items: map[string]world.Item{}, Recipes: map[string]world.Recipe{},
		Creatures: map[string]world.Creature{"hare": {}}, Milestones: []world.Milestone{{ID: "last", Have: world.Bag{"item3": 1}}},
	}
	for i := range e.rulebook {
		item := fmt.Sprint("item", i)
		rulebook.Items[item] = world.Item{Value: float64(i)}
		if i%4 == 0 {
			rulebook.Tiles[item] = world.Tile{Glyph: string(rune(0x100 + i)), Gives: item}
		} else {
			rulebook.Recipes[item] = world.Recipe{Needs: world.Bag{fmt.Sprint("item", i-1): 1}, Gives: world.Bag{item: 1}}
		}
	}
	h, at := hero.New(hero.Config{Name: "Ada"}), world.Pos{}
	h.Step(hero.Arrival{Rulebook: rulebook, Memory: memory.Restore(memory.Snapshot{})})
	h.Step(hero.Tick{Frame: world.Frame{View: meadow(at, side(e.cells))}})
	var spent time.Duration
	for n := 1; n <= ticks; n++ {
		f := world.Frame{N: n, You: world.You{At: at}, View: meadow(at, side(e.view)), Events: []world.Event{{Kind: "wind", Text: strings.Repeat("o", e.line)}}}
		for i := range e.things {
			f.Things = append(f.Things, world.Thing{ID: fmt.Sprint("h", i), Kind: "hare", At: at.Add(world.Pos{X: 2 + i%10, Y: 2 + i/10})})
		}
		line, _ := worldparse.Encode(f)
		began := time.Now()
		msg, _ := worldparse.Decode(line)
		act := h.Step(hero.Tick{Frame: msg.(world.Frame)}).Act
		spent, at = spent+time.Since(began), at.Add(act.Dir.Offset())
	}
	return spent / time.Duration(ticks)
}

// BenchmarkTenfold reports what a tick costs with one part of a game ten times as large, as a multiple of the usual.
func BenchmarkTenfold(b *testing.B) {
	usual := extent{view: 225, things: 10, rulebook: 40, cells: 10_000, line: 1000}
	base := tickCost(usual, b.N)
	b.ReportMetric(float64(base.Microseconds()), "usual-µs")
	for name, part := range map[string]*int{"view": &usual.view, "things": &usual.things, "rulebook": &usual.rulebook, "cells": &usual.cells, "line": &usual.line} {
		*part *= 10
		b.ReportMetric(float64(tickCost(usual, b.N))/float64(base), "×-"+name)
		*part /= 10
	}
}
