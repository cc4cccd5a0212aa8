package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/orders"
)

type orderArgs struct {
	Orders string `json:"orders"`
}

// orderTool has the forms in its description, and what each does in that of its argument. Some clients cut a tool's own at 2,000 characters.
func orderTool() mcp.Tool {
	return mcp.Tool{
		Name: "order",
		Description: `Replaces the hero's orders, and returns what was understood. It does not wait for them, so call wait next. ` +
			`Separate orders with commas, as in "never:fight, get:ITEM 4, go:start". Each step searches, gathers, builds and crafts ` +
			`for all that it needs, so name only the results. After the last step the hero follows goals of its own, so end with "wait" ` +
			`if it should stay. "` + orders.Cancel + `" drops all orders. The forms are: ` + usages() + ".",
		InputSchema: map[string]any{
			"type": "object", "required": []string{"orders"}, "additionalProperties": false,
			"properties": map[string]any{"orders": map[string]any{"type": "string", "description": meanings() + "\n" + orders.Grammar}},
		},
		Annotations: &mcp.ToolAnnotations{DestructiveHint: new(false)},
	}
}

func usages() string {
	var all []string
	for _, form := range orders.AllForms() {
		all = append(all, orders.Usage(form))
	}
	return strings.Join(all, "; ")
}

func meanings() (text string) {
	for _, form := range orders.AllForms() {
		text += fmt.Sprintf("%s: %s\n", form.Verb, form.Help)
	}
	return text
}

func (s *Server) order(ctx context.Context, args orderArgs) (string, error) {
	if _, err := s.entered(ctx); err != nil {
		return "", err
	}
	understood, err := s.hero.Order(ctx, args.Orders, Kind)
	switch {
	case errors.Is(err, client.ErrStopped):
		return "", stopped(err)
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil:
		return "", refusal(args.Orders, err)
	}
	v := s.hero.Latest()
	s.news.ordered(v)
	answer := "Understood: " + understood
	if understood == "" {
		answer = "The hero has no orders now, and follows goals of its own."
	}
	if v.Status().State != client.StatePlaying {
		answer += "\n" + standing(v)
	}
	return answer, nil
}

// refusal adds where the right words are to be found.
func refusal(text string, why error) error {
	advice := "The rulebook, look and memory have the game's names."
	if list, err := orders.Parse(text); err != nil || len(list) == 0 {
		advice = "The forms are: " + usages() + "."
	}
	return errors.New("The orders have not changed.\n" + untrusted(why.Error()) + "\n" + advice)
}
