package planner

import (
	"errors"
	"slices"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// ExploreTicks is how long one count of an explore goal lasts.
	ExploreTicks = 40
	// askRadius is how far a search goes out of its way to ask somebody.
	askRadius = 20
	// askAgain is the ticks after which somebody may have something new to say.
	askAgain = 600
	// seekOffers is the subject of a search for any trade worth making.
	seekOffers = "offers"
)

var errNowhere = errors.New("there is nowhere left to look")

// leg is one stretch of a search.
type leg struct {
	edge
	active bool
	// rumour and haunt name what led there, if anything did.
	rumour memory.Rumour
	haunt  memory.Haunt
	// sought is how much of the subject was in sight at the last step.
	sought int
}

// follow walks a leg. It is done when there is little left to see at its end.
func (p *Planner) follow(t *task) (world.Act, error) {
	m, l := p.mem, &t.leg
	if t.sent > 0 && m.You.Area != t.before.Area {
		return world.Act{}, ErrDone
	}
	for i, r := range m.Rumours {
		if r.Subject == l.rumour.Subject && r.Tick == l.rumour.Tick {
			m.Rumours[i].Followed++
		}
	}
	dist := m.Dist(l.at)
	if t.sent > 0 && (l.fresh && p.unknownAround(l.at) <= l.gain/4 && !p.bordersUnknown(l.at) || !l.fresh && !l.onto && dist <= min(3, l.steps/4) && m.InView(l.at)) || dist == 0 {
		if i := slices.Index(m.Haunts, l.haunt); i >= 0 {
			m.Haunts[i].Misses++
		}
		if l.fresh && p.bordersUnknown(l.at) {
			p.shun(l.at, 1, 5000, barren) // What lies beside it cannot be seen even from here.
		}
		return world.Act{}, ErrDone
	}
	beside := !m.TileAt(l.at).Walk || p.occupied(l.at)
	if beside && dist <= 1 {
		p.shun(l.at, 0, 20, barren)
		return world.Act{}, ErrDone
	}
	t.sent, t.before, t.trip.shuns = 1, m.You, barren
	t.trip.aim(beside, l.at)
	return p.walk(&t.trip)
}

func (j *Job) explore() (world.Act, error) {
	p, t, way := j.p, j.task, world.Dir(j.task.What)
	for range 3 {
		if !t.leg.active {
			if p.mem.Now-t.began >= ExploreTicks {
				return world.Act{}, ErrDone
			}
			rumour := p.rumourToward(way)
			e, ok := p.lookout(way, rumour)
			if !ok && j.worked > 1 {
				// The map ends this way, and the time that was asked for is spent nearby.
				e, ok = p.lookout("", nil)
			}
			if !ok {
				return world.Act{}, errNowhere
			}
			t.leg, t.trip, t.sent = leg{edge: e, active: true}, trip{}, 0
			if rumour != nil {
				t.leg.rumour = *rumour
			}
		}
		act, err := p.follow(t)
		if !errors.Is(err, ErrDone) {
			return act, err
		}
		t.leg.active = false
	}
	return world.Act{}, ErrDone
}

// rumourToward returns a rumour of something unfound that lies along a direction, or nil.
func (p *Planner) rumourToward(way world.Dir) *memory.Rumour {
	m := p.mem
	return p.rumourOf(func(r *memory.Rumour) bool {
		return lies(m.Book.Wrap.Delta(m.You.At, r.Guess()), way) && p.unfound(r.Subject)
	})
}

