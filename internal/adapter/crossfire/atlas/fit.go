package atlas

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/world"
)

const (
	// A view is tried at about mostTries places, which are found by its fewLandmarks rarest looks.
	mostTries, fewLandmarks = 400, 8
	// leastOverlap is how many cells must agree, in a view that has so many.
	leastOverlap = 12
	// mismatchCost is how many agreeing cells make up for one that differs.
	mismatchCost = 6
	// likelySide is the side of the square in which the hero is expected.
	likelySide  = 7
	likelyReach = likelySide / 2
)

// Sighting is a cell of a view, at an offset from the hero.
type Sighting struct {
	Offset world.Pos
	Look   Look
}

// bestFit is the cell from which the chart looks most like a view. Its score is zero if there is none.
//
// A bare floor matches anywhere, so a good part of the view must be accounted for. Around the
// expected place a small overlap will do, and there the nearer of two equal fits wins.
func (c *Chart) bestFit(view []Sighting, expected world.Place) (best world.Pos, top int) {
	enough := max(min(leastOverlap, len(view)), len(view)/4, 1)
	enoughIfExpected := min(leastOverlap, len(view)/2+1)
	expectedHere := expected.Area == c.area
	tries := c.candidates(view)
	if expectedHere {
		for y := -likelyReach; y <= likelyReach; y++ {
			for x := -likelyReach; x <= likelyReach; x++ {
				tries = append(tries, expected.At.Add(world.Pos{X: x, Y: y}))
			}
		}
	}
	for _, at := range tries {
		score := c.score(view, at)
		if off := at.Sub(expected.At).Span(); expectedHere && off <= likelyReach && score >= enoughIfExpected {
			score += enough + likelySide - off
		}
		if score >= enough && score > top {
			best, top = at, score
		}
	}
	return best, top
}

// score weighs the cells of a view that agree with the chart against those that differ, if
// the hero is at a cell. It gives up, with zero, once about a quarter of the view differs.
func (c *Chart) score(view []Sighting, at world.Pos) int {
	agree, differ := 0, 0
	for _, s := range view {
		look, charted := c.cells[at.Add(s.Offset)]
		switch {
		case !charted:
		case look == s.Look:
			agree++
		case differ >= len(view)/4+2:
			return 0
		default:
			differ++
		}
	}
	return agree - mismatchCost*differ
}

// candidates are the cells at which the hero would see the view's rarest looks where the chart has them.
func (c *Chart) candidates(view []Sighting) []world.Pos {
	places := map[Look][]world.Pos{}
	for _, s := range view {
		places[s.Look] = nil
	}
	for at, look := range c.cells {
		if found, inView := places[look]; inView {
			places[look] = append(found, at)
		}
	}
	landmarks := slices.DeleteFunc(slices.Clone(view), func(s Sighting) bool { return len(places[s.Look]) == 0 })
	slices.SortStableFunc(landmarks, func(p, q Sighting) int { return len(places[p.Look]) - len(places[q.Look]) })
	var cells []world.Pos
	for _, mark := range landmarks[:min(len(landmarks), fewLandmarks)] {
		for _, at := range places[mark.Look] {
			cells = append(cells, at.Sub(mark.Offset))
		}
		if len(cells) > mostTries {
			break
		}
	}
	// Sorting keeps map order out of the choice.
	slices.SortFunc(cells, func(p, q world.Pos) int { return cmp.Or(p.Y-q.Y, p.X-q.X) })
	cells = slices.Compact(cells)
	return cells[:min(len(cells), 2*mostTries)]
}
