package memory

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/world"
)

// Ventures files what has come of the ways, commands and fights that the hero has tried in a game of rooms.
type Ventures struct{ m *Memory }

// Ventures returns that part of the memory.
func (m *Memory) Ventures() Ventures { return Ventures{m} }

// RefusedWay files that the hero could not leave a room by a way.
func (v Ventures) RefusedWay(id string, dir world.Dir) {
	v.m.Rooms.change(id, func(r *Room) {
		r.changeWay(dir, func(w *Way) { w.Refusals, w.RefusedAt, w.Back = w.Refusals+1, v.m.Now, "" })
	})
}

// Frightened files that the hero has had to flee from a room, or has died in it.
func (v Ventures) Frightened(id string) { v.m.Rooms.change(id, func(r *Room) { r.Frights++ }) }

// Tried files what came of a command in a room. Before is that room as it was when the command was sent.
func (v Ventures) Tried(before *Room, command string, result world.Result) {
	const mostAnswer = 200
	v.m.Rooms.change(before.ID, func(r *Room) {
		trick := Trick{Command: world.Line(command, world.MaxCommand), Worked: result.OK, Answer: world.Line(result.Text, mostAnswer)}
		for _, w := range r.Ways {
			if old := before.Way(w.Dir); result.OK && !w.Unlisted && (old.Dir == "" || old.Unlisted) {
				trick.Opens = w.Dir
			}
		}
		others := slices.Clone(r.Tricks)
		if i := slices.IndexFunc(others, func(t Trick) bool { return strings.EqualFold(t.Command, trick.Command) }); i >= 0 {
			trick.Opens, trick.Worked = cmp.Or(trick.Opens, others[i].Opens), trick.Worked || others[i].Opens != ""
			others = slices.Delete(others, i, i+1)
		}
		r.Tricks = keepOpen(others, trick, maxTricks, func(t Trick) bool { return t.Opens == "" })
	})
}

// Toll is what the fights with one sort of creature have cost and brought.
type Toll struct {
	// Harm is in percent of the hero's full hit points, and Gain is the score of the latest kill.
	Harm int `json:"harm"`
	Gain int `json:"gain"`
	// Fights counts them, and Won those that ended in a kill.
	Fights int `json:"fights"`
	Won    int `json:"won"`
}

// tollKey has the game's rating in it, so that what was learned of a creature lapses when the hero outgrows it.
func tollKey(t world.Thing) string { return t.Kind + " " + strconv.Itoa(t.Risk) }

// Toll returns what is known of fights with creatures like one.
func (v Ventures) Toll(t world.Thing) Toll { return v.m.Tolls[tollKey(t)] }

// Fought files a fight. The worst of the latest few counts most.
func (v Ventures) Fought(t world.Thing, harm, gain int, won bool) {
	const most = 2048
	toll := v.Toll(t)
	toll.Harm, toll.Fights = max(harm, (toll.Harm*2+harm)/3), toll.Fights+1
	if won {
		toll.Gain, toll.Won = gain, toll.Won+1
	}
	v.m.Tolls = copyOf(v.m.Tolls)
	if len(v.m.Tolls) >= most {
		clear(v.m.Tolls)
	}
	v.m.Tolls[tollKey(t)] = toll
}

// Rewards holds the most score that slaying each kind of creature has lately brought, in fights that have not cost half the hero's hit points.
func (v Ventures) Rewards() world.Bag {
	const dear = 50
	rewards := world.Bag{}
	for key, toll := range v.m.Tolls {
		if kind, _, _ := strings.Cut(key, " "); toll.Harm < dear {
			rewards[kind] = max(rewards[kind], toll.Gain)
		}
	}
	return rewards
}
