package braintest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Answer is the fields of a model's text.
type Answer map[string]any

// Described returns what the prompt says of an option.
func (r Request) Described(id string) string {
	for line := range strings.Lines(r.Input) {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line), id+" - "); ok {
			return rest
		}
	}
	return ""
}

// Find returns the first option that starts with one of prefixes, or else the first of all.
func (r Request) Find(prefixes ...string) string {
	for _, prefix := range prefixes {
		if i := slices.IndexFunc(r.Options, func(id string) bool { return strings.HasPrefix(id, prefix) }); i >= 0 {
			return r.Options[i]
		}
	}
	return r.Options[0]
}

var (
	nextTurn = regexp.MustCompile(`next turn is in about (\d+) ticks`)
	takes    = regexp.MustCompile(`(\d+) (ticks|steps)`)
)

// Sensible does as the master prompt asks. It takes the milestones in order,
// and when there are none it explores and then makes things, for as long as it
// is told that its answer must last.
func Sensible(r Request) string {
	answer := Answer{"thoughts": "The next milestone comes first.", "goal": "Reach the milestones", "plan": "Take them in order", "mission": "working"}
	var milestones []string
	for _, id := range r.Options {
		if about := r.Described(id); strings.HasPrefix(about, "milestone") || strings.HasPrefix(about, "the mission") || strings.HasPrefix(about, "your lost bag") {
			milestones = append(milestones, id)
		}
	}
	if r.Options[0] == "continue:goal" {
		milestones = r.Options[:1]
	}
	if len(milestones) > 0 {
		answer["action"], answer["then"] = milestones[0], milestones[1:min(len(milestones), 4)]
		return JSON(answer)
	}

	last := 100
	if match := nextTurn.FindStringSubmatch(r.Input); match != nil {
		last, _ = strconv.Atoi(match[1])
	}
	then := []string{}
	for _, id := range r.Later {
		if match := takes.FindStringSubmatch(r.Described(id)); match != nil && match[2] == "ticks" && len(then) < 1 {
			ticks, _ := strconv.Atoi(match[1])
			then, last = append(then, id), last-ticks/2
		}
	}
	ways := slices.DeleteFunc(slices.Clone(r.Options), func(id string) bool { return !strings.HasPrefix(id, "explore:") })
	answer["action"], answer["count"], answer["then"] = r.Options[0], max(last/40, 1), then
	if len(ways) > 0 {
		answer["action"] = ways[r.Turns/2%len(ways)]
	}
	answer["thoughts"], answer["goal"], answer["plan"] = "All is done, so I shall see the world.", "Explore", "Roam, then make something"
	return JSON(answer)
}

// Prefers always answers with the first option that starts with one of prefixes.
func Prefers(prefixes ...string) Strategy {
	return func(r Request) string { return JSON(Answer{"action": r.Find(prefixes...)}) }
}
