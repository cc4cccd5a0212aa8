package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// mapReach bounds a drawn map to so many cells from its centre.
const mapReach = 250

// printMap draws each area by the rulebook's glyphs, with the hero as @.
func printMap(w io.Writer, s memory.Snapshot) {
	cells, legend := s.Cells(""), map[string]string{}
	for i, c := range cells {
		kind := world.Kind{Name: c.Tile, Tile: s.Book.Tiles[c.Tile]}
		kind.Glyph = c.Glyph // The rulebook may not list it.
		cells[i].Glyph, cells[i].Tile = kind.Typeable()
	}
	for len(cells) > 0 {
		end := slices.IndexFunc(cells, func(c memory.Cell) bool { return c.Area != cells[0].Area })
		if end < 0 {
			end = len(cells)
		}
		printArea(w, cells[:end], s.Last.Place(), legend)
		cells = cells[end:]
	}
	entries := []string{"@ the hero"}
	for _, glyph := range world.Sorted(legend) {
		entries = append(entries, glyph+" "+legend[glyph])
	}
	for line := range slices.Chunk(entries, 6) {
		fmt.Fprintln(w, world.Printable(strings.Join(line, "   ")))
	}
	for _, r := range s.Rumours {
		fmt.Fprintln(w, world.Printable(fmt.Sprintf("rumour: %s near %s, said %s at tick %d", r.Subject, r.Guess(), r.By, r.Tick)))
	}
	for _, l := range s.Links {
		fmt.Fprintln(w, world.Printable(fmt.Sprintf("exit: %s at %s leads to %s at %s", l.From.Area, l.From.At, l.To.Area, l.To.At)))
	}
	tiles := s.TileEffects()
	for _, tile := range world.Sorted(tiles) {
		fmt.Fprintln(w, world.Printable(fmt.Sprintf("ground: any %s %s", tile, tiles[tile])))
	}
	for _, t := range s.Traps {
		fmt.Fprintln(w, world.Printable(fmt.Sprintf("ground: %s at %s %s", t.Tile, strings.TrimSpace(t.Area+" "+t.At.String()), t.Words())))
	}
	for _, m := range s.Marks {
		fmt.Fprintln(w, world.Printable(fmt.Sprintf("mark: %s at %s", m.Name, m.At)))
	}
}

func printArea(w io.Writer, cells []memory.Cell, hero world.Place, legend map[string]string) {
	area, total, centre := cells[0].Area, len(cells), hero.At
	if area != hero.Area {
		centre = world.Pos{X: cells[total/2].X, Y: cells[total/2].Y}
	}
	cells = slices.DeleteFunc(slices.Clone(cells), func(c memory.Cell) bool {
		return max(c.X-centre.X, centre.X-c.X, c.Y-centre.Y, centre.Y-c.Y) > mapReach
	})
	if len(cells) == 0 {
		return
	}
	left, at := slices.MinFunc(cells, func(a, b memory.Cell) int { return a.X - b.X }).X, world.Pos{Y: cells[0].Y}
	title := fmt.Sprintf("%d cells", total)
	if len(cells) < total {
		title += fmt.Sprintf(", of which those within %d of %s are drawn", mapReach, centre)
	}
	fmt.Fprintln(w, world.Printable(strings.TrimPrefix(area+": "+title, ": ")+fmt.Sprintf("; the top left is %d,%d", left, at.Y)))
	var drawn strings.Builder
	for _, c := range cells {
		if c.Y > at.Y {
			drawn.WriteString(strings.Repeat("\n", c.Y-at.Y))
			at = world.Pos{Y: c.Y}
		}
		glyph := c.Glyph
		legend[glyph] = cmp.Or(c.Tile, "unlisted")
		if area == hero.Area && (world.Pos{X: c.X, Y: c.Y}) == hero.At {
			glyph = "@"
		}
		drawn.WriteString(strings.Repeat(" ", c.X-left-at.X) + glyph)
		at.X = c.X - left + 1
	}
	fmt.Fprintln(w, drawn.String())
}
