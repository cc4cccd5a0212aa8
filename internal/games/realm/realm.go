// Package realm is an RPG engine that takes a whole game as data: a rulebook,
// the facts that the rulebook keeps from players, and a map.
//
// Tinvale is one such game. Tests draw others, to try the hero on names,
// recipes and needs that it has never met. The state and the acts decide
// everything: a Realm reads no clock and ranges over no map unsorted.
package realm

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/errant/errant/internal/world"
)

// Laws is the unchanging part of a game.
type Laws struct {
	Rulebook world.Rulebook `json:"rules"`
	Body     Body           `json:"hero"`
	// Opaque tiles block sight. Nothing is built on a Reserved one.
	Opaque   []string          `json:"opaque"`
	Reserved []string          `json:"reserved"`
	Growth   map[string]Growth `json:"growth"`
	Habits   map[string]Habit  `json:"habits"`
	// Ground is what walkable tiles do to a hero, by name.
	Ground map[string]Ground `json:"ground,omitempty"`
	// Day is the zero Day in a game without nights.
	Day Day `json:"day,omitzero"`
	// Chat, if set, answers a hero who talks to a creature.
	Chat Chat `json:"-"`
}

// Body is what every hero is born with.
type Body struct {
	Stats world.Bag `json:"stats"`
	// Life is the name that heroes are told for the stat hp, if it has another.
	Life string `json:"life,omitempty"`
	// Drain is the ticks that each need takes to fall by one.
	Drain world.Bag `json:"drain"`
	// A hit point returns every Heal ticks, or is lost every Starve ticks
	// while a need is at zero.
	Heal     int `json:"heal"`
	Starve   int `json:"starve"`
	Capacity int `json:"capacity"`
	Sight    int `json:"sight"`
	// Buildings is how many of one hero's buildings stand at once. The oldest
	// falls down, so that a long game cannot fill the map.
	Buildings int `json:"buildings"`
	// Mortal means that a hero's first death ends its game.
	Mortal bool `json:"mortal,omitempty"`
}

// Growth says how a tile runs out. A tile with none never does.
type Growth struct {
	Yield   int    `json:"yield"`
	Becomes string `json:"becomes"`
	Returns int    `json:"returns"` // ticks; zero is never
}

// Habit says how a kind of creature behaves. With none it stands still.
type Habit struct {
	Roam   int `json:"roam"`   // how far from home it wanders
	Notice int `json:"notice"` // how near a hero must come to be chased
	Leash  int `json:"leash"`  // how far from home it chases
	// Pause is the ticks in which it loses one step of a chase; zero is none.
	Pause int `json:"pause"`
	// Frail is true of one that can be struck though it is neither hostile nor prey.
	Frail bool `json:"frail,omitempty"`
	// Shoots is the missile of one that has a range.
	Shoots string `json:"shoots,omitempty"`
}

// Chat returns what a creature says to a hero who said heard, and its offers.
type Chat func(r *Realm, speaker *Being, hero *Hero, heard string) (string, []world.Offer)

// State is the part of a game that changes, and that a save holds.
type State struct {
	Tick   int       `json:"tick"`
	Dice   Dice      `json:"dice"`
	Origin world.Pos `json:"origin"`
	Rows   []string  `json:"rows"`
	Start  world.Pos `json:"start"`
	// Haven is the distance from Start within which nothing hostile walks.
	Haven  int      `json:"haven"`
	Spawns []Spawn  `json:"spawns"`
	Beings []*Being `json:"beings"`
	Heroes []*Hero  `json:"heroes"`
	Worked []Worked `json:"worked"`
	Serial int      `json:"serial"`
	// Areas is empty in a game of one map.
	Areas   []Area   `json:"areas,omitempty"`
	Portals []Portal `json:"portals,omitempty"`
	Traps   []Trap   `json:"traps,omitempty"`
	// Changes are those that have yet to come.
	Changes []Change `json:"changes,omitempty"`

	// Variant names the laws that it is played by, where a game has more than one set.
	Variant string `json:"variant,omitempty"`
	// Missiles are in flight, and Crops are ripening.
	Missiles []world.Thing `json:"missiles,omitempty"`
	Crops    []Crop        `json:"crops,omitempty"`
}

