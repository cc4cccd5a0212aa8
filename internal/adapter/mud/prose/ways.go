package prose

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

var abbreviations = map[string]world.Dir{
	"n": world.North, "s": world.South, "e": world.East, "w": world.West, "u": world.Up, "d": world.Down,
	"ne": "northeast", "nw": "northwest", "se": "southeast", "sw": "southwest",
}

// Direction reads a point of the compass, up, down, in or out, in full or in short. It is empty for any other word.
func Direction(word string) world.Dir {
	word = strings.ReplaceAll(strings.ToLower(word), "-", "")
	if d := world.Dir(word); d.Opposite() != "" {
		return d
	}
	return abbreviations[word]
}

var (
	wayWord  = regexp.MustCompile(`([(\[#<{*]?)([\pL]+(?:-\pL+)?)`)
	doorNote = regexp.MustCompile(`(?i)\s*\((?:closed|shut|locked|open|door|gate)[^)]*\)`)
	alias    = regexp.MustCompile(`\s*<[^>]*>|\(#\d+\w*\)`)
	letters  = regexp.MustCompile(`^[NESWUD]{2,6}$`)
)

// ReadWays reads a list of exits. Directions may be parted by spaces, and a closed one put in brackets. Any other list is of phrases.
func ReadWays(list string) (ways []world.Way) {
	list = strings.Trim(doorNote.ReplaceAllString(list, ""), " .")
	add := func(w world.Way) {
		if len(ways) < maxWays && w.Dir != "" && !slices.ContainsFunc(ways, func(old world.Way) bool { return old.Dir == w.Dir }) {
			ways = append(ways, w)
		}
	}
	if bare := strings.Trim(list, "[] "); letters.MatchString(bare) && Direction(bare) == "" {
		list = strings.Join(strings.Split(bare, ""), " ")
	}
	for _, entry := range SplitList(list) {
		words := wayWord.FindAllStringSubmatch(entry, -1)
		directions := 0
		for _, w := range words {
			if Direction(w[2]) != "" {
				directions++
			}
		}
		phrase := strings.ToLower(strings.Trim(alias.ReplaceAllString(entry, ""), " []()!."))
		switch {
		case phrase == "none" || phrase == "no":
		case directions == len(words) || directions > 1 && directions >= len(words)-1:
			for _, w := range words {
				add(world.Way{Dir: Direction(w[2]), Door: w[1] != ""})
			}
		case len(phrase) <= maxWay:
			add(world.Way{Dir: world.Dir(phrase)})
		}
	}
	return ways
}

var (
	hintedPoint = regexp.MustCompile(`(?i)\b((?:north|south)(?:-?(?:east|west))?|east|west)(?:wards?|ern (?:door|gate))?\b`)
	hintedFloor = regexp.MustCompile(`(?i)\b(?:go|goes|leads?|leading|stairs|trapdoor|ladder|climb) (up|down)(?:wards?)?\b`)
)

// hints are the directions that some prose speaks of, and that are not among the ways. A closed door is often left out of those.
func hints(text string, listed []world.Way) (ways []world.Way) {
	diagonal := func(d world.Dir) bool { return slices.Contains(world.Diagonals[:], d) }
	hasDiagonals := len(listed) == 0 || slices.ContainsFunc(listed, func(w world.Way) bool { return diagonal(w.Dir) })
	for _, m := range slices.Concat(hintedPoint.FindAllStringSubmatch(text, -1), hintedFloor.FindAllStringSubmatch(text, -1)) {
		dir := Direction(m[1])
		same := func(w world.Way) bool { return w.Dir == dir }
		if !slices.ContainsFunc(listed, same) && !slices.ContainsFunc(ways, same) && (hasDiagonals || !diagonal(dir)) {
			ways = append(ways, world.Way{Dir: dir, Hinted: true})
		}
	}
	return ways
}
