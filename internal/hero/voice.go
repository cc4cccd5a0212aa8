package hero

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

const (
	// speechGap is the least ticks between two remarks, and speechLife how long one may wait its turn.
	speechGap, speechLife = 10, 100
	// replyBatch is how long the hero goes on listening before it asks what to answer.
	// After replyLife ticks it is too late to.
	replyBatch, replyLife = 3, 400
	// closeBy is how near a speaker must stand to be addressing the hero without naming it.
	closeBy = 3
	// mostHeard is how much of a speech is searched for the hero's name, and mostSpeakers how many it can owe an answer.
	mostHeard, mostSpeakers = 500, 8
)

// voice is what the hero has to say, and whom it owes an answer.
type voice struct {
	mem   *memory.Memory
	name  string
	quiet bool

	pending  string
	queuedAt int
	pause    cooldown.Timer
	// addressedBy holds the ids of those who spoke to the hero, from tick since to tick last.
	addressedBy []string
	since, last int
}

func (v *voice) queue(text string) {
	if text != "" {
		v.pending, v.queuedAt = text, v.mem.Now
	}
}

func (v *voice) owesReply() bool {
	return len(v.addressedBy) > 0 && v.mem.Now-v.since >= replyBatch && v.mem.Now-v.last < replyLife
}

// answered settles what was heard up to a tick.
func (v *voice) answered(tick int) {
	if v.last <= tick {
		v.addressedBy = nil
	}
}

// listen notes speech that is meant for the hero. The answer to its own talk is not such speech.
func (v *voice) listen(e world.Event) {
	m, speaker := v.mem, v.mem.Sighting(e.From)
	if v.quiet || speaker != nil && speaker.Talked > 0 && m.Now-speaker.Talked < 2 {
		return
	}
	near := speaker != nil && speaker.Seen == m.Now && m.Dist(speaker.At) <= closeBy
	if !near && !memory.Names(world.Clip(e.Text, mostHeard), v.name) {
		return
	}
	if len(v.addressedBy) == 0 {
		v.since = m.Now
	}
	v.last = m.Now
	if !slices.Contains(v.addressedBy, e.From) {
		v.addressedBy = append(latest(v.addressedBy, mostSpeakers-1), e.From)
	}
}

// utter returns what rides on this tick's act, given the goal, which may be nil. The hero never says a thing twice.
func (v *voice) utter(act world.Act, goal *activeGoal) string {
	m := v.mem
	var text string
	switch {
	case act.Say != "":
		m.Say(act.Say) // These are the user's own words.
		return act.Say
	case act.Do == world.DoTalk && goal != nil && goal.say != "":
		text, goal.say = goal.say, ""
	case !v.pause.Active(m.Now) && m.Now-v.queuedAt <= speechLife:
		text, v.pending = v.pending, ""
	}
	text = world.Line(text, world.MaxSay)
	if text == "" || v.quiet || m.HasSaid(text) {
		return ""
	}
	v.pause.Start(m.Now, speechGap)
	m.Say(text)
	return text
}
