package nav_test

import (
	"testing"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/world"
)

func TestAFlightHasTheRoomThatTheHeroWouldReachFirst(t *testing.T) {
	// Lead is the farthest from a foe that the run gets, and four for each step of the gap.
	for picture, want := range map[string][]nav.Flight{
		"...@..l":      {{Dir: world.East, Room: 1, Gap: 2, Lead: 2 + 8}, {Dir: world.West, Room: 3, Gap: 4, Lead: 6 + 16}},
		"l......@l":    {{Dir: world.West, Room: 3, Gap: 2, Lead: 4 + 8}},
		"@..........l": {{Dir: world.East, Room: 5, Gap: 6, Lead: 10 + 24}},
		"l@l":          nil,
	} {
		expect(t, picture, draw(t, picture).Grid.Flights(), want)
	}
}
