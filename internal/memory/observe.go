package memory

import (
	"cmp"
	"maps"
	"slices"

	"github.com/errant/errant/internal/world"
)

// News is what one frame changed that the hero should react to.
type News struct {
	Died       bool
	Milestones []string
	// Found counts the things, hints and minable tiles that are new.
	Found int
	// Unlearned is why the frame's rules were refused, if they were.
	Unlearned error
}

// Stirring reports whether a goal chosen before this frame may no longer be the best.
func (n News) Stirring() bool { return n.Found > 0 || len(n.Milestones) > 0 }

// Observe takes in one frame.
func (m *Memory) Observe(f world.Frame) News {
	before, then := m.Frame, m.Now
	if f.N+m.Skew < m.Now {
		m.Skew = m.Now - f.N
	}
	m.Now = f.N + m.Skew
	m.Usage.Ticks++
	if m.Over && !f.Ends() {
		m.PastDeaths, m.PastScore, m.Deaths = m.PastDeaths+m.Deaths, m.PastScore+m.Last.Score, 0 // Another game has begun.
	}
	m.Over = f.Ends()
	var news News
	if f.Rulebook != nil {
		news.Unlearned = m.Knowledge().Learn(*f.Rulebook)
	}
	m.Book = m.Book.Meet(f.View.Rows)
	if f.Room != nil {
		f.You.Area = m.mapper().locate(f)
	}
	m.Knowledge().noteLife(before.You.Stats, f)
	f.You.Stats = asHP(f.You.Stats, m.Life)
	m.Frame, m.Last = f, f.You
	m.Shopping().noteCounter()
	if m.Start == nil {
		m.Start = new(f.You.Place())
	}
	m.Atlas().noteExits()

	if m.started && m.observer().died(before, m.Now-then) {
		news.Died = true
		m.Deaths++
		m.tracker().loseBag(before.You)
	}
	m.started = true
	news.Found = m.observer().look(f.View) + m.tracker().sight(f.Things)
	m.Property().check()
	m.Farm().grow(m.Now - then)
	m.Darkens = m.Darkens || f.Dark > 0
	m.Sky.watch(m.Now, f.Dark)
	m.Heading = cmp.Or(m.Book.Wrap.Toward(before.You.At, f.You.At), m.Heading)
	for _, e := range f.Events {
		news.Found += m.observer().hear(e)
	}
	if len(m.Reached) > len(f.You.Milestones) {
		// The world has gone back.
		maps.DeleteFunc(m.Reached, func(id string, _ int) bool { return !slices.Contains(f.You.Milestones, id) })
	}
	for _, id := range f.You.Milestones {
		if _, known := m.Reached[id]; !known {
			m.Reached[id], news.Milestones = f.N, append(news.Milestones, id)
			milestone, _ := m.Book.Milestone(id)
			m.Remark(Event{Kind: world.EventMilestone, Name: id, Text: cmp.Or(milestone.Text, id)})
		}
	}
	m.makeGood()
	return news
}

// observer files the view and the events of a frame.
type observer struct{ m *Memory }

func (m *Memory) observer() observer { return observer{m} }

// died also judges by the hero's state, since a missed tick loses its events.
func (o observer) died(before world.Frame, ticks int) bool {
	m := o.m
	if slices.ContainsFunc(m.Frame.Events, func(e world.Event) bool { return e.Kind == world.EventDied }) {
		return true
	}
	was, is := before.You, m.You
	swept := was.Bag.Total() > 0 && is.Bag.Total() == 0 && is.Place() != was.Place() &&
		m.Book.Wrap.Dist(was.At, is.At) > ticks && was.Stats[world.HP].Now < is.Stats[world.HP].Now
	if ticks > 1 && (swept || is.Lives < was.Lives) {
		m.Remark(Event{Kind: world.EventDied, Text: "You died."})
		return true
	}
	return false
}

