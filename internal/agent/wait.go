package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/world"
)

const (
	// A wait lasts usualSeconds unless it is told otherwise. Most clients give up on a call after 60.
	usualSeconds, mostSeconds = 45, 600
	// mostNews is how many events one answer tells of, and mostLine how many characters each may have.
	mostNews, mostLine = 12, 240
)

type waitArgs struct {
	Seconds float64 `json:"seconds,omitempty" jsonschema:"the longest to wait, up to 600; the default is 45"`
}

var waitTool = mcp.Tool{
	Name: "wait",
	Description: "Lets the hero play until its orders end or fail, or it dies, or something needs attention, or the time is up. " +
		"It says which, and what has happened since the last wait. If the orders are still under way, and can end, call it again.",
	Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},
}

func (s *Server) wait(ctx context.Context, args waitArgs) (string, error) {
	if args.Seconds < 0 || args.Seconds > mostSeconds {
		return "", fmt.Errorf("seconds is from 1 to %d; leave it out for %d", mostSeconds, usualSeconds)
	} else if args.Seconds == 0 {
		args.Seconds = usualSeconds
	}
	timed, cancel := context.WithTimeout(ctx, time.Duration(args.Seconds*float64(time.Second)))
	defer cancel()
	if _, err := s.entered(timed); err != nil {
		return "", err
	}
	var (
		reason string
		lines  []string
	)
	v, err := s.hero.Await(timed, func(v *client.View) bool {
		reason = s.news.reason(v)
		return reason != ""
	})
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err() // Nobody would read the news, so it is kept.
	case v.Memory == nil:
		return "", errors.New("the hero is between two worlds; try again")
	case errors.Is(err, client.ErrStopped):
		reason, lines = "There is nothing more to wait for.", []string{err.Error()}
	case err != nil && v.Checklist.Endless && v.Summary.Mission == memory.MissionWorking:
		reason = "The time is up. What is left of the orders never ends, and goes on until it is replaced."
	case err != nil && v.Summary.Mission == memory.MissionWorking:
		reason = "The time is up, and the orders are still in force."
	case err != nil:
		reason = "The time is up. No orders are under way."
	}
	before := s.news.catchUp(v)
	lines = slices.Concat(lines, checklist(v.Checklist), doing(v), concerns(v), happenings(before, v), self(v))
	return fmt.Sprintf("%s %d ticks have passed. %s\n%s", reason, max(v.Frame.N-before.Frame.N, 0), standing(v), untrusted(lines...)), nil
}

// checklist tells of the step that the hero has got to, and of any rule that it has had to break.
func checklist(c orders.Checklist) (lines []string) {
	at := slices.IndexFunc(c.Steps, func(e orders.Entry) bool { return e.State != orders.StateDone })
	if at >= 0 {
		step := c.Steps[at]
		line := fmt.Sprintf("Step %d of %d, %s: %s", at+1, len(c.Steps), step.Text, step.State)
		if step.Of > 1 {
			line += fmt.Sprintf(", %d of %d", step.Done, step.Of)
		}
		lines = append(lines, strings.TrimSuffix(line+"; "+step.Why, "; "))
	}
	for _, rule := range c.Rules {
		if rule.State == orders.StateBroken {
			lines = append(lines, "Broken, "+rule.Text+": "+rule.Why)
		}
	}
	return lines
}

// routine are the kinds of event that are left out, since the rest of an answer tells of them.
var routine = []string{world.EventHurt, world.EventOffers, memory.EventSaid}

// weights say which kinds of event matter more or less than the rest.
var weights = map[string]int{world.EventSpeech: -1, memory.EventMission: 1, world.EventDied: 2}

// happenings lists what has come between two views, oldest first. If there is too much, speech gives way first, and a death last.
func happenings(before, now *client.View) (lines []string) {
	serial, tick := before.Memory.Serial, before.Memory.Now
	if before.Summary.World != now.Summary.World {
		serial, tick, lines = 0, 0, []string{"The hero is in another world now."}
	}
	events := slices.DeleteFunc(slices.Clone(now.Memory.Events), func(e memory.Event) bool {
		return e.ID <= serial && e.Last <= tick || slices.Contains(routine, e.Kind)
	})
	for _, said := range now.Memory.Conversation {
		if said.ID > serial && said.Kind == memory.MessageOwner {
			events = append(events, memory.Event{Last: said.Tick, Kind: said.Kind, Text: said.Text})
		}
	}
	slices.SortStableFunc(events, func(a, b memory.Event) int { return a.Last - b.Last })
	if surplus := len(events) - mostNews; surplus > 0 {
		lines = append(lines, fmt.Sprintf("At least %d events are left out, which memory can find.", surplus))
	}
	for len(events) > mostNews {
		least := slices.Index(events, slices.MinFunc(events, func(a, b memory.Event) int { return weights[a.Kind] - weights[b.Kind] }))
		events = slices.Delete(events, least, least+1)
	}
	for _, e := range events {
		lines = append(lines, eventLine(e))
	}
	return lines
}

func eventLine(e memory.Event) string {
	if e.Count > 1 {
		e.Text = fmt.Sprintf("%s (%d times)", world.Line(e.Text, mostLine-len(" (9999 times)")), e.Count)
	}
	if e.Kind == world.EventSpeech {
		return fmt.Sprintf("tick %d: %q says %q", e.Last, e.Name, world.Line(e.Text, mostLine))
	}
	return fmt.Sprintf("tick %d, %s: %s", e.Last, e.Kind, world.Line(e.Text, mostLine))
}

// self is the hero's place, stats and bag.
func self(v *client.View) []string {
	const mostBag = 600
	you, line := v.Frame.You, "At "+v.Frame.You.At.String()
	if room := v.Memory.Room(you.Area); room != nil {
		line = fmt.Sprintf("In %q", room.Title)
	}
	for _, name := range world.Sorted(you.Stats) {
		line += fmt.Sprintf(", %s %d/%d", name, you.Stats[name].Now, you.Stats[name].Most)
	}
	if all := len(v.Memory.Book.Milestones); all > 0 {
		line += fmt.Sprintf(", with %d of %d milestones", len(v.Summary.Milestones), all)
	}
	return []string{world.Line(line, mostLine) + ".", "Bag: " + world.Line(you.Bag.String(), mostBag) + "."}
}
