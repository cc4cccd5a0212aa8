package missions

import (
	"maps"
	"slices"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

const (
	// restTicks is how long the player stands at each place of her route.
	restTicks = 15
	// answerDelay is how many ticks she takes to answer.
	answerDelay = 5
)

// player is the scripted second player. She walks her route round and round, picks up
// any pile beside her, and never starves or dies.
type player struct {
	route []place
	// pace is the ticks that a step takes.
	pace int
	// steps holds each cell's distance from the first place of the route. It is nil until she sets out for it.
	steps map[world.Pos]int
	rest  int
	// say is her next line. Answer is her line when somebody says her name, and due the tick for it.
	say, answer string
	due         int
	// blocked counts the ticks on which the hero stood in her only way.
	blocked int
}

func (p *player) join(s *stage, at world.Pos) {
	if s.game.Hero(playerName) == nil {
		// A hero joins where it left, so she is brought in once to have somewhere to have left.
		s.game.Join(playerName)
		body := s.game.Hero(playerName)
		s.game.Leave(playerName)
		body.At = at
		s.game.Join(playerName)
	}
}

func (p *player) walk(route []place, pace int) {
	p.route, p.pace, p.steps, p.rest = route, pace, nil, restTicks
}

func (p *player) hear(tick int, speech string) {
	if slices.Contains(world.Words(speech), world.Words(playerName)[0]) {
		p.due = tick + answerDelay
	}
}

func (p *player) act(s *stage) world.Act {
	body := s.game.Hero(playerName)
	maps.Copy(body.Stats, s.game.Laws().Body.Stats)
	act := p.step(s, body)
	if p.due > 0 && p.due == s.log.tick {
		p.say = p.answer
	}
	act.Say, p.say = p.say, ""
	return act
}

func (p *player) step(s *stage, body *realm.Hero) world.Act {
	for _, b := range s.game.Beings() {
		if b.Kind == world.KindPile && b.At.Sub(body.At).Len() <= 1 && body.Bag.Total() < s.game.Laws().Body.Capacity {
			return world.Act{Do: world.DoTake, Thing: b.ID}
		}
	}
	if p.rest > 0 || len(p.route) == 0 {
		p.rest--
		return world.Act{Do: world.DoWait}
	}
	if p.steps == nil {
		to, _ := p.route[0](body.At)
		_, p.steps = s.flood(to)
	}
	left, heroInTheWay := p.steps[body.At], false
	if left == 0 { // She has arrived, or there is no way.
		p.walk(append(p.route[1:], p.route[0]), p.pace)
		return world.Act{Do: world.DoWait}
	}
	for _, d := range world.Dirs {
		to := body.At.Add(d.Offset())
		if steps, onTheWay := p.steps[to]; !onTheWay || steps >= left {
			continue
		}
		if s.game.Free(to) {
			p.rest = p.pace - 1
			return world.Act{Do: world.DoMove, Dir: d}
		}
		heroInTheWay = heroInTheWay || to == s.hero.At
		if !s.game.TileAt(to).Walk {
			p.steps = nil // Something has been built there.
			break
		}
	}
	if heroInTheWay {
		p.blocked++
	}
	return world.Act{Do: world.DoWait}
}
