package memory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

const (
	// maxPlayers is how many are remembered. The one who has gone longest unmet is forgotten first.
	maxPlayers = 128
	maxName    = 40
	maxGifts   = 32 // kinds of item, for each player
	lastWords  = 200
	// maxAddresses is how many speakers' words to the hero are kept.
	maxAddresses = 16
)

// Player is another hero, as last met.
type Player struct {
	Name string `json:"name"`
	// ID is that of their thing, which may change when they come back.
	ID string `json:"id,omitempty"`
	// Place is where they were at the tick Seen. It is nil of one who has only been heard.
	Place *world.Place `json:"place,omitempty"`
	Seen  int          `json:"seen,omitempty"`
	// Heading is the way of their last step, which they took at the tick Moved.
	Heading world.Dir `json:"heading,omitempty"`
	Moved   int       `json:"moved,omitempty"`
	// Missed is true once the hero has been to look for them at that place.
	Missed bool `json:"missed,omitempty"`
	// Gave is all that they have given the hero, and Got all that it has given them.
	Gave world.Bag `json:"gave,omitempty"`
	Got  world.Bag `json:"got,omitempty"`
	// Said is their last words, at the tick Spoke. It is hearsay.
	Said  string `json:"said,omitempty"`
	Spoke int    `json:"spoke,omitempty"`
}

// Player finds one by name, in any letter case if none has that very spelling, or returns nil.
// The pointer is valid until the next Observe.
func (s *State) Player(name string) *Player {
	i := slices.IndexFunc(s.Players, func(p Player) bool { return p.Name == name })
	if i < 0 {
		i = slices.IndexFunc(s.Players, func(p Player) bool { return strings.EqualFold(p.Name, name) })
	}
	if i < 0 {
		return nil
	}
	return &s.Players[i]
}

// Sees reports whether a player, who may be nil, is in sight.
func (s *State) Sees(p *Player) bool { return p != nil && p.Place != nil && p.Seen == s.Now }

// Company files what other players do and say.
type Company struct{ m *Memory }

// Company returns that part of the memory.
func (m *Memory) Company() Company { return Company{m} }

// GaveTo files a gift to a player.
func (c Company) GaveTo(name, item string, n int) {
	if p := c.m.Player(name); p != nil {
		p.Got = withGift(p.Got, world.Bag{item: n})
	}
}

func withGift(all, gift world.Bag) world.Bag {
	all = all.Clone()
	for _, item := range gift.Names() {
		if all[item] > 0 || len(all) < maxGifts {
			all.Add(world.Clip(item, maxName), gift[item])
		}
	}
	return all
}

// meet returns the record of the player with exactly this name, and makes it if need be.
func (c Company) meet(name string) *Player {
	m := c.m
	name = world.Clip(name, maxName)
	if p := m.Player(name); p != nil && p.Name == name {
		return p
	}
	if len(m.Players) >= maxPlayers {
		oldest := slices.MinFunc(m.Players, func(a, b Player) int { return max(a.Seen, a.Spoke) - max(b.Seen, b.Spoke) })
		m.Players = slices.DeleteFunc(m.Players, func(p Player) bool { return p.Name == oldest.Name })
	}
	m.Players = append(m.Players, Player{Name: name})
	return &m.Players[len(m.Players)-1]
}

func (c Company) see(t world.Thing) {
	m := c.m
	if t.Name == "" {
		return
	}
	p, here := c.meet(t.Name), world.Place{Area: m.You.Area, At: t.At}
	if p.Place == nil || *p.Place != here {
		p.Heading, p.Moved = t.Facing, m.Now
		if p.Place != nil && p.Place.Area == here.Area && t.Facing == "" {
			p.Heading = m.Book.Wrap.Delta(p.Place.At, t.At).Heading()
		}
		p.Place = new(here)
	}
	p.ID, p.Seen, p.Missed = t.ID, m.Now, false
}

// sawLeave files the way by which a player has left a room, which may be empty.
func (c Company) sawLeave(name string, way world.Dir) {
	if p := c.m.Player(name); p != nil {
		p.Heading, p.Moved, p.Missed = way, c.m.Now, false
	}
}

// hear files a speech or a gift, if it is a player's. A speaker who is out of sight may be a creature,
// and so counts only if they have been met.
func (c Company) hear(e world.Event) {
	p := c.m.Player(e.Name)
	switch from := c.m.Sighting(e.From); {
	case e.Name == "" || from != nil && from.Kind != world.KindHero:
	case e.Kind == world.EventGiven:
		p = c.meet(e.Name)
		p.Gave = withGift(p.Gave, e.Items)
	case p != nil && p.Name == e.Name:
		p.Said, p.Spoke = world.Line(e.Text, lastWords), c.m.Now
	}
}

// Address is something that a player or a creature has said to the hero. It is hearsay.
type Address struct {
	Tick int    `json:"tick"`
	Name string `json:"name"`
	Text string `json:"text"`
	// Owner is true if it was taken as an order.
	Owner bool `json:"owner,omitempty"`
}

// Addressed files a speech that was meant for the hero, in place of that speaker's last.
func (c Company) Addressed(e world.Event, byOwner bool) {
	a := Address{Owner: byOwner, Tick: c.m.Now, Name: world.Line(cmp.Or(e.Name, e.From, "somebody"), maxName), Text: world.Line(e.Text, lastWords)}
	others := slices.DeleteFunc(slices.Clone(c.m.Addresses), func(old Address) bool { return old.Name == a.Name })
	c.m.Addresses = keepLast(others, a, maxAddresses)
}
