// Package skill is what the hero can be asked to do.
//
// Each verb is one file, which registers one [Skill]. The order parser, the options, the schema of a model's
// answer and the help are all derived from that table. [Goals] plans a goal through its skill, and a [Runner]
// carries the plan out, one [Task] at a time.
//
// A skill knows the map only through its [Navigator], so that it does not depend on what shape the map has.
package skill

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

// MaxCount is the most that one goal may ask for, unless its skill says otherwise.
const MaxCount = 999

// Skill is all that is known of one verb. It has Plan if it is a goal, React if it is a reflex, or both.
type Skill struct {
	Verb   world.Verb
	Target Target
	// Link, if set, is the word before a second name of the kind Second, as in "give:ITEM to PLAYER".
	Link   string
	Second Target
	// Help tells people what it does, after the verb and its target.
	Help string
	// Tip, if set, is a sentence for a language model's standing instructions. Most verbs need none, since each option is described.
	Tip    string
	Traits Traits
	// Applies reports whether a game has any use for it. Nil means that all do.
	Applies func(world.Traits) bool

	// Plan returns the tree of work that achieves a goal. With no tree and no error, nothing known can.
	Plan func(*Env, *plan.Builder, Goal) (*plan.Node, error)
	// Workers carry out the kinds of node that this verb brings. Any plan may use them.
	Workers map[plan.Work]Worker
	// React returns the one act that it is, as a reflex.
	React func(env *Env, target string) world.Act

	// Holds, if set, reports whether a goal for a target is done by having enough of it in the bag.
	Holds func(env *Env, target string) bool
	// Reached, if set, reports whether a goal has been achieved for good.
	Reached func(env *Env, target string) bool
	// Judge, if set, is called as a goal starts. What it returns is called on each tick with the times that the plan's last
	// node has been done, and gives ErrDone, nil or why the goal has failed. Without it, that many times must reach the count.
	Judge func(*Env, Goal) func(rounds int) error

	// Counts, if set, reports whether an act goes toward the count of an order. Witness is for what is not one act, and
	// returns how many this frame shows. Such an order is judged by these alone, so that its progress can be stored.
	Counts  func(env *Env, g world.Goal, act world.Act) bool
	Witness func(env *Env, g world.Goal) int
	// TicksPerCount is set if the count is of time. Such a goal has no deadline.
	TicksPerCount int
	// MaxCount, if set, replaces the package's.
	MaxCount int
	// MostAsked, if set, is the largest count that one answer of a model may give. It is otherwise 1.
	// It keeps one answer from tying the hero up for hours.
	MostAsked func(book *world.Book, target string) int
	// QueuedAs is the verb under which a model may queue such a goal: one that works out its own steps when its turn comes.
	QueuedAs world.Verb
}

// Target is the kind of name that follows a verb, as the help shows it. One in lower case is that very word.
type Target string

// The kinds of target.
const (
	NoTarget  Target = ""
	Item      Target = "ITEM"
	Recipe    Target = "RECIPE"
	Tile      Target = "TILE"
	Creature  Target = "CREATURE"
	Milestone Target = "MILESTONE"
	Direction Target = "DIRECTION"
	Place     Target = "PLACE" // It may be "x,y".
	Thing     Target = "THING" // an id, which may have capitals, or a kind
	Offer     Target = "OFFER"
	Fixture   Target = "FIXTURE"
	Building  Target = "BUILDING"
	Player    Target = "PLAYER"
	Somebody  Target = "SOMEBODY" // a player, or a creature by its kind or its name
	Words     Target = "TEXT"
)

// Traits are the ways in which a verb differs from the plain kind.
type Traits uint

// The traits.
const (
	// AtHand: it is possible only when its work can begin at once, with what the bag holds.
	AtHand Traits = 1 << iota
	// StopsShort: it stops repeating when the bag has run out of what it takes.
	StopsShort
	// OneTarget: there is no other target to try, so the goal fails when its last step does.
	OneTarget
	// Once: it is done the first time, whatever the count.
	Once
	// Endless: its count is of ticks on the clock. With none, it lasts until the hero is given something else to do.
	Endless
	// CrossesMaps: it goes on when the hero turns up on another map. EndsOnCrossing: it is then done.
	// One that is Local goes on unless it is part of a raid. Any other fails.
	CrossesMaps
	EndsOnCrossing
	// Staple: it can be chosen again and again, and is the last to be cut from a list of options.
	Staple
	// Routine: doing it often with nothing to show for it is no cycle.
	Routine
	// Local: it is business on one map, which a hero can grow weary of. Incidental: it is no reason to come back to that map.
	Local
	Incidental
	// OnRequest: no policy proposes it. It is offered to a model that has a mission in words.
	OnRequest
	// Speaks: what a model wants to say is said as the work is done, to the one that it is done to.
	Speaks
	// Vague: an order may leave out the last of its names.
	Vague
	// Spends: it takes its count of its item out of the bag. Moves: an order's count may be "all".
	Spends
	Moves
	// Particular: it is refused as an order in a game that it does not apply to. Any other may yet turn out to.
	Particular
	// Cumulative: its count is how far to get from where the order began, which is asked for one further at a time.
	Cumulative
)

// Has reports whether the skill has any of some traits.
func (s *Skill) Has(traits Traits) bool { return s.Traits&traits != 0 }

// Counted reports whether an order for a goal is judged by Counts or Witness.
func Counted(g world.Goal) bool {
	s := Of(g.Verb)
	return (s.Counts != nil || s.Witness != nil) && g.ID() != SellLoot.ID()
}

// Usage is the form of its id, such as "get:ITEM".
func (s *Skill) Usage() string { return world.Goal{Verb: s.Verb, Target: string(s.Target)}.ID() }

// Limit is the largest count that a goal may have.
func (s *Skill) Limit() int { return cmp.Or(s.MaxCount, MaxCount) }

// LimitAsked is the largest count that a model may give for a target.
func (s *Skill) LimitAsked(book *world.Book, target string) int {
	if s.MostAsked == nil {
		return 1
	}
	return s.MostAsked(book, target)
}

// onTarget is a Counts for some kinds of act on the goal's item or recipe.
func onTarget(kinds ...world.Do) func(*Env, world.Goal, world.Act) bool {
	return func(_ *Env, g world.Goal, act world.Act) bool {
		return slices.Contains(kinds, act.Do) && act.Item+act.Recipe == g.Target
	}
}

func upTo(n int) func(*world.Book, string) int { return func(*world.Book, string) int { return n } }

func withExits(t world.Traits) bool { return t.Exits }
func withRooms(t world.Traits) bool { return t.Rooms }
func withShops(t world.Traits) bool { return t.Shops }
