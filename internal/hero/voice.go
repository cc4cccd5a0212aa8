package hero

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

const (
	// speechGap is the least ticks between two remarks, and speechLife how long one may wait its turn.
	speechGap, speechLife = 10, 100
	// reportGap is the least ticks between two lines to an owner, and mostReports how many may wait their turn.
	reportGap, mostReports = 2, 12
	// replyBatch is how long the hero goes on listening before it asks what to answer.
	// After replyLife ticks it is too late to.
	replyBatch, replyLife = 3, 400
	// The owner is told of up to mostRelayed speeches in relayTicks. The events have them all.
	mostRelayed, relayTicks = 5, 50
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
	// reports are the lines that an owner in the game is still to be told.
	reports     []utterance
	reportPause cooldown.Timer
	// news is the latest of those messages, unless that is a mere reply. It is missed if it was spoken with the owner out of sight.
	news, missed *memory.Message
	// addressedBy holds the ids of those who spoke to the hero, from tick since to tick last.
	addressedBy []string
	since, last int

	// In a game of rooms, owner is who is told when a player addresses the hero, if the orders are nobody's. caller is the latest who has.
	owner, caller string
	// relayed counts what has been passed on while relaying has run.
	relayed  int
	relaying cooldown.Timer
}

// utterance is a line, and the player that it is for if it is for one.
type utterance struct {
	text, to string
	private  bool
}

func (v *voice) queue(text string) {
	if text != "" {
		v.pending, v.queuedAt = text, v.mem.Now
	}
}

// report queues a message for an owner in the game, in as many lines as it takes.
func (v *voice) report(said memory.Message) {
	v.news, v.missed = nil, nil
	if said.Kind != memory.MessageReply {
		v.news = &said
	}
	line, private := "", said.Kind == memory.MessageHearsay
	for word := range strings.FieldsSeq(said.Text) {
		if line != "" && utf8.RuneCountInString(line+" "+word) > world.MaxSay {
			v.reports, line = append(v.reports, utterance{line, said.Player, private}), ""
		}
		line = strings.TrimSpace(line + " " + word)
	}
	v.reports = latest(append(v.reports, utterance{line, said.Player, private}), mostReports)
}

// unsaid has the words of an act that the server has dropped said again. A goal that speaks sees to that itself.
func (v *voice) unsaid(act world.Act) {
	if act.Say != "" && act.Do != world.DoTalk && act.Do != world.DoDrop {
		v.reports = latest(append([]utterance{{act.Say, act.To, act.Private}}, v.reports...), mostReports)
	}
}

// withoutEchoes leaves out the hero's own words, which some servers send back to it. It does not change events.
func (v *voice) withoutEchoes(events []world.Event, owners []string) []world.Event {
	echo := func(e world.Event) bool {
		unknown := v.mem.Sighting(e.From) == nil && !slices.Contains(owners, e.Name)
		return e.Kind == world.EventSpeech && (e.Name == v.name || unknown && !e.Private && v.mem.HasSaid(e.Text))
	}
	if !slices.ContainsFunc(events, echo) {
		return events
	}
	return slices.DeleteFunc(slices.Clone(events), echo)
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
	if speaker != nil && speaker.Talked > 0 && m.Now-speaker.Talked < 2 {
		return
	}
	near := speaker != nil && speaker.Seen == m.Now && m.Dist(speaker.At) <= closeBy
	if e.Scripted {
		return // A MUD's creatures greet everybody, and do not listen.
	}
	if !near && !e.Private && !memory.Names(world.Clip(e.Text, mostHeard), v.name) {
		return
	}
	m.Company().Addressed(e, false)
	if m.Book.Rooms {
		v.relay(e)
	}
	if v.quiet {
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

// relay tells the owner that a player has spoken to the hero. Where bots are allowed, somebody is usually expected to answer.
func (v *voice) relay(e world.Event) {
	m := v.mem
	v.caller = e.Name
	if !v.relaying.Active(m.Now) {
		v.relaying.Start(m.Now, relayTicks)
		v.relayed = 0
	}
	v.relayed++
	if v.relayed <= mostRelayed {
		m.Converse(memory.MessageHearsay, cmp.Or(m.Mission.Owner, v.owner), fmt.Sprintf("%s says to me: %q", e.Name, world.Line(e.Text, world.MaxSay)))
	}
}

// utter returns what rides on this tick's act and whom that is for, given the goal, which may be nil. ByHand means that the act is the user's own.
func (v *voice) utter(act world.Act, goal *activeGoal, byHand bool) utterance {
	m, text, to, private := v.mem, act.Say, "", false
	if v.missed != nil && m.Sees(m.Player(v.missed.Player)) {
		v.report(*v.missed)
	}
	switch {
	case byHand && text != "":
	case v.quiet || m.Standing.Forbids(world.Say):
		v.reports, text = nil, ""
	case text != "":
	case len(v.reports) > 0 && !v.reportPause.Active(m.Now) && m.You.Busy == 0 && act.Do != world.DoTalk:
		line := v.nextReport()
		text, to, private = line.text, line.to, line.private
	default:
		text = v.remark(act, goal)
		if text != "" {
			to, v.caller = v.caller, ""
		}
	}
	text = world.Line(text, world.MaxSay)
	if text != "" {
		m.Say(text)
	}
	if !m.Book.Rooms {
		return utterance{text: text}
	}
	return utterance{text, to, private}
}

// nextReport takes a line off the queue. The hero may have walked out of the owner's sight since it was put there.
func (v *voice) nextReport() utterance {
	m, line := v.mem, v.reports[0]
	v.reports = v.reports[1:]
	v.reportPause.Start(m.Now, reportGap)
	if len(v.reports) == 0 && v.news != nil && !m.Book.Rooms && !m.Sees(m.Player(v.news.Player)) {
		v.missed = v.news
	}
	return line
}

// remark returns what a model wants said, if its turn has come. The hero never makes one twice.
func (v *voice) remark(act world.Act, goal *activeGoal) (text string) {
	m := v.mem
	switch {
	case act.Do == world.DoTalk && goal != nil && goal.say != "":
		text, goal.say = goal.say, ""
	case !v.pause.Active(m.Now) && m.Now-v.queuedAt <= speechLife:
		text, v.pending = v.pending, ""
	}
	if text == "" || m.HasSaid(world.Line(text, world.MaxSay)) {
		return ""
	}
	v.pause.Start(m.Now, speechGap)
	return text
}
