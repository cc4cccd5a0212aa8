package mud

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/adapter/mud/prose"
	"github.com/errant/errant/internal/world"
)

// fewAlike is how many of one sentence count as things of their own.
const fewAlike = 4

// place is the room that the hero is in, and all that is there.
type place struct {
	world.Room
	// listed is true if the game has said what its exits are.
	listed  bool
	present []*presence
	// names are those of anybody else who may be here.
	names []string
	// spoils are the ids of the corpses that the hero has made since it came in, latest first.
	spoils []string
}

// presence is one thing in the room.
type presence struct {
	*entry
	id string
	// busy is true of one that is in somebody else's fight, and attacking of one that is in the hero's.
	busy, attacking bool
}

// key is the same for rooms that look alike.
func (p *place) key() string {
	const telling = 100
	hash := fnv.New32a()
	hash.Write([]byte(p.ID + p.Title + world.Clip(p.Text, telling)))
	return fmt.Sprintf("%04x", hash.Sum32()>>16)
}

// fill replaces what is present.
func (p *place) fill(room prose.Room, b *bestiary) {
	p.present = nil
	for i, text := range slices.Concat(room.Things, room.Items, room.Players) {
		phrase := prose.ReadPhrase(text)
		if phrase.Noun == "" {
			continue
		}
		e := b.meet(phrase)
		switch n := i - len(room.Things); {
		case n >= len(room.Items) && e.Name != "":
			e.nature = player
		case n >= 0 && n < len(room.Items) && e.nature == unsorted:
			e.nature = item
		}
		foe, busy := b.profile.Match(profile.Busy, text)
		for range min(phrase.Count, fewAlike) {
			t := p.add(e)
			t.attacking = strings.EqualFold(foe["name"], "you")
			t.busy = busy && !t.attacking
		}
	}
}

// add gives a thing an id that it will have again when the hero comes back.
func (p *place) add(e *entry) *presence {
	t := &presence{entry: e}
	for n := 1; t.id == "" || p.find(t.id) != nil; n++ {
		t.id = fmt.Sprintf("%s_%s%d", world.Slug(cmp.Or(e.Name, e.Noun), 20), p.key(), n)
	}
	p.present = append(p.present, t)
	return t
}

func (p *place) remove(t *presence) {
	p.present = slices.DeleteFunc(p.present, func(other *presence) bool { return other == t })
}

func (p *place) first(test func(*presence) bool) *presence {
	if i := slices.IndexFunc(p.present, test); i >= 0 {
		return p.present[i]
	}
	return nil
}

// find returns the thing with an id, or nil.
func (p *place) find(id string) *presence {
	return p.first(func(t *presence) bool { return t.id == id })
}

// playerNamed returns one who is in the room, or nil.
func (p *place) playerNamed(name string) *presence {
	return p.first(func(t *presence) bool { return t.nature == player && strings.EqualFold(t.Name, name) })
}

// mentioned returns the living thing that some words speak of, or nil.
func (p *place) mentioned(words []string) *presence {
	living := func(t *presence) bool { return t.nature == creature || t.nature == player || t.nature == unsorted }
	if t := p.first(func(t *presence) bool { return living(t) && slices.Contains(words, t.keyword) }); t != nil {
		return t
	}
	return p.first(func(t *presence) bool {
		return living(t) && slices.ContainsFunc(t.Keywords(), func(word string) bool { return slices.Contains(words, word) })
	})
}

// shadowed reports whether a command for a thing could reach somebody else, who comes before it or must not be harmed.
func (p *place) shadowed(t *presence) bool {
	before := p.present[:max(slices.Index(p.present, t), 0)]
	reached := func(name string) bool { return name != "" && strings.HasPrefix(strings.ToLower(name), t.keyword) }
	return slices.ContainsFunc(p.names, reached) || p.first(func(other *presence) bool {
		if other.nature == corpse {
			return reached(other.Name)
		}
		alive := other.nature == creature || other.nature == player || other.nature == unsorted
		return alive && other.entry != t.entry && other.answersTo(t.keyword) &&
			(other.protected() || other.Name != "" && other.nature == unsorted || slices.Contains(before, other))
	}) != nil
}

func (p *place) guarded() bool {
	return p.first(func(t *presence) bool { return t.guard && t.nature == creature }) != nil
}

// way returns the exit that a word names, in full or in short. It is empty if there is none, and the word is no direction.
func (p *place) way(word string) world.Dir {
	if i := slices.IndexFunc(p.Ways, func(w world.Way) bool { return strings.EqualFold(string(w.Dir), word) }); i >= 0 {
		return p.Ways[i].Dir
	}
	return prose.Direction(word)
}

// noteDoor files that a way has one. The list is replaced, since a frame may hold the old one.
func (p *place) noteDoor(dir world.Dir) {
	listed := slices.ContainsFunc(p.Ways, func(w world.Way) bool { return w.Dir == dir && !w.Hinted })
	p.Ways = slices.DeleteFunc(slices.Clone(p.Ways), func(w world.Way) bool { return w.Dir == dir })
	p.Ways = append(p.Ways, world.Way{Dir: dir, Door: true, Hinted: !listed})
}
