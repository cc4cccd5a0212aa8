package dialect

import (
	"cmp"
	"regexp"
	"strconv"

	"github.com/errant/errant/internal/brain"
)

const (
	// A model that thinks is given leastRoom tokens for it, and mostRoom if it uses those up.
	leastRoom, mostRoom = 4096, 16384
	// leastLimit is the fewest tokens that an answer can be written in.
	leastLimit = 256
)

// Thinking is how much to ask for. It is ThinkAuto only while that leaves it to the model. Eager turns it off without waiting for trouble.
func (n *Negotiator) Thinking(eager bool) brain.Thinking {
	if n.thinking == brain.ThinkAuto && (eager || n.now.Thinks) {
		return brain.ThinkOff
	}
	return n.thinking
}

// Effort returns the value to send in a field that sets how hard to think, or nothing. Least is that field's lowest value.
func (n *Negotiator) Effort(level brain.Thinking, field, least string) string {
	var values []string
	switch level {
	case brain.ThinkOff:
		values = []string{least, string(brain.ThinkLow)}
	case brain.ThinkLow, brain.ThinkMid, brain.ThinkHigh:
		values = []string{string(level)}
	}
	for _, value := range values {
		if n.Use(Switch(field, value)) {
			return value
		}
	}
	return ""
}

// LessRoom implements brain.Adaptable.
func (n *Negotiator) LessRoom() bool {
	had := n.now.Room
	n.now.Room /= 2
	if n.now.Room < leastLimit {
		n.now.Room = 0
	}
	return had > 0
}

// Limit is the most tokens that the model may write, for an answer that may take some.
func (n *Negotiator) Limit(answer int) int {
	limit := answer + n.now.Room
	return min(limit, cmp.Or(n.now.MostOutput, limit))
}

// turnDown has thinking turned off from now on, unless the user has chosen a level. It reports whether that is a change.
func (n *Negotiator) turnDown() bool {
	changed := n.thinking == brain.ThinkAuto && !n.now.Thinks
	n.now.Thinks = n.now.Thinks || changed
	return changed
}

// OutOfRoom is the fault for an answer whose thinking used up all of its tokens.
func (n *Negotiator) OutOfRoom() *brain.Fault {
	used, remedy := n.limit, ""
	if n.turnDown() {
		remedy = " and with thinking turned down (--thinking chooses)"
	}
	if !n.roomRefused {
		n.now.Room = min(max(n.now.Room*mostRoom/leastRoom, leastRoom), mostRoom)
	}
	if limit := n.Limit(n.answer); limit > used || remedy != "" {
		return brain.Faultf(brain.Adjusted, "its thinking used up all %d tokens; asking again with %d%s", used, limit, remedy)
	}
	return brain.Faultf(brain.BadAnswer, "its thinking used up all %d tokens, which is the most that it can be given; %s", used, n.quieter())
}

// ContextFull is the fault for an answer whose thinking reached the end of the model's context.
func (n *Negotiator) ContextFull(chained bool) *brain.Fault {
	const what = "its thinking filled the model's context"
	if n.turnDown() && !chained {
		return brain.Faultf(brain.Adjusted, "%s; asking again with thinking turned down, as --thinking off does", what)
	}
	return TooLong(what+"; "+n.quieter(), chained)
}

// OnlyThought is the fault for an answer that ended with its thinking.
func (n *Negotiator) OnlyThought() *brain.Fault {
	const what = "its answer was empty but for its thinking"
	if n.turnDown() {
		return brain.Faultf(brain.Adjusted, "%s; asking again with thinking turned down, as --thinking off does", what)
	}
	return brain.Faultf(brain.BadAnswer, "%s; %s", what, n.quieter())
}

// quieter is the remedy for a model that thinks too much.
func (n *Negotiator) quieter() string {
	if n.Thinking(false) == brain.ThinkOff {
		return "its server does not turn thinking off, so choose a model that does not think"
	}
	return "try --thinking off"
}

var number = regexp.MustCompile(`\d+`)

// lowerLimit answers a server that will not let the model write so much. The highest lower number that it says is taken
// for its limit, and otherwise half is tried. It reports whether an answer still fits.
func (n *Negotiator) lowerLimit(said string) bool {
	most := 0
	for _, digits := range number.FindAllString(said, -1) {
		if v, err := strconv.Atoi(digits); err == nil && v >= 2*leastLimit && v < n.limit {
			most = max(most, v)
		}
	}
	most = cmp.Or(most, n.limit/2)
	if most >= leastLimit {
		n.now.MostOutput = most
	}
	return most >= leastLimit
}
