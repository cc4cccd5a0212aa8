package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/world"
)

const (
	// A search gives usualRows of each memory unless it is told otherwise, and nearestCells of each kind of tile.
	usualRows, mostRows, nearestCells = 6, 50, 3
	mostQuery                         = 200
)

type searchArgs struct {
	Query string `json:"query,omitempty" jsonschema:"a name or a few words, or a simple question such as: what did Ada say? Leave it out for the latest of each memory"`
	Limit int    `json:"limit,omitempty" jsonschema:"the most to give of each memory, up to 50; the default is 6"`
}

var memoryTool = mcp.Tool{
	Name: "memory",
	Description: "Searches what the hero remembers: places, events and speech, its own actions, and what it has been short of. " +
		"It also gives the rulebook's entries for a name, such as an item's recipe.",
	Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},
}

func (s *Server) search(ctx context.Context, args searchArgs) (string, error) {
	query, limit := world.Line(args.Query, mostQuery+1), cmp.Or(args.Limit, usualRows)
	if limit < 1 || limit > mostRows || len([]rune(query)) > mostQuery {
		return "", fmt.Errorf("a query has at most %d characters, and a limit is from 1 to %d", mostQuery, mostRows)
	}
	v, err := s.entered(ctx)
	if err != nil {
		return "", err
	}
	var lines []string
	list := func(title string, found []string) {
		if len(found) > 0 {
			lines = append(lines, title+":\n- "+strings.Join(found[:min(len(found), limit)], "\n- "))
		}
	}
	if query != "" {
		lines = s.answer(ctx, query)
		list("Rulebook", entries(v.Memory.Book, query))
		list("Places", places(v, query))
	}
	_ = s.memories.Flush() // If the disk fails, what is stored is still served.
	q := store.Query{World: v.Summary.World, Search: query, Last: limit}
	events, errEvents := rows(s.memories, store.Events, q, eventLine)
	actions, errActions := rows(s.memories, store.Actions, q, actionLine)
	shortages, errShortages := rows(s.memories, store.Shortages, q, shortageLine)
	if err := errors.Join(errEvents, errActions, errShortages); err != nil {
		return "", err
	}
	list("Events", events)
	list("Actions", actions)
	list("Shortages", shortages)
	if len(lines) == 0 {
		return "The hero remembers nothing of that. Try fewer words, or one of the game's names.", nil
	}
	return untrusted(lines...), nil
}

// answer returns what the hero would tell its owner, if anything. A query that is no question asks where something is.
func (s *Server) answer(ctx context.Context, query string) []string {
	var lines []string
	err := s.hero.Do(ctx, client.Order{Visit: func(h *hero.Hero) {
		for _, question := range [...]string{query, "where is " + query + "?"} {
			if answer, ok := h.Recall(question); ok && lines == nil {
				lines = []string{"The hero says: " + answer}
			}
		}
	}})
	if err != nil {
		return nil // A hero that has stopped cannot be asked, and its memories can still be searched.
	}
	return lines
}

// places has a line for each room or kind of tile that matches.
func places(v *client.View, query string) (lines []string) {
	for _, room := range v.Memory.ListRooms(query, 0) {
		lines = append(lines, fmt.Sprintf("%q, visited %d times", room.Title, room.Visits))
	}
	byTile, you := map[string][]world.Place{}, v.Frame.You
	for _, c := range v.Memory.Cells(query) {
		name := strings.TrimSuffix(c.Tile+", which "+c.Does, ", which ")
		byTile[name] = append(byTile[name], world.Place{Area: c.Area, At: world.Pos{X: c.X, Y: c.Y}})
	}
	far := func(p world.Place) int {
		if p.Area != you.Area {
			return world.MaxCoord
		}
		return v.Memory.Book.Wrap.Dist(you.At, p.At)
	}
	for _, tile := range world.Sorted(byTile) {
		cells := byTile[tile]
		slices.SortStableFunc(cells, func(a, b world.Place) int { return far(a) - far(b) })
		var nearest []string
		for _, p := range cells[:min(len(cells), nearestCells)] {
			nearest = append(nearest, strings.TrimSpace(p.Area+" "+p.At.String()))
		}
		lines = append(lines, world.Line(fmt.Sprintf("%s: %d known, the nearest at %s", tile, len(cells), strings.Join(nearest, "; ")), mostLine))
	}
	return lines
}

func rows[T memory.Row](memories *store.Store, table store.Table[T], q store.Query, word func(T) string) (lines []string, err error) {
	found, _, err := table.Read(memories.Reader, q)
	for _, row := range found {
		lines = append(lines, word(row))
	}
	return lines, err
}

func actionLine(a memory.Action) string {
	line := fmt.Sprintf("tick %d: %s, by %s, %s: %s", a.Tick, a.What, a.By, cmp.Or(a.Outcome, "under way"), a.Why)
	return world.Line(strings.TrimSuffix(line, ": "), mostLine)
}

func shortageLine(s memory.Shortage) string {
	state := "still lacking"
	if s.MadeGood != nil {
		state = "made good"
	}
	return world.Line(fmt.Sprintf("tick %d: %d %s for %s, %s", s.Tick, s.Count, s.Item, s.For, state), mostLine)
}
