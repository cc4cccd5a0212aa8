package prompts

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/world"
)

const (
	// mostNews is the most that is told of a list of what has happened, however much room there is.
	mostNews = 8
	// speechTokens is what each speech adds to the tokens that those of a turn share.
	speechTokens = 30
)

// Scene is all that a turn may tell. It is the data of every section's template.
// Its lists may be of any length: a [Turn] cuts them to what fits.
type Scene struct {
	// Area names the map, in a game with exits.
	Area       string
	Money      int
	Mission    memory.Mission
	NewMission bool
	// Request is what the owner has said that this turn is to answer, or nil. Asks is true if it is only a question.
	// Talk is the conversation before it, oldest first.
	Request *memory.Request
	Asks    bool
	Talk    []memory.Message
	// Orders has only the steps near the present one if there is no room for all. Earlier and Later count the rest.
	Orders         orders.Checklist
	Earlier, Later int

	Stats    map[string]world.Stat
	Bag      world.Bag
	Capacity int
	// BagKinds is how many kinds of item there is room to tell of.
	BagKinds int
	Worn     []string
	// Twilight is "dusk", "night" or empty. LastLife is true if the hero has only one.
	Twilight string
	LastLife bool
	// Doing is the id of the present goal, which is Finishing if the next one is being asked for.
	Doing     string
	Finishing bool
	// NextTurn is about how many ticks the answer must last, if that is long.
	NextTurn int
	// Stuck says what is in the way, while nothing has advanced for long.
	Stuck string
	// Here is nil for a reflex.
	Here *Here
	// Room takes the place of Here in a game of rooms.
	Room *Room

	// These are oldest first.
	Heard     []Speech
	Notes     []string
	Recap     Recap
	Outcomes  []memory.Action
	Shortages []memory.Shortage
	Events    []memory.Event
	Rumours   []world.Spot

	Lacking world.Bag
	// ForMission is false if Lacking is for the milestones.
	ForMission bool

	// These are nearest first, and Players who are out of sight are latest first.
	Threats   []world.Spot
	Players   []Player
	Buildings []Site
	Stores    []Site
	Marks     []Site
	// Sources, Landmarks and Creatures have the nearest of each kind.
	Sources   []Site
	Landmarks []Site
	Creatures []Site
	// Ground has the kinds of tile first, and then single cells.
	Ground []Ground
	// Maps names the other maps that the hero has been to, latest first.
	Maps []string

	Options []Option
}

// Here is where and when the hero is.
type Here struct {
	At world.Pos
	// On is the tile under the hero, and Beside the other kinds in reach.
	On     string
	Beside []string
	// Start is nil if it is not known.
	Start *Site
	// TickSeconds is zero in lockstep.
	TickSeconds float64
}

// Room is the one that the hero is in. Its words are the game's, which players may have written.
type Room struct {
	Title, Text string
	Dark        bool
	Ways        []Way
	// Things are the kinds of creature and the items that are there.
	Things []string
	// Tried are the commands that have been, oldest first.
	Tried []memory.Trick
}

// Way is an exit. To names the room that it leads to, and is empty if that has yet to be explored.
type Way struct{ Dir, To string }

// Site is something at a known cell.
type Site struct {
	// What is a tile, a kind of creature, or the name of a mark or a store.
	What string
	At   world.Pos
	// Area names its map if that is not the hero's. Steps and Way are then empty.
	Area  string
	Steps int
	Way   string
	// Items are what a store held when it was last seen.
	Items world.Bag
	// Gone means that it used to be there, and may be again.
	Gone bool
	// InRoom means that it has no cell. It is in the room that Area names, or else in the hero's.
	InRoom bool
}

// Ground is a kind of tile, or one cell of it, that does something to the hero.
type Ground struct {
	Tile string
	// At is nil of a kind of tile.
	At *world.Pos
	// Does is in words, such as "hurts for 7".
	Does string
}

// Player is another hero. The name is of that player's choosing, so a template quotes it.
type Player struct {
	Name string
	// Site is nil of one who has never been seen. Ago is the ticks since they were, and zero while they are in sight.
	Site *Site
	Ago  int
	// Gave is all that they have given the hero, and Got all that it has given them.
	Gave, Got world.Bag
}

// Speech is something that somebody else said.
type Speech struct {
	Name, Text string
	ToHero     bool
}

// Recap is what a model that starts a new chain would otherwise have remembered.
type Recap struct {
	Reached, Milestones, Deaths int
	Latest                      []string
	Plan                        string
}

// Option is the data of the option template. It has no score.
type Option struct {
	world.Goal
	world.Facts
}

// cut returns the scene with at most n entries in each list. It shares their memory, and changes none.
func (s Scene) cut(n int) Scene {
	news := min(n, mostNews)
	s.BagKinds, s.Heard = 3*n, digest(s.Heard, news)
	s.Outcomes, s.Shortages, s.Events, s.Rumours = last(s.Outcomes, news), last(s.Shortages, news), last(s.Events, news), last(s.Rumours, news)
	s.Talk, s.Ground = last(s.Talk, news), first(s.Ground, news)
	s.Threats, s.Players, s.Maps = first(s.Threats, news), first(s.Players, n), first(s.Maps, n)
	s.Buildings, s.Stores, s.Marks = first(s.Buildings, n), first(s.Stores, n), first(s.Marks, n)
	s.Sources, s.Landmarks, s.Creatures = first(s.Sources, n), first(s.Landmarks, n), first(s.Creatures, n)

	steps := s.Orders.Steps
	present := slices.IndexFunc(steps, func(e orders.Entry) bool { return e.State != orders.StateDone })
	if present < 0 {
		present = len(steps)
	}
	s.Earlier = max(min(present-1, len(steps)-n), 0)
	s.Orders.Steps = first(steps[s.Earlier:], n)
	s.Later = len(steps) - s.Earlier - len(s.Orders.Steps)
	return s
}

func first[T any](s []T, n int) []T { return s[:min(len(s), n)] }

func last[T any](s []T, n int) []T { return s[max(len(s)-n, 0):] }

// digest keeps n speeches, each short enough for all to fit. What was said
// to the hero comes before what it overheard, and each speaker's last before anybody's earlier.
func digest(heard []Speech, n int) (kept []Speech) {
	order, weight, later := make([]int, len(heard)), make([]int, len(heard)), map[string]bool{}
	for i, speech := range slices.Backward(heard) {
		if speech.ToHero {
			weight[i] += 2
		}
		if !later[speech.Name] {
			weight[i]++
		}
		order[i], later[speech.Name] = i, true
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weight[a], weight[b]) })
	order = last(order, n)
	slices.Sort(order)
	for _, i := range order {
		speech := heard[i]
		speech.Text = Shorten(speech.Text, n*speechTokens/len(order))
		kept = append(kept, speech)
	}
	return kept
}
