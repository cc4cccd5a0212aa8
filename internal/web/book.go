package web

import (
	"bytes"
	"encoding/json"
	"image/png"
	"slices"
	"strconv"

	"github.com/errant/errant/internal/world"
)

const (
	// kindsPerFact is how many tiles the book itself holds, and each of the facts that go on from it.
	kindsPerFact = 128
	// A picture past either limit is not shown.
	maxSpriteBytes, maxSpriteSide = 128 << 10, 512
)

// bookFacts returns a rulebook in parts, so that one which grows is not sent whole each time.
// It leaves out the sprites that earlier, which may be nil, has too.
func bookFacts(book, earlier *world.Book) map[string]json.RawMessage {
	rulebook, all := book.Rulebook, map[string]json.RawMessage{}
	rulebook.Tiles, rulebook.Sprites = nil, nil
	all["book"] = encodeFact(struct {
		world.Rulebook
		Kinds []world.Kind `json:"kinds"`
	}{rulebook, book.Kinds[:min(len(book.Kinds), kindsPerFact)]})
	for first := kindsPerFact; first < len(book.Kinds); first += kindsPerFact {
		part := book.Kinds[first:min(len(book.Kinds), first+kindsPerFact)]
		if earlier == nil || len(earlier.Kinds) < first+len(part) || !slices.EqualFunc(part, earlier.Kinds[first:][:len(part)], sameKind) {
			all["kinds/"+strconv.Itoa(first)] = encodeFact(part)
		}
	}
	for name, picture := range book.Sprites {
		if earlier != nil && bytes.Equal(earlier.Sprites[name], picture) || len(picture) > maxSpriteBytes {
			continue
		}
		if size, err := png.DecodeConfig(bytes.NewReader(picture)); err == nil && max(size.Width, size.Height) <= maxSpriteSide {
			all["sprite/"+name] = encodeFact(picture)
		}
	}
	return all
}

// sameKind compares what the page draws a tile by.
func sameKind(a, b world.Kind) bool {
	return a.Name == b.Name && a.Glyph == b.Glyph && a.Color == b.Color && a.Walk == b.Walk && a.Label == b.Label && slices.Equal(a.Look, b.Look)
}
