package realm

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// Day is the round of light and dark. It begins at sunrise and ends with the night.
type Day struct {
	// Ticks is the whole round, of which Night is dark. Dusk and dawn each take Twilight, half of it on either side of nightfall or daybreak.
	Ticks    int `json:"ticks"`
	Night    int `json:"night"`
	Twilight int `json:"twilight"`
	// Every so many ticks of the night, a nocturnal creature of each kind rises near each hero who has fewer than Most about.
	Every int `json:"every"`
	Most  int `json:"most"`
}

// They rise between so many steps from the hero, on a cell that is picked in so many tries.
const nearestRising, farthestRising, risingTries = 5, 9, 8

// dark is how dark it is now, from 0 to 100.
func (r *Realm) dark() int {
	day := r.laws.Day
	if day.Ticks == 0 {
		return 0
	}
	// Past is how far into the night it is from its nearer end. By day that is negative.
	sinceDusk := (r.state.Tick + day.Night + day.Twilight/2) % day.Ticks
	past := min(sinceDusk, day.Night-sinceDusk)
	if sinceDusk > day.Night {
		past = max(past, sinceDusk-day.Ticks)
	}
	return min(max(world.Nightfall+100*past/max(day.Twilight, 1), 0), 100)
}

// stirNight raises the nocturnal creatures at night, and lays them by day.
func (r *Realm) stirNight(heroes []*Hero) {
	day := r.laws.Day
	if day.Every == 0 || r.state.Tick%day.Every != 0 {
		return
	}
	risen := slices.DeleteFunc(slices.Clone(r.state.Beings), func(b *Being) bool { return b.Spawn > 0 || !r.book.Creatures[b.Kind].Nocturnal })
	if r.dark() < world.Nightfall {
		for _, b := range risen {
			r.remove(b)
		}
		return
	}
	for _, h := range heroes {
		about := slices.DeleteFunc(slices.Clone(risen), func(b *Being) bool { return r.dist(b.At, h.At) > farthestRising })
		for _, kind := range r.book.CreatureNames {
			if r.book.Creatures[kind].Nocturnal && len(about) < day.Most {
				r.raise(kind, h.At)
			}
		}
	}
}

func (r *Realm) raise(kind string, near world.Pos) {
	dice, creature := r.Dice(), r.book.Creatures[kind]
	for range risingTries {
		offset := world.Pos{X: dice.Between(-farthestRising, farthestRising), Y: dice.Between(-farthestRising, farthestRising)}
		at := r.book.Wrap.Norm(near.Add(offset))
		if offset.Len() >= nearestRising && offset.Len() <= farthestRising && r.free(at) && (creature.In == "" || r.tileAt(at).Name == creature.In) {
			r.state.Beings = append(r.state.Beings, &Being{Thing: world.Thing{ID: r.serial(kind[:1]), Kind: kind, At: at, HP: creature.HP}})
			r.occupy(at, true)
			return
		}
	}
}

func (t turn) sleep() outcome {
	if t.rested() {
		return refuse(world.Invalid, "You are not tired.")
	}
	t.h.Asleep = true
	return done("")
}

func (a avatar) rested() bool {
	need := a.r.book.Sleep.Restores
	return a.h.Stats[need] >= a.r.laws.Body.Stats[need]
}

// slumber is one tick of a hero's sleep, which lasts until it is rested or hurt.
func (a avatar) slumber() {
	if !a.h.Asleep {
		return
	}
	if a.h.Age%max(a.r.book.Sleep.Ticks, 1) == 0 {
		a.restore(world.Bag{a.r.book.Sleep.Restores: 1})
	}
	a.h.Asleep = !a.rested()
}
