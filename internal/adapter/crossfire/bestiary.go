package crossfire

import (
	"github.com/errant/errant/internal/world"
)

// bestiary presents the tracked creatures to the hero, and enters their kinds in the rulebook.
type bestiary struct {
	tracker   *tracker
	hostility *hostility
	character *character
	book      *rulebook
	sprites   *spriteLoader
}

// things lists the creatures in view.
func (b *bestiary) things() []world.Thing {
	var things []world.Thing
	for _, t := range b.tracker.inView() {
		b.sprites.request(t.face)
		thing := world.Thing{ID: t.id, Kind: b.kind(t), Name: plain(t.identity.name), At: t.at, Look: t.face.Sprite}
		if t.identity.player {
			thing.Name, thing.Facing = t.identity.name, t.facing
		}
		things = append(things, thing)
	}
	return things
}

// kind is a creature's name in the rulebook, which depends on whether it is a foe.
func (b *bestiary) kind(t *track) string {
	if t.isPlayer() {
		return world.KindHero
	}
	return b.book.creature(t.face.Nature, b.hostility.hostile(t), b.character.armour())
}