func (o observer) look(view world.View) (found int) {
	m := o.m
	m.Cells.enter(m.You.Area)
	m.Opened = m.Opened[:0]
	for y, row := range view.Rows {
		at := view.Origin.Add(world.Pos{Y: y})
		for _, glyph := range row {
			if glyph != ' ' {
				p, id := m.Book.Wrap.Norm(at), m.Book.Glyph(glyph)
				was := m.Cells.see(p, id, m.Now)
				if was != id && was != world.Unknown && o.opens(was, id) {
					m.Opened = append(m.Opened, p)
				}
				if was != id && m.Book.Kinds[id].Ripens != nil {
					m.Farm().noteCrop(p)
				}
				if was != id && m.Book.Kinds[was].Notable && m.Book.Kinds[was].Leaves == "" {
					m.tracker().haunt(m.Book.Kinds[was].Name, p)
				} else if was != id && m.Book.Kinds[id].Tool != "" {
					found++
				}
			}
			at.X++
		}
	}
	return found
}

// opens reports whether a change of tile lets the hero onto a cell that it could not or would not walk on.
func (o observer) opens(was, now world.TileID) bool {
	m := o.m
	old := &m.Book.Kinds[was]
	return m.Book.Kinds[now].Walk && (!old.Walk && !m.Abilities().CanDig(old) || slices.ContainsFunc(m.Traps, func(t Trap) bool { return t.Tile == old.Name }))
}

// InView reports whether p is in sight now.
func (m *Memory) InView(p world.Pos) bool {
	if m.Room != nil {
		return !m.Room.Dark
	}
	id, seen := m.Cells.Cell(p)
	return id != world.Unknown && seen == m.Now
}

// TileAt returns the tile remembered at p. It has no name if p is unknown.
func (m *Memory) TileAt(p world.Pos) *world.Kind { return &m.Book.Kinds[m.Cells.At(p)] }

// Dist is how far p is from the hero on open ground.
func (m *Memory) Dist(p world.Pos) int { return m.Book.Wrap.Dist(m.You.At, p) }

// Reach is how far p is from the hero for a blow or a word, which may go along a diagonal.
func (m *Memory) Reach(p world.Pos) int {
	if m.Book.Diagonal {
		return m.Book.Wrap.Delta(m.You.At, p).Span()
	}
	return m.Dist(p)
}

// hear files one event, and returns how many rumours it gave.
func (o observer) hear(e world.Event) (rumours int) {
	m := o.m
	from := m.Sighting(e.From)
	switch e.Kind {
	case world.EventMilestone:
		return 0 // Observe files these from the hero's state.
	case world.EventSpeech:
		at := m.You.At
		if from != nil && from.Seen == m.Now {
			at = from.At
		}
		if !m.Book.Rooms { // A bearing is of no use among rooms.
			rumours = m.Hearsay().overhear(e, at)
		}
		m.Company().hear(e)
	case world.EventGiven:
		m.Company().hear(e)
	case world.EventLeft:
		if m.Book.Rooms {
			m.Company().sawLeave(e.Name, world.Dir(e.Text))
			return 0
		}
	case world.EventOffers:
		if from != nil {
			m.tracker().takeOffers(from, e.Offers)
		}
	case world.EventHurt:
		if from != nil && from.Kind != world.KindHero {
			m.Bites[from.Kind] = max(m.Bites[from.Kind], o.unsoftened(e.Amount))
		}
	case world.EventSlain:
		m.Forget(e.Thing)
	}
	m.Remark(Event{Kind: e.Kind, From: e.From, Name: e.Name, Text: e.Text})
	return rumours
}

// Unreached lists the milestones still to reach, in the suggested order.
func (m *Memory) Unreached() (left []world.Milestone) {
	for _, milestone := range m.Book.Milestones {
		if _, reached := m.Reached[milestone.ID]; !reached {
			left = append(left, milestone)
		}
	}
	return left
}

// unsoftened is the least that a blow can have been before the hero's armour, which always lets one point through.
func (o observer) unsoftened(felt int) int {
	if felt <= 1 {
		return 1
	}
	return felt + o.m.Book.Armour(o.m.You.Worn)
}
