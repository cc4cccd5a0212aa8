package crossfire

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/adapter/crossfire/atlas"
)

// whoLine matches a player's entry in the stock format, "[fixed]Ada the human <AFK>\n</scorn/taverns/inn>".
// A server may leave the map out.
var whoLine = regexp.MustCompile(`(?s)^\[fixed\](.*?)(?:<([~/][^<>]*)>)?$`)

// rosterEntry is one player. Text is the name and then a title, with nothing to mark where the name ends.
type rosterEntry struct{ text, path string }

func (e rosterEntry) isOf(name string) bool {
	rest, found := strings.CutPrefix(e.text, name)
	return found && name != "" && (rest == "" || rest[0] == ' ' || rest[0] == '\n')
}

// roster is the server's list of the players in the game.
type roster []rosterEntry

func parseRoster(lines []string) roster {
	var r roster
	for _, line := range lines {
		if found := whoLine.FindStringSubmatch(line); found != nil {
			r = append(r, rosterEntry{text: found[1], path: found[2]})
		}
	}
	return r
}

// pathOf is the map that a player is on, or "".
func (r roster) pathOf(name string) string {
	if i := slices.IndexFunc(r, func(e rosterEntry) bool { return e.isOf(name) }); i >= 0 {
		return r[i].path
	}
	return ""
}

// near reports whether a player of this name could be in sight of the hero.
func (r roster) near(hero, name string) bool {
	here := atlas.ChartPath(r.pathOf(hero))
	return slices.ContainsFunc(r, func(e rosterEntry) bool { return e.isOf(name) && atlas.ChartPath(e.path) == here })
}

// onlyCompanion names the one other player on the hero's map, apart from some who are known.
// It is "" if there are more or none, or if a title hides where the name ends.
func (r roster) onlyCompanion(hero string, known []string) string {
	here := r.pathOf(hero)
	others := slices.DeleteFunc(slices.Clone(r), func(e rosterEntry) bool { return e.path != here || e.isOf(hero) || slices.ContainsFunc(known, e.isOf) })
	if here == "" || len(others) != 1 || strings.Count(others[0].text, " the ") != 1 {
		return ""
	}
	name, _, _ := strings.Cut(others[0].text, " the ")
	return name
}
