package crossfire

import (
	"fmt"
	"slices"

	"github.com/errant/errant/internal/adapter/crossfire/atlas"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

const (
	// A look that has told nothing is tried again at once, quickLooks times, and then every slowLookTicks.
	quickLooks, slowLookTicks = 8, 40
	// Two who look alike can be mixed up as they pass, so a player is looked at again every recheckTicks.
	recheckTicks = 10
	// Whoever comes back into sight after more than absenceTicks may be somebody else.
	absenceTicks = 25
)

// identity is who a person is.
type identity struct {
	// name is "" until it is known, and player is true if it is a player's.
	name   string
	player bool
	// due is the tick of the next look, and misses counts those in a row that have told nothing.
	due, misses int
}

// glance is a look at one person, and what came of it.
type glance struct {
	track *track
	// from is where the person stood, and listed has the name of what was on top at each cell that was looked at.
	from   world.Pos
	listed map[world.Pos]string
	// stranger is true if the person's name was not known. Only then is the roster asked for.
	stranger bool
	roster   roster
}

// peopleNamer learns the names of those in view who look like people, and which of them are players.
//
// A picture does not tell a player from a townsperson. A look at a cell gives a name, and the server's list
// of players says whether it is a player's. Whoever walks may have left the cell by then, so the next is looked at too.
type peopleNamer struct {
	clock    *clock
	scene    *sight.Scene
	locator  *locator
	tracker  *tracker
	inquirer *inquirer
	login    *login

	// pending is the latest glance, until it has been judged.
	pending *glance
}

// lookAround looks at the person who has waited longest for it. Those who may be players come first.
func (n *peopleNamer) lookAround() {
	if n.pending != nil {
		return
	}
	var next *track
	for _, t := range n.tracker.inView() {
		if n.wantsLook(t) && (next == nil || comesBefore(t, next)) {
			next = t
		}
	}
	if next != nil {
		n.look(next)
	}
}

func comesBefore(a, b *track) bool {
	if a.mayBePlayer() != b.mayBePlayer() {
		return a.mayBePlayer()
	}
	return a.identity.due < b.identity.due
}

func (n *peopleNamer) wantsLook(t *track) bool {
	switch {
	case !t.face.Folk || n.clock.now() < t.identity.due:
		return false
	case n.inDark(t):
		return t.face.Player && t.identity.name == ""
	}
	return t.identity.name == "" || t.identity.player || t.face.Player
}

func (n *peopleNamer) inDark(t *track) bool { return n.scene.At(t.at.Sub(n.locator.here().At)).Dark }

func (n *peopleNamer) look(t *track) {
	g := &glance{track: t, from: t.at, listed: map[world.Pos]string{}, stranger: t.identity.name == ""}
	n.pending = g
	cells := []world.Pos{t.at}
	if t.mayBePlayer() && t.movedAt >= n.clock.now()-1 && t.facing != "" {
		cells = append(cells, t.at.Add(t.facing.Reach()))
	}
	for _, at := range cells {
		n.inquirer.lookAt(at.Sub(n.locator.here().At), func(name string) { g.listed[at] = name })
	}
	if g.stranger {
		n.inquirer.who(func(r roster) { g.roster = r })
	}
}

// review is called once the tracker has followed everybody into a new scene. It judges the latest glance, if that has been answered.
func (n *peopleNamer) review() {
	for _, t := range n.tracker.inView() {
		if t.absence > absenceTicks && t.mayBePlayer() {
			n.forget(t)
		}
	}
	g := n.pending
	if g == nil || !n.inquirer.idle() {
		return
	}
	n.pending = nil
	t := g.track
	switch {
	case !slices.Contains(n.tracker.inView(), t):
	case t.identity.name != "":
		n.recheck(g)
	case !g.stranger: // The name has been forgotten since, and without the roster a player would be taken for a townsperson.
	case !n.identify(g):
		t.identity.misses++
		t.identity.due = n.clock.now()
		if t.identity.misses >= quickLooks {
			t.identity.due += slowLookTicks
		}
	}
}

// stood returns the name that was listed at a person's cell, if the person has been there all along.
func (g *glance) stood() string {
	if g.track.at != g.from {
		return ""
	}
	return g.listed[g.from]
}

// identify reports whether a glance has shown who a stranger is.
func (n *peopleNamer) identify(g *glance) bool {
	t, hero := g.track, n.login.characterName()
	if name := g.stood(); name != "" {
		n.name(t, name, g.roster.near(hero, name))
		return true
	}
	// A player's name at a cell that the person has left, or come to, can be nobody else's if nobody else is near.
	for _, at := range []world.Pos{g.from, t.at} {
		name := g.listed[at]
		crowded := slices.ContainsFunc(n.tracker.around(at), func(other *track) bool { return other != t && other.mayBePlayer() })
		if name != hero && !crowded && g.roster.near(hero, name) {
			n.name(t, name, true)
			return true
		}
	}
	// The server names nothing in dim light. There, the only unknown figure is taken for the map's only player who is not accounted for.
	var known []string
	for _, other := range n.tracker.inView() {
		switch {
		case other.identity.player:
			known = append(known, other.identity.name)
		case other != t && other.isPlayer():
			return false
		}
	}
	if name := g.roster.onlyCompanion(hero, known); name != "" && n.inDark(t) {
		n.name(t, name, true)
		return true
	}
	return false
}

func (n *peopleNamer) recheck(g *glance) {
	t := g.track
	if name := g.stood(); name != "" && name != t.identity.name {
		n.forget(t)
		return
	}
	n.schedule(t)
}

// name also gives a player the id that goes with the name, which is the same on every map and connection.
func (n *peopleNamer) name(t *track, name string, player bool) {
	if player {
		id := fmt.Sprintf("u%012x", uint64(atlas.LookOf([]string{name}, world.Pos{}))>>16)
		if other := n.tracker.remembered(id); other != nil {
			n.forget(other)
		}
		t.id = id
	}
	t.identity = identity{name: name, player: player}
	n.schedule(t)
}

func (n *peopleNamer) schedule(t *track) {
	t.identity.due = n.clock.now() + slowLookTicks
	if t.identity.player {
		t.identity.due = n.clock.now() + recheckTicks
	}
}

func (n *peopleNamer) forget(t *track) {
	if t.identity.player {
		t.id = n.tracker.ids.next()
	}
	t.identity = identity{}
}
