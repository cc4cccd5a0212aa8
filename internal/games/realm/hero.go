package realm

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/errant/errant/internal/world"
)

// Hero is one player's character.
type Hero struct {
	ID         string                   `json:"id"`
	Name       string                   `json:"name"`
	At         world.Pos                `json:"at"`
	Facing     world.Dir                `json:"facing,omitempty"`
	Stats      world.Bag                `json:"stats"`
	Bag        world.Bag                `json:"bag"`
	Worn       []string                 `json:"worn,omitempty"`
	Busy       int                      `json:"busy"`
	Age        int                      `json:"age"` // ticks spent in the world
	Score      int                      `json:"score"`
	Milestones []string                 `json:"milestones"`
	Offers     map[string][]world.Offer `json:"offers,omitempty"`
	Buildings  []Building               `json:"buildings,omitempty"`
	Asleep     bool                     `json:"asleep,omitempty"`
	// Dead is true once a mortal hero's game is over.
	Dead bool `json:"dead,omitempty"`

	here   bool
	events []world.Event
	result *world.Result
}

// Building is something that a hero built, and the tile that it covers.
type Building struct {
	At     world.Pos `json:"at"`
	Covers string    `json:"covers"`
}

// milestoneScore is what reaching a milestone adds to the score.
const milestoneScore = 100

// Join brings a hero into the world: a new one, or one who had left. One who has died for good begins again.
func (r *Realm) Join(name string) {
	h := r.byName[name]
	if h != nil && h.Dead {
		r.Leave(name)
		r.state.Heroes = slices.DeleteFunc(r.state.Heroes, func(other *Hero) bool { return other == h })
	}
	if h == nil || h.Dead {
		h = &Hero{ID: r.serial("h"), Name: name, At: r.state.Start, Stats: r.laws.Body.Stats.Clone(), Bag: world.Bag{}}
		r.byName[name], r.state.Heroes = h, append(r.state.Heroes, h)
	}
	h.events, h.result = nil, nil
	if !h.here {
		h.here, h.At = true, r.freeNear(h.At)
		r.occupy(h.At, true)
	}
}

// Leave takes a hero out of the world, where it neither starves nor blocks.
func (r *Realm) Leave(name string) {
	if h := r.byName[name]; h != nil && h.here {
		h.here = false
		r.occupy(h.At, false)
	}
}

// hero finds one by its id, present or not, or returns nil.
func (r *Realm) hero(id string) *Hero {
	if i := slices.IndexFunc(r.state.Heroes, func(h *Hero) bool { return h.ID == id }); i >= 0 {
		return r.state.Heroes[i]
	}
	return nil
}

func (r *Realm) serial(prefix string) string {
	r.state.Serial++
	return prefix + strconv.Itoa(r.state.Serial)
}

func (h *Hero) thing() world.Thing {
	return world.Thing{ID: h.ID, Kind: world.KindHero, Name: h.Name, At: h.At, HP: h.Stats[world.HP], Facing: h.Facing}
}

func (h *Hero) tell(e world.Event) { h.events = append(h.events, e) }

// statName is what the rulebook and the frames call a stat.
func (r *Realm) statName(stat string) string {
	if stat == world.HP {
		return cmp.Or(r.laws.Body.Life, stat)
	}
	return stat
}

func (h *Hero) hurt(from string, amount int, text string) {
	h.Stats[world.HP], h.Asleep = h.Stats[world.HP]-amount, false
	h.tell(world.Event{Kind: world.EventHurt, From: from, Amount: amount, Text: text})
}

// bury takes out of the world those whose game ended on the last tick.
func (r *Realm) bury() {
	for _, h := range r.state.Heroes {
		if h.Dead {
			r.Leave(h.Name)
		}
	}
}

// facing is south until the hero has moved.
func (h *Hero) facing() world.Dir { return cmp.Or(h.Facing, world.South) }

// earshot is how far speech carries, in steps.
const earshot = 8

func (r *Realm) speak(speaker world.Thing, text string) {
	for _, h := range r.state.Heroes {
		if h.here && h.ID != speaker.ID && r.dist(h.At, speaker.At) <= earshot {
			h.tell(world.Event{Kind: world.EventSpeech, From: speaker.ID, Name: cmp.Or(speaker.Name, speaker.Kind), Text: text})
		}
	}
}
