package hero

import (
	"cmp"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/recall"
	"github.com/errant/errant/internal/world"
)

// A map shows so many cells to each side of the hero.
const mapAcross, mapDown = 12, 6

// Look words what a language model would be told now, in about so many tokens, and adds a small map.
// It changes nothing. The hero must have seen a tick of its world.
func (h *Hero) Look(tokens int) string {
	b := briefing{purpose: brain.ForUser, checklist: h.planner.Mission.Checklist()}
	scene := b.scene(h.planner.Env, h.planner.Policies.Options())
	surroundings{h.planner.Env, h.planner.Map}.describe(&scene)
	if scene.Here != nil {
		scene.Here.TickSeconds = h.turn.tickMS / 1000
	}
	_, turn := h.cfg.Prompts.Turn(scene).Fit(tokens)
	if h.mem.Book.Rooms {
		return turn
	}
	return turn + "\n" + drawMap(h.mem)
}

// Recall answers a question from the memories, as it would the owner's. It changes nothing, and is false if it cannot.
func (h *Hero) Recall(question string) (answer string, ok bool) {
	reply, ok := recall.Answer(h.mem, h.status(), question)
	return reply.Text, ok
}

// drawMap draws the remembered ground around the hero, with a digit for each kind of thing in sight, and then a key.
func drawMap(m *memory.Memory) string {
	drawn, key := map[world.Pos]string{}, map[string]string{}
	for y := -mapDown; y <= mapDown; y++ {
		for x := -mapAcross; x <= mapAcross; x++ {
			if k := m.TileAt(m.Book.Wrap.Norm(m.You.At.Add(world.Pos{X: x, Y: y}))); k.Glyph != "" {
				glyph, name := k.Typeable()
				drawn[world.Pos{X: x, Y: y}], key[glyph] = glyph, cmp.Or(name, "unlisted")
			}
		}
	}
	digits := map[string]string{}
	for _, t := range m.Things {
		offset := m.Book.Wrap.Delta(m.You.At, t.At)
		if drawn[offset] == "" {
			continue
		}
		for digit := '1'; digit <= '9' && digits[t.Kind] == ""; digit++ {
			if key[string(digit)] == "" {
				digits[t.Kind], key[string(digit)] = string(digit), t.Kind
			}
		}
		drawn[offset] = cmp.Or(digits[t.Kind], drawn[offset])
	}
	drawn[world.Pos{}], key["@"] = "@", "the hero"

	lines := []string{"Map, with north at the top:"}
	for y := -mapDown; y <= mapDown; y++ {
		var row strings.Builder
		for x := -mapAcross; x <= mapAcross; x++ {
			row.WriteString(cmp.Or(drawn[world.Pos{X: x, Y: y}], " "))
		}
		if line := strings.TrimRight(row.String(), " "); line != "" {
			lines = append(lines, line)
		}
	}
	var entries []string
	for _, glyph := range world.Sorted(key) {
		entries = append(entries, glyph+" "+world.Line(key[glyph], mostName))
	}
	return strings.Join(append(lines, "Key: "+strings.Join(entries, "; ")), "\n")
}
