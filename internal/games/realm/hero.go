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

func (r *Realm) you(h *Hero) world.You {
	stats := make(map[string]world.Stat, len(h.Stats))
	for name, most := range r.laws.Body.Stats {
		stats[r.statName(name)] = world.Stat{Now: h.Stats[name], Most: most}
	}
	place := r.Place(h.At)
	you := world.You{
		At: place.At, Area: place.Area, Stats: stats, Bag: h.Bag.Clone(), Capacity: r.laws.Body.Capacity,
		Busy: h.Busy, Score: h.Score, Milestones: append([]string{}, h.Milestones...),
		Worn: append([]string(nil), h.Worn...), Blow: r.wielded(h), Asleep: h.Asleep,
	}
	if r.book.Facing {
		you.Facing = h.facing()
	}
	if r.laws.Body.Mortal && !h.Dead {
		you.Lives = 1
	}
	return you
}

func (h *Hero) tell(e world.Event) { h.events = append(h.events, e) }

func (r *Realm) room(h *Hero) int {
	return world.You{Bag: h.Bag, Capacity: r.laws.Body.Capacity}.Room()
}

func (r *Realm) restore(h *Hero, points world.Bag) {
	for stat, most := range r.laws.Body.Stats {
		h.Stats[stat] = min(h.Stats[stat]+points[r.statName(stat)], most)
	}
}

// statName is what the rulebook and the frames call a stat.
func (r *Realm) statName(stat string) string {
	if stat == world.HP {
		return cmp.Or(r.laws.Body.Life, stat)
	}
	return stat
}

// live is one tick of hunger and healing, and death if it is due.
func (r *Realm) live(h *Hero) {
	body := r.laws.Body
	h.Age++
	every := func(ticks int) bool { return ticks > 0 && h.Age%ticks == 0 }
	r.slumber(h)
	starving := ""
	for _, need := range body.Drain.Names() {
		if h.Asleep && need == r.book.Sleep.Restores {
			continue
		}
		if every(body.Drain[need]) {
			h.Stats[need] = max(h.Stats[need]-1, 0)
		}
		if h.Stats[need] == 0 {
			starving = need
		}
	}
	switch {
	case starving != "" && every(body.Starve):
		h.hurt("", 1, "You are weak for want of "+starving+".")
	case starving == "" && h.Stats[world.HP] > 0 && every(body.Heal):
		r.restore(h, world.Bag{r.statName(world.HP): 1})
	}
	if h.Stats[world.HP] <= 0 {
		r.die(h)
	}
}

func (h *Hero) hurt(from string, amount int, text string) {
	h.Stats[world.HP], h.Asleep = h.Stats[world.HP]-amount, false
	h.tell(world.Event{Kind: world.EventHurt, From: from, Amount: amount, Text: text})
}

func (r *Realm) die(h *Hero) {
	r.leaveLoot(world.KindCorpse, h.Name, h.At, h.Bag, heroCorpseLife)
	if r.laws.Body.Mortal {
		h.Dead, h.Stats[world.HP] = true, 0
		h.tell(world.Event{Kind: world.EventDied, Text: "You die."})
		h.tell(world.Event{Kind: world.EventOver, Text: "You had only the one life."})
		return
	}
	r.occupy(h.At, false)
	h.At, h.Bag, h.Stats, h.Busy = r.freeNear(r.state.Start), world.Bag{}, r.laws.Body.Stats.Clone(), 0
	h.unequipLost()
	r.occupy(h.At, true)
	h.tell(world.Event{Kind: world.EventDied, Text: "You die, and wake where you began. Your bag lies where you fell."})
}

// bury takes out of the world those whose game ended on the last tick.
func (r *Realm) bury() {
	for _, h := range r.state.Heroes {
		if h.Dead {
			r.Leave(h.Name)
		}
	}
}

// faces reports whether a hero is turned to a cell, in a game where it must be.
func (r *Realm) faces(h *Hero, at world.Pos) bool {
	return !r.book.Facing || r.book.Wrap.Neighbour(h.At, h.facing()) == at
}

// facing is south until the hero has moved.
func (h *Hero) facing() world.Dir { return cmp.Or(h.Facing, world.South) }

// keepLimits takes away what a bag has beyond the limit for each item.
func (r *Realm) keepLimits(h *Hero) {
	for item, n := range h.Bag {
		if limit := r.book.Items[item].Limit; limit > 0 && n > limit {
			h.Bag[item] = limit
		}
	}
}

// judge awards the milestones that depend on how things stand.
func (r *Realm) judge(h *Hero) {
	r.award(h, func(m *world.Milestone) bool {
		if m.Clear != "" {
			return !slices.Contains(r.tiles, r.book.ID(m.Clear))
		}
		return len(m.Have) > 0 && h.Bag.Lacks(m.Have) == nil
	})
}

func (r *Realm) award(h *Hero, reached func(*world.Milestone) bool) {
	for i := range r.book.Milestones {
		if m := &r.book.Milestones[i]; !slices.Contains(h.Milestones, m.ID) && reached(m) {
			h.Milestones, h.Score = append(h.Milestones, m.ID), h.Score+milestoneScore
			h.tell(world.Event{Kind: world.EventMilestone, ID: m.ID, Text: cmp.Or(m.Text, m.ID)})
		}
	}
}

// earshot is how far speech carries, in steps.
const earshot = 8

func (r *Realm) speak(speaker world.Thing, text string) {
	for _, h := range r.state.Heroes {
		if h.here && h.ID != speaker.ID && r.dist(h.At, speaker.At) <= earshot {
			h.tell(world.Event{Kind: world.EventSpeech, From: speaker.ID, Name: cmp.Or(speaker.Name, speaker.Kind), Text: text})
		}
	}
}
