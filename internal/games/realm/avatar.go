package realm

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/world"
)

// avatar is a Hero under the laws of a Realm: what it can hold and bear, and how it lives and dies.
type avatar struct {
	r *Realm
	h *Hero
}

func (r *Realm) avatar(h *Hero) avatar { return avatar{r, h} }

func (a avatar) you() world.You {
	r, h := a.r, a.h
	stats := make(map[string]world.Stat, len(h.Stats))
	for name, most := range r.laws.Body.Stats {
		stats[r.statName(name)] = world.Stat{Now: h.Stats[name], Most: most}
	}
	place := r.Place(h.At)
	you := world.You{
		At: place.At, Area: place.Area, Stats: stats, Bag: h.Bag.Clone(), Capacity: r.laws.Body.Capacity,
		Busy: h.Busy, Score: h.Score, Milestones: append([]string{}, h.Milestones...),
		Worn: append([]string(nil), h.Worn...), Blow: a.wielded(), Asleep: h.Asleep,
	}
	if r.book.Facing {
		you.Facing = h.facing()
	}
	if r.laws.Body.Mortal && !h.Dead {
		you.Lives = 1
	}
	return you
}

func (a avatar) room() int {
	return world.You{Bag: a.h.Bag, Capacity: a.r.laws.Body.Capacity}.Room()
}

func (a avatar) restore(points world.Bag) {
	for stat, most := range a.r.laws.Body.Stats {
		a.h.Stats[stat] = min(a.h.Stats[stat]+points[a.r.statName(stat)], most)
	}
}

// live is one tick of hunger and healing, and death if it is due.
func (a avatar) live() {
	h := a.h
	body := a.r.laws.Body
	h.Age++
	every := func(ticks int) bool { return ticks > 0 && h.Age%ticks == 0 }
	a.slumber()
	starving := ""
	for _, need := range body.Drain.Names() {
		if h.Asleep && need == a.r.book.Sleep.Restores {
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
		a.restore(world.Bag{a.r.statName(world.HP): 1})
	}
	if h.Stats[world.HP] <= 0 {
		a.die()
	}
}

func (a avatar) die() {
	r, h := a.r, a.h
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

// faces reports whether a hero is turned to a cell, in a game where it must be.
func (a avatar) faces(at world.Pos) bool {
	return !a.r.book.Facing || a.r.book.Wrap.Neighbour(a.h.At, a.h.facing()) == at
}

// keepLimits takes away what a bag has beyond the limit for each item.
func (a avatar) keepLimits() {
	for item, n := range a.h.Bag {
		if limit := a.r.book.Items[item].Limit; limit > 0 && n > limit {
			a.h.Bag[item] = limit
		}
	}
}

// judge awards the milestones that depend on how things stand.
func (a avatar) judge() {
	a.award(func(m *world.Milestone) bool {
		if m.Clear != "" {
			return !slices.Contains(a.r.tiles, a.r.book.ID(m.Clear))
		}
		return len(m.Have) > 0 && a.h.Bag.Lacks(m.Have) == nil
	})
}

func (a avatar) award(reached func(*world.Milestone) bool) {
	h := a.h
	for i := range a.r.book.Milestones {
		if m := &a.r.book.Milestones[i]; !slices.Contains(h.Milestones, m.ID) && reached(m) {
			h.Milestones, h.Score = append(h.Milestones, m.ID), h.Score+milestoneScore
			h.tell(world.Event{Kind: world.EventMilestone, ID: m.ID, Text: cmp.Or(m.Text, m.ID)})
		}
	}
}
