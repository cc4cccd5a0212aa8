package feedback

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

const (
	// A wound is grave if it takes a graveShare, a fifth, of the hero's hit points. Poison and hunger take less.
	graveShare = 5
	// A wound is more than hunger's if it is over pangFactor times the last that hunger dealt.
	pangFactor = 2
	// strikeRange is how near a foe must be to have struck or shoved the hero, counting a step by each.
	strikeRange = 2
	// longestStride is the most cells that a hero may have walked between two frames.
	longestStride = 2
)

// groundWatch learns what ground does to the hero, and files it as traps in memory.
//
// It compares each of the server's frames with the one before, beside the act whose result the frame carries. What a
// creature, another hero or hunger may have done is not put down to the ground. What the ground may or may not
// have done is believed when the same cell does it again.
type groundWatch struct {
	// before is the previous frame, and around the tiles that it showed under and about the hero, by offset.
	before *world.Frame
	around [3][3]string
	deaths int
	// fresh is true if the hero stepped onto its cell in the previous frame, and eventful if that cell has done anything to it.
	fresh, eventful bool
	// came is the cell that it stood on before that one.
	came world.Pos
	// pang is the last wound that hunger dealt, or zero if no need has run out.
	pang int
	// doubts counts the times in a row that each cell may have done something.
	doubts cooldown.Strikes[world.Place]
	// doubted is true if this frame has added to those.
	doubted bool
}

// footfall is what one frame shows of the hero's dealings with the ground.
type footfall struct {
	mem    *memory.Memory
	before *world.Frame
	// from is where the hero stood, and onto the cell that it stepped onto, or from again.
	from, onto world.Pos
	died       bool
}

// observe takes in a frame. Act is the one whose result it carries, or the zero Act.
func (g *groundWatch) observe(m *memory.Memory, act world.Act) {
	died := m.Deaths > g.deaths
	if g.before != nil && m.N == g.before.N+1 && (died || m.You.Area == g.before.You.Area) {
		g.judge(footfall{mem: m, before: g.before, from: g.before.You.At, onto: g.before.You.At, died: died}, act)
	} else {
		g.fresh, g.eventful = false, false
	}
	g.before, g.deaths = new(m.Frame), m.Deaths
	for y := range g.around {
		for x := range g.around[y] {
			g.around[y][x] = m.TileAt(m.Book.Wrap.Norm(m.You.At.Add(world.Pos{X: x - 1, Y: y - 1}))).Name
		}
	}
}

func (g *groundWatch) judge(f footfall, act world.Act) {
	m, now := f.mem, f.mem.You.At
	// A cell that was doubted as the hero entered it has had its turn. Only another step onto it confirms that.
	g.fresh, g.doubted = g.fresh && !g.doubted, false
	ahead := m.Book.Wrap.Neighbour(f.from, act.Dir)
	// A move that takes several ticks may have shown before its result came.
	moved := act.Do == world.DoMove && f.before.You.Busy == 0
	switch {
	case moved && m.Result.OK && (now != f.from || f.died):
		f.onto = ahead
	case moved && now == f.from && (m.Result.OK || m.Result.Reason == world.Blocked):
		g.judgeRefusal(f, ahead)
	case !f.died && m.Book.Wrap.Delta(f.from, now).Span() == 1:
		f.onto = now
	}
	culprit := g.culprit(f)
	harmed, carried := g.judgeHarm(f, culprit), g.judgeRide(f, culprit)
	acted := harmed || carried
	if now == f.from && !f.died {
		g.fresh, g.eventful = false, g.eventful || acted
		return
	}
	// Ground may be slow to act, so a cell has proved harmless only once the hero has left it.
	if !g.eventful && (!acted || culprit != f.from) {
		m.Trodden[g.tileAt(f, f.from)]++
	}
	g.came, g.fresh, g.eventful = f.from, now == f.onto && !f.died, acted && culprit == now
	if g.fresh {
		m.Ground().Disarm(now)
	}
	if g.fresh && !g.doubted {
		g.doubts.Clear(m.You.Place())
	}
}

// tileAt is the tile of a cell beside the hero's last, as it was before the step, which may have changed it.
func (g *groundWatch) tileAt(f footfall, at world.Pos) string {
	offset := f.mem.Book.Wrap.Delta(f.from, at)
	return g.around[offset.Y+1][offset.X+1]
}

// familiar reports whether a cell is of a tile that the hero has walked on and come to no harm.
func (g *groundWatch) familiar(f footfall, at world.Pos) bool {
	tile := g.tileAt(f, at)
	return f.mem.Trodden[tile] > 0 || tile == g.tileAt(f, f.from) && at != f.from && !g.eventful && !g.fresh
}

// culprit is the cell to blame for whatever has happened. That is the one stepped onto, unless the hero has
// stepped from strange ground to familiar ground: some servers let the ground act before the next move.
func (g *groundWatch) culprit(f footfall) world.Pos {
	if (g.fresh || g.eventful) && !g.familiar(f, f.from) && g.familiar(f, f.onto) && f.mem.Ground().TrapAt(f.onto) == nil {
		return f.from
	}
	return f.onto
}