// Realm is a running game. It is not safe for concurrent use.
type Realm struct {
	laws  Laws
	state State
	terrain
	byName map[string]*Hero
	rays   []ray
}

// New starts or resumes a game.
func New(laws Laws, state State) (*Realm, error) {
	r := &Realm{laws: laws, state: state, terrain: terrain{book: world.NewBook(laws.Rulebook, nil)}, byName: map[string]*Hero{}}
	if err := r.lay(); err != nil {
		return nil, err
	}
	r.rays = castRays(laws.Body.Sight)
	for _, b := range r.state.Beings {
		if b == nil || !r.inside(b.At) || b.Spawn > len(state.Spawns) {
			return nil, errors.New("a thing in it is not on the map")
		}
		if !b.Lying() {
			r.occupy(b.At, true)
		}
	}
	for _, h := range r.state.Heroes {
		if h == nil || !r.inside(h.At) || h.Stats == nil {
			return nil, errors.New("a hero in it is not on the map")
		}
		h.Bag, r.byName[h.Name] = h.Bag.Clone(), h
	}
	for _, p := range r.state.Portals {
		if !r.inside(p.From) || !r.inside(p.To) {
			return nil, errors.New("a portal in it is not on the map")
		}
	}
	if slices.ContainsFunc(r.state.Crops, func(c Crop) bool { return !r.inside(c.At) }) {
		return nil, errors.New("a crop in it is not on the map")
	}
	r.openChests()
	r.respawn()
	return r, nil
}

// Rulebook is the rulebook that heroes are sent.
func (r *Realm) Rulebook() world.Rulebook { return r.laws.Rulebook }

// State returns the game as it stands. It shares memory with the Realm, so it
// is valid only until the next call that changes the game.
func (r *Realm) State() State {
	r.state.Rows = r.draw()
	return r.state
}

// Save returns the State as JSON. The map is in it, so a save does not depend
// on the generator that drew it.
func (r *Realm) Save() ([]byte, error) { return json.Marshal(r.State()) }

// Dice is the game's one source of chance.
func (r *Realm) Dice() *Dice { return &r.state.Dice }

// Tick plays one tick. A hero with no entry in acts waits.
func (r *Realm) Tick(acts map[string]world.Act) {
	r.state.Tick++
	r.bury()
	heroes := r.present()
	for _, h := range heroes {
		h.events, h.result = nil, nil
	}
	// The first turn goes round, so that no hero always wins a race for a vein.
	for i := range heroes {
		h := heroes[(i+r.state.Tick)%len(heroes)]
		act, acted := acts[h.Name]
		wasBusy := h.Busy > 0
		h.Busy = max(h.Busy-1, 0)
		if acted {
			r.turn(h).perform(act, wasBusy)
		}
	}
	r.flyMissiles(heroes)
	r.moveCreatures(heroes)
	r.stirNight(heroes)
	r.ripen(heroes)
	for _, h := range heroes {
		r.avatar(h).scald(true)
		r.avatar(h).live()
		r.avatar(h).judge()
	}
	r.regrow()
	r.change()
	r.decay()
	r.respawn()
}

func (r *Realm) present() []*Hero {
	return slices.DeleteFunc(slices.Clone(r.state.Heroes), func(h *Hero) bool { return !h.here })
}

// Dice is a SplitMix64 generator. Its whole state is its value, which a save
// holds, and its sequence does not depend on the Go release.
type Dice uint64

// Roll returns a number from 0 to n-1.
func (d *Dice) Roll(n int) int {
	*d += 0x9e3779b97f4a7c15
	z := uint64(*d)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return int((z ^ z>>31) % uint64(n))
}

// Between returns a number from low to high, both included.
func (d *Dice) Between(low, high int) int { return low + d.Roll(high-low+1) }

// Pick returns one of from, which must not be empty.
func Pick[T any](d *Dice, from []T) T { return from[d.Roll(len(from))] }
