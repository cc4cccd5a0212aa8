package crossfire

import (
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

const (
	// confusedTicks is how long confusion is taken to last, if its end goes unheard.
	confusedTicks = 600
	// mostBlows is how many a creature may outlast before it is left alone.
	mostBlows = 150
	// A creature's name is cut to nameLength characters, and the text that may hold it to blowTextLength.
	nameLength, blowTextLength = 40, 80
)

// conduct is what has passed between the hero and one creature.
type conduct struct {
	// provoked means that it has struck the hero, and spared that striking it is no use.
	provoked, spared bool
	// blows counts those that it has outlasted.
	blows int
	// examined means that it has been looked at. Name is what it is called, if that was told.
	examined bool
	name     string
}

// hostility decides who may be struck. It errs towards peace: whatever may be
// somebody's neighbour is no foe until it strikes, and a player never is.
type hostility struct {
	clock   *clock
	tracker *tracker
	locator *locator

	// angryKinds have struck the hero on this map.
	angryKinds    map[string]bool
	confusedUntil int
}

func newHostility(clock *clock, tracker *tracker, locator *locator) *hostility {
	return &hostility{clock: clock, tracker: tracker, locator: locator, angryKinds: map[string]bool{}}
}

// hostile reports whether a creature is a foe.
func (h *hostility) hostile(t *track) bool {
	switch {
	case t.conduct.spared || t.mayBePlayer():
		return false
	case t.conduct.provoked:
		return true
	case hasOwnName(t):
		return false
	}
	return h.angryKinds[t.face.Kind()] || t.face.Monstrous() && !h.locator.chart().Outdoors()
}

// hasOwnName reports whether a creature is called other than by its kind. A map can give a townsperson any picture.
func hasOwnName(t *track) bool {
	return t.conduct.name != "" && !mentions(t.conduct.name, kindWord(t))
}

// mentions reports whether one slug holds another as whole words, so that a giant is no ant.
func mentions(slug, words string) bool { return strings.Contains("_"+slug+"_", "_"+words+"_") }

// kindWord is the first word of a creature's kind, which is enough to know it by in a text.
func kindWord(t *track) string {
	word, _, _ := strings.Cut(t.face.Kind(), "_")
	return word
}

// knownAs is what a text calls a creature.
func knownAs(t *track) string {
	if hasOwnName(t) {
		return t.conduct.name
	}
	return kindWord(t)
}

// hearBlow notes who has attacked, from a text such as "Pirate hits you". The text does
// not say which pirate, so it is each one beside the hero, and the rest of their kind.
func (h *hostility) hearBlow(words string) {
	if h.locator.lost() {
		return
	}
	words = world.Slug(words, blowTextLength)
	for _, t := range h.tracker.around(h.locator.here().At) {
		if !mentions(words, knownAs(t)) {
			continue
		}
		t.conduct.provoked = true
		t.conduct.spared = false
		if !hasOwnName(t) {
			h.angryKinds[t.face.Kind()] = true
		}
	}
}

// stranger reports whether a creature has done nothing, and has yet to be looked at.
func (h *hostility) stranger(t *track) bool { return !t.conduct.examined && !t.conduct.provoked }

// examine takes in a look at a creature's cell, and the first name that it listed, if any.
// The look counts only if somebody still stood there.
func (h *hostility) examine(t *track, occupied bool, listed string) {
	t.conduct.examined = occupied
	if occupied && listed != "" {
		t.conduct.name = world.Slug(listed, nameLength)
	}
}

// spare leaves a creature alone until it strikes.
func (h *hostility) spare(t *track) { t.conduct.spared = true }

// countBlow notes one that has not killed a creature.
func (h *hostility) countBlow(t *track) {
	t.conduct.blows++
	if t.conduct.blows > mostBlows {
		t.conduct.blows = 0
		h.spare(t)
	}
}

// forgive forgets which kinds have struck.
func (h *hostility) forgive() { clear(h.angryKinds) }

func (h *hostility) confuse()      { h.confusedUntil = h.clock.now() + confusedTicks }
func (h *hostility) endConfusion() { h.confusedUntil = 0 }

func (h *hostility) confused() bool { return h.clock.now() < h.confusedUntil }

// fairGame reports whether a creature may be struck with no more ado.
func (h *hostility) fairGame(t *track) bool { return h.hostile(t) && !t.isPerson() && !h.stranger(t) }

// reckless reports whether a step or a blow could go astray, and land on somebody who is no foe.
func (h *hostility) reckless() bool {
	if !h.confused() {
		return false
	}
	return slices.ContainsFunc(h.tracker.around(h.locator.here().At), func(t *track) bool { return !h.hostile(t) })
}
