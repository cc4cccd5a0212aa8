package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/orders"
)

// lookTokens is about the most in a look, apart from its map.
const lookTokens = 900

var lookTool = mcp.Tool{
	Name: "look",
	Description: "Shows the hero as it is now: its health and bag, its orders and their progress, what is around it, and a small map. " +
		"Each of the options that it lists is an order that would work now, and any other order can be given too.",
	Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},
}

func (s *Server) look(ctx context.Context, _ struct{}) (string, error) {
	v, err := s.entered(ctx)
	if err != nil {
		return "", err
	}
	var scene string
	err = s.hero.Do(ctx, client.Order{Visit: func(h *hero.Hero) { scene = h.Look(lookTokens) }})
	if errors.Is(err, client.ErrStopped) {
		v = s.hero.Latest()
		return standing(v) + "\n" + untrusted(append(self(v), err.Error())...), nil
	} else if err != nil {
		return "", err
	}
	var verbs []string
	for _, form := range orders.Forms(v.Memory.Book.Traits) {
		verbs = append(verbs, string(form.Verb))
	}
	v = s.hero.Latest()
	lines := append(append(doing(v), concerns(v)...), scene)
	return standing(v) + "\n" + untrusted(lines...) + "\nThe verbs of this game: " + strings.Join(verbs, ", ") + ".", nil
}

// standing is the first line of an answer. It has none of the game's words.
func standing(v *client.View) string {
	tick := v.Frame.N
	switch state := v.Status().State; state {
	case client.StatePaused, client.StateTakenOver:
		return fmt.Sprintf("Tick %d. The hero is %s by its owner, and carries out no orders until they hand it back on its page.", tick, state)
	case client.StateWon, client.StateLost:
		return fmt.Sprintf("Tick %d. The game is over, and the hero has %s.", tick, state)
	default:
		return fmt.Sprintf("Tick %d. The hero is %s.", tick, state)
	}
}

func doing(v *client.View) []string {
	if v.Goal == nil {
		return nil
	}
	return []string{fmt.Sprintf("Doing: %s, chosen by %s.", v.Goal.ID, v.Goal.By)}
}

func concerns(v *client.View) (lines []string) {
	for _, c := range v.Status().Attention {
		lines = append(lines, "Attention: "+c.Text)
	}
	return lines
}
