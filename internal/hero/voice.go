package hero

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// speechGap is the least ticks between two remarks, and speechLife how long one may wait its turn.
	speechGap  = 10
	speechLife = 100
	// replyBatch is how long the hero goes on listening before it asks what to answer.
	replyBatch = 3
	// replyOptions is few enough to leave a turn room for what was said.
	replyOptions = 15
	// replyLife is the ticks after which it is too late to answer.
	replyLife = 400
	// closeBy is how near a speaker must stand to be addressing the hero without naming it.
	closeBy = 3
)

// voice is what the hero has to say, and whom it owes an answer.
type voice struct {
	pending  string
	queuedAt int
	quietTil int
	// addressed holds the ids of those who spoke to the hero, from tick since to tick last.
	addressed   []string
	since, last int
}

func (v *voice) queue(text string, now int) {
	if text != "" {
		v.pending, v.queuedAt = text, now
	}
}

func (v *voice) owesReply(now int) bool {
	return len(v.addressed) > 0 && now-v.since >= replyBatch && now-v.last < replyLife
}

// answered settles what was heard up to a tick.
func (v *voice) answered(tick int) {
	if v.last <= tick {
		v.addressed = nil
	}
}

// listen notes speech that is meant for the hero. The answer to its own talk is not such speech.
func (h *Hero) listen(e world.Event) {
	m, v := h.mem, &h.voice
	speaker := m.Sighting(e.From)
	if h.cfg.Quiet || speaker != nil && speaker.Talked > 0 && m.Now-speaker.Talked < 2 {
		return
	}
	near := speaker != nil && speaker.Seen == m.Now && m.Dist(speaker.At) <= closeBy
	if !near && !memory.Names(world.Clip(e.Text, 500), h.cfg.Name) {
		return
	}
	if len(v.addressed) == 0 {
		v.since = m.Now
	}
	v.last = m.Now
	if !slices.Contains(v.addressed, e.From) {
		v.addressed = append(latest(v.addressed, 7), e.From)
	}
}

// utter returns what rides on this tick's act. The hero never says a thing twice.
func (h *Hero) utter(act world.Act) string {
	m, v := h.mem, &h.voice
	var text string
	switch {
	case act.Say != "":
		m.Say(act.Say) // The user's own words.
		return act.Say
	case act.Do == world.DoTalk && h.goal != nil && h.goal.say != "":
		text, h.goal.say = h.goal.say, ""
	case m.Now >= v.quietTil && m.Now-v.queuedAt <= speechLife:
		text, v.pending = v.pending, ""
	}
	text = world.Line(text, world.MaxSay)
	if text == "" || h.cfg.Quiet || m.HasSaid(text) {
		return ""
	}
	v.quietTil = m.Now + speechGap
	m.Say(text)
	return text
}