// seek walks one leg in search of a tile, a creature, or an item that only a trader or a corpse may have.
func (j *Job) seek() (world.Act, error) {
	p, m, t := j.p, j.p.mem, j.task
	subject := t.What
	loose := m.Book.ID(subject) == world.Unknown && !m.Hostile(subject) && subject != world.KindCorpse && subject != world.KindPile
	if _, creature := m.Book.Creatures[subject]; creature {
		loose = false
	}
	leads := func(kind string) bool {
		return kind == subject || loose && (m.Book.Creatures[kind].Trades || kind == world.KindCorpse && subject != seekOffers)
	}
	sought := p.inSight(leads)
	if t.leg.active {
		if fewer := t.leg.sought; sought > fewer {
			return world.Act{}, errChanged
		}
		t.leg.sought = sought
		return p.follow(t)
	}

	rumour := p.rumourAbout(subject)
	for _, s := range p.survey().things(func(s *memory.Sighting) bool { return m.Sociable(s.Kind) }) {
		news := s.Talked == 0 || m.Now-s.Talked > askAgain || loose && p.owesOffers(s.Sighting)
		trader := loose && m.Book.Creatures[s.Kind].Trades
		if news && (trader && (!s.Offered || s.cost <= 3*askRadius) || (rumour == nil || rumour.Far == 0) && s.cost <= askRadius) {
			t.Step = &Step{Do: workTalk, What: s.Kind, via: s.ID}
			return p.talk(t)
		}
	}
	if unsearched := p.survey().things(func(s *memory.Sighting) bool { return s.Lootable() && len(s.Items) == 0 }); loose && len(unsearched) > 0 {
		t.Step = &Step{Do: workLoot, What: unsearched[0].Kind, via: unsearched[0].ID}
		return p.loot(t)
	}
	e, ok := p.lookout("", rumour)
	t.leg = leg{edge: e, active: true, sought: sought}
	if haunt, way := p.dueHaunt(leads); haunt != nil && (!ok || !e.fresh || way.cost < e.cost+60>>haunt.Misses) {
		t.leg.edge, t.leg.haunt = edge{site: way}, *haunt
	} else if !ok {
		return world.Act{}, errNowhere
	} else if rumour != nil {
		t.leg.rumour = *rumour
	}
	return p.follow(t)
}

// owesOffers reports whether a trader's offers are unknown, as when the tick that brought them was lost.
func (p *Planner) owesOffers(s *memory.Sighting) bool {
	return p.mem.Book.Creatures[s.Kind].Trades && !s.Offered && !p.isBanned("offers of "+s.ID)
}

// inSight counts the tiles and things in view whose name passes a test.
func (p *Planner) inSight(test func(name string) bool) (n int) {
	m := p.mem
	for _, t := range m.Things {
		if test(t.Kind) {
			n++
		}
	}
	for _, k := range m.Book.Kinds {
		if !k.Notable || !test(k.Name) {
			continue
		}
		for _, row := range m.View.Rows {
			n += strings.Count(row, k.Glyph)
		}
	}
	return n
}

// nearEnough is how close counts as there, for a place that cannot be stood on or reached.
const nearEnough = 4

func (p *Planner) goTo(t *task) (world.Act, error) {
	m := p.mem
	if t.via != "" {
		if _, near := p.inReach(t.via); near {
			return world.Act{}, ErrDone
		}
		return p.toTile(t, t.via, true)
	}
	at := t.site.at
	beside := !p.hoped().open(at) || p.occupied(at)
	if dist := m.Dist(at); dist == 0 || dist == 1 && beside {
		return world.Act{}, ErrDone
	}
	t.trip.aim(beside, at)
	act, err := p.walk(&t.trip)
	if err != nil && m.Dist(at) <= nearEnough {
		return world.Act{}, ErrDone
	}
	return act, err
}

func (p *Planner) sweep(t *task) (world.Act, error) {
	m := p.mem
	if len(t.trip.targets) > 0 && t.trip.goal == m.You.At {
		t.sent = 1
		return world.Act{}, ErrDone
	}
	if m.TileAt(m.You.At).Name == t.via && len(t.trip.targets) == 0 {
		p.shun(m.You.At, 0, 3, unreachable) // It must be stepped on, so another is aimed at.
	}
	return p.toTile(t, t.via, false)
}
