// Package bundled lists the games that Errant can host.
package bundled

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/pacman"
	"github.com/errant/errant/internal/games/tangle"
	"github.com/errant/errant/internal/games/tinvale"
)

// Kinds are the bundled games. The first is the default.
var Kinds = []games.Kind{tinvale.Kind, pacman.Kind, tangle.Kind}

// Names are those of Kinds, in order.
func Names() []string {
	names := make([]string, len(Kinds))
	for i, kind := range Kinds {
		names[i] = kind.Name
	}
	return names
}

// Choices lists the Names for a sentence, as in "a, b or c".
func Choices() string {
	names := Names()
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// Find returns the game of a name, in any letter case.
func Find(name string) (games.Kind, error) {
	i := slices.Index(Names(), strings.ToLower(name))
	if i < 0 {
		return games.Kind{}, fmt.Errorf("there is no game called %q; use %s", name, Choices())
	}
	return Kinds[i], nil
}

// Examine reads every saved world in dir, and returns what is wrong with any.
func Examine(dir string) (faults []error) {
	for _, kind := range Kinds {
		faults = append(faults, games.Examine(dir, kind)...)
	}
	return faults
}