// file notes what a cell has done, if that is sure or the cell has done it before. It reports whether it has.
func (g *groundWatch) file(f footfall, at world.Pos, trap memory.Trap, sure bool) bool {
	trap.Place, trap.Tile = world.Place{Area: f.before.You.Area, At: at}, g.tileAt(f, at)
	if known := f.mem.Ground().TrapAt(at); known != nil {
		sure = sure || known.Carries && trap.Carries || known.Refuses && trap.Refuses
	}
	if trap.Tile == "" || !sure && g.doubts.Add(trap.Place, 1) == 0 {
		g.doubted = true
		return false
	}
	g.doubts.Clear(trap.Place)
	f.mem.Ground().NoteTrap(trap)
	return true
}

// judgeRefusal looks into a step that left the hero where it was.
func (g *groundWatch) judgeRefusal(f footfall, at world.Pos) {
	tile := g.tileAt(f, at)
	// Somebody may have been there a moment ago, or have made for it too.
	contested := f.anybody(func(t world.Thing) bool { return f.mem.Book.Wrap.Dist(t.At, at) <= 1 })
	if kind := f.mem.Book.Tiles[tile]; kind.Walk && kind.Fixture == "" && !contested {
		g.file(f, at, memory.Trap{Effect: memory.Effect{Refuses: true}}, f.mem.TileEffects()[tile].Refuses)
	}
}

// judgeRide reports whether the hero has been carried off. An exit is meant to do that, and so is no trap.
func (g *groundWatch) judgeRide(f footfall, culprit world.Pos) bool {
	m, now := f.mem, f.mem.You.At
	if f.died || now == f.onto || m.Book.Tiles[g.tileAt(f, culprit)].Fixture != "" {
		return false
	}
	far := m.Book.Wrap.Delta(f.from, now).Span() > longestStride
	if !far && f.foeWithin(strikeRange) {
		return false
	}
	stepped := f.onto != f.from || g.fresh
	ride := memory.Ride{From: f.from, To: now}
	if culprit == f.from {
		ride.From = g.came
	}
	return g.file(f, culprit, memory.Trap{Effect: memory.Effect{Carries: true}, Rides: []memory.Ride{ride}}, stepped && (far || !g.familiar(f, culprit)))
}

// judgeHarm reports whether the ground has hurt the hero.
func (g *groundWatch) judgeHarm(f footfall, culprit world.Pos) bool {
	m, tile := f.mem, g.tileAt(f, culprit)
	amount, from := f.wound()
	named := from == tile
	starving := runOut(m.You) || runOut(f.before.You)
	if !starving {
		g.pang = 0
	}
	// On a server that has never said who struck a blow, any foe in reach may have.
	anonymous := len(m.Bites) == 0
	switch {
	case amount == 0 && (!f.died || f.toldOfWound() || starving || f.foeWithin(strikeRange+1)):
		return false
	case named:
	case anonymous && f.foeWithin(strikeRange):
		return false
	case starving && (g.pang == 0 || amount <= pangFactor*g.pang):
		g.pang = amount
		return false
	}
	stayed, strange := f.onto == f.from && !g.fresh, !g.familiar(f, culprit)
	known := m.Ground().TrapAt(culprit)
	sure := named || known != nil && known.Harms()
	if stayed && !sure {
		return false // It may be poison, which would hurt anywhere.
	}
	grave := amount == 0 || amount*graveShare >= f.before.You.Stats[world.HP].Most
	shot := anonymous && f.foeWithin(world.MaxCoord)
	// A name that the hero does not know may be the server's word for the ground, or a creature out of sight.
	sure = sure || (strange || grave && from == "") && !shot
	harm := memory.Effect{Hurts: amount, Kills: amount == 0, Lingers: amount > 0 && f.onto == f.from && (stayed || g.eventful)}
	return g.file(f, culprit, memory.Trap{Effect: harm}, sure)
}

// wound is the hit points that the hero has lost to no creature. From is what the server blames, if anything.
func (f footfall) wound() (amount int, from string) {
	m := f.mem
	for _, e := range m.Frame.Events {
		_, creature := m.Book.Creatures[e.From]
		somebody := creature || m.Sighting(e.From) != nil || f.anybody(func(t world.Thing) bool { return t.ID == e.From })
		if e.Kind == world.EventHurt && !somebody {
			amount, from = amount+max(e.Amount, 0), cmp.Or(from, e.From)
		}
	}
	if was, is := f.before.You.Stats[world.HP], m.You.Stats[world.HP]; !f.toldOfWound() && !f.died && is.Most == was.Most {
		return max(was.Now-is.Now, 0), ""
	}
	return amount, from
}

func (f footfall) toldOfWound() bool {
	return slices.ContainsFunc(f.mem.Frame.Events, func(e world.Event) bool { return e.Kind == world.EventHurt && e.Amount > 0 })
}

// anybody reports whether a creature or a hero, in this frame or the one before, passes a test.
func (f footfall) anybody(test func(world.Thing) bool) bool {
	standing := func(t world.Thing) bool { return !t.Lying() && test(t) }
	return slices.ContainsFunc(f.before.Things, standing) || !f.died && slices.ContainsFunc(f.mem.Things, standing)
}

func (f footfall) foeWithin(steps int) bool {
	return f.anybody(func(t world.Thing) bool {
		return f.mem.Hostile(t.Kind) && f.mem.Book.Wrap.Delta(f.onto, t.At).Span() <= steps
	})
}

// runOut reports whether a need is at zero, which drains the hit points.
func runOut(you world.You) bool {
	for name, stat := range you.Stats {
		if name != world.HP && stat.Now == 0 {
			return true
		}
	}
	return false
}
