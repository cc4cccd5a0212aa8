package missions

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

const (
	// atPlace is how many steps from a place still count as at it.
	atPlace = 2
	// nowhere is the distance to something that is not in the world.
	nowhere = math.MaxInt32
)

// place finds the nearest of its cells to another.
type place func(from world.Pos) (at world.Pos, found bool)

// place reads start, X,Y, hero, the scripted player's name, or a kind of tile or creature.
func (s *stage) place(name string) (place, error) {
	_, isTile := s.book.Tiles[name]
	_, isCreature := s.book.Creatures[name]
	switch {
	case name == "start":
		return cell(s.start), nil
	case name == "hero":
		return s.whereabouts(heroName), nil
	case name == playerName:
		return s.whereabouts(playerName), nil
	case isTile:
		return func(from world.Pos) (world.Pos, bool) { return s.game.Nearest(name, from) }, nil
	case isCreature:
		return func(from world.Pos) (world.Pos, bool) { return s.game.Whereabouts(name, from) }, nil
	}
	xText, yText, _ := strings.Cut(name, ",")
	x, errX := strconv.Atoi(xText)
	y, errY := strconv.Atoi(yText)
	if at := (world.Pos{X: x, Y: y}); errX == nil && errY == nil && s.game.TileAt(at).Name != "" {
		return cell(at), nil
	}
	return nil, fmt.Errorf("%q is no place; give start, X,Y on the map, hero, %s, or a kind of tile or creature", name, playerName)
}

func cell(at world.Pos) place { return func(world.Pos) (world.Pos, bool) { return at, true } }

func (s *stage) whereabouts(name string) place {
	return func(world.Pos) (world.Pos, bool) {
		if h := s.game.Hero(name); h != nil {
			return h.At, true
		}
		return world.Pos{}, false
	}
}

func (p place) distance(from world.Pos) int {
	if at, found := p(from); found {
		return at.Sub(from).Len()
	}
	return nowhere
}

// holders returns the piles and chests at a place.
func (s *stage) holders(p place) (found []*realm.Being) {
	for _, b := range s.game.Beings() {
		if (b.Kind == world.KindPile || b.Kind == world.KindChest) && p.distance(b.At) <= atPlace {
			found = append(found, b)
		}
	}
	return found
}
