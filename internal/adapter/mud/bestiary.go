package mud

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/adapter/mud/prose"
	"github.com/errant/errant/internal/world"
)

// ratings turn what "consider" says into a [world.Thing]'s Risk. They are tried in this order.
var ratings = [...]struct {
	profile.Message
	risk int
}{{profile.Deadly, 300}, {profile.Hard, 70}, {profile.Trivial, 5}, {profile.Easy, 15}, {profile.Even, 35}}

// The risks of a small animal and of anything else, where the game will not say.
const critterRisk, unratedRisk = 30, 60

// nature is what a sentence of a room's has turned out to be about.
type nature int

const (
	unsorted nature = iota
	scenery
	fountain
	item
	corpse
	creature
	player
)

// entry is what is known of one such sentence.
type entry struct {
	prose.Phrase
	nature nature
	// kind is its name in the rulebook, and keyword is the word that commands know it by.
	kind, keyword string
	// risk is as rated when the hero was at some level.
	risk, ratedAt int
	// misses counts the attacks in a row that have found nobody.
	misses int
	// A guard or a trader is never attacked, and nor is one that is spared: somebody with a name, or whom the game protects.
	guard, trader, spared bool
}

func (e *entry) protected() bool { return e.guard || e.trader || e.spared || e.nature == player }

// answersTo reports whether a game could take a keyword for this thing, as most do the start of any of its words.
func (e *entry) answersTo(keyword string) bool {
	return slices.ContainsFunc(e.Keywords(), func(word string) bool { return strings.HasPrefix(word, keyword) })
}

// bestiary knows the things that rooms have shown, by their sentences.
type bestiary struct {
	profile *profile.Profile
	entries map[string]*entry
	kinds   map[string]world.Creature
	// fresh holds the kinds that the rulebook has yet to be told of.
	fresh map[string]world.Creature
}

func newBestiary(p *profile.Profile) *bestiary {
	return &bestiary{profile: p, entries: map[string]*entry{}, kinds: map[string]world.Creature{}}
}

// onGuard finds a guard by the rest of its sentence, where the other words for one are too common.
var onGuard = regexp.MustCompile(`(?i)(?:guard(?:s|sm[ae]n|swoman)?|\bon watch|\b(?:city|town) watch|\bpatrols)\b`)

// meet returns the entry for a sentence. A new one is sorted as far as its words allow.
func (b *bestiary) meet(phrase prose.Phrase) *entry {
	if e := b.entries[phrase.Text]; e != nil {
		return e
	}
	if len(b.entries) >= 4*mostKinds {
		clear(b.entries)
	}
	p, keywords := b.profile, phrase.Keywords()
	e := &entry{Phrase: phrase, keyword: cmp.Or(append(keywords, "")...)}
	e.guard, e.trader = p.Mentions(profile.Guards, strings.Join(phrase.Words, " ")), p.Mentions(profile.Traders, phrase.Text)
	e.guard = e.guard || onGuard.MatchString(phrase.Text)
	switch noun := phrase.Noun; {
	case phrase.Name != "" && !p.Is(profile.Corpse, phrase.Text):
		// It may be a player, whatever it says of itself.
	case p.Is(profile.Corpse, phrase.Text):
		e.nature = corpse
	case p.Has(profile.Fountains, noun):
		e.nature = fountain
	case e.keyword == "" || p.Has(profile.Scenery, noun) || p.Is(profile.Closed, phrase.Text) || p.Is(profile.Locked, phrase.Text):
		e.nature = scenery
	case p.Slot(noun) != "" || p.Has(profile.Foods, noun) && p.Is(profile.Lying, phrase.Text) || noun == world.Key || world.Alike(noun, "coin"):
		e.nature = item
	}
	b.entries[phrase.Text] = e
	return e
}

// reserved are the kinds that mean something else to the hero.
var reserved = []string{world.KindHero, world.KindPile, world.KindCorpse, world.KindGoods, world.KindChest}

// enlist makes an entry a creature, of the kind that its keyword names.
func (b *bestiary) enlist(e *entry) {
	e.nature, e.kind = creature, world.Line(e.keyword, 40)
	if slices.Contains(reserved, e.kind) {
		e.kind += "_creature"
	}
	e.spared = e.spared || b.named(e)
	// A kind talks, and is no prey, for as long as all of it that have been met are protected.
	old, known := b.kinds[e.kind]
	if kind := (world.Creature{Talks: e.protected() && (old.Talks || !known)}); known && kind.Talks != old.Talks || !known && len(b.kinds) < mostKinds {
		if b.fresh == nil {
			b.fresh = map[string]world.Creature{}
		}
		b.kinds[e.kind], b.fresh[e.kind] = kind, kind
	}
}

// named reports whether an entry is of somebody with a name, who may be a player that the game does not list.
// A bare phrase with a capital is only how some games show a beast.
func (b *bestiary) named(e *entry) bool {
	bare := len(world.Words(e.Text)) == len(e.Words) && len(e.Words) > 1
	return e.Name != "" && (slices.Contains(e.Words, "the") || !bare && !b.profile.Has(profile.Critters, e.Noun))
}

// rate reads the answer to "consider", and reports whether it holds a rating. The creature's own name says nothing of that.
func (b *bestiary) rate(e *entry, texts []string) bool {
	risk := 0
	for _, text := range texts {
		text = strings.ToLower(text)
		if name := strings.Join(e.Words, " "); len(e.Words) > 1 {
			text = strings.ReplaceAll(text, name, "it")
		}
		if b.profile.Is(profile.Protected, text) {
			e.spared, risk = true, unratedRisk
		}
		for _, r := range ratings {
			if b.profile.Is(r.Message, text) {
				risk = max(risk, r.risk)
				break
			}
		}
	}
	e.risk = cmp.Or(risk, e.risk)
	return risk > 0
}

// guessRisk is for a creature that the game has not rated.
func (b *bestiary) guessRisk(e *entry) int {
	if b.profile.Mentions(profile.Critters, strings.Join(e.Words, " ")) && !slices.Contains(e.Words, "giant") {
		return critterRisk
	}
	return unratedRisk
}

// retell has the next frame carry every kind again.
func (b *bestiary) retell() { b.fresh = maps.Clone(b.kinds) }
