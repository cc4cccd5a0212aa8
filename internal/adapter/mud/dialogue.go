package mud

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/adapter/mud/prose"
	"github.com/errant/errant/internal/world"
)

const (
	// A command may get no answer at all for answerTimeout, and only other news for newsTimeout, as when a fight makes the hero wait its turn.
	answerTimeout, newsTimeout = 20 * time.Second, 4 * time.Second
	// Some commands have no answer. One that leaves the hero where it is waits briefTimeout, or muteTimeout if it has gone unanswered before.
	briefTimeout, muteTimeout = 5 * time.Second, 1500 * time.Millisecond
	// grace is how long an answer that is not understood may yet be followed by one that is.
	grace = 300 * time.Millisecond
	// deadAfter is how many commands in a row a server may ignore, before it is taken to be gone.
	deadAfter = 3
)

var errSilent = errors.New("the server has stopped answering")

// answer is what has come since a command.
type answer struct {
	profile *profile.Profile
	// lines are those that are no news of the game's own accord. spoken is what creatures have said.
	lines  []prose.Line
	spoken []string
	// room is true if one was shown, and arrived if the hero has entered it. blow is true if the hero has struck one, or slain something.
	room, arrived, blow bool
}

// is reports whether a line is one of some messages.
func (a answer) is(messages ...profile.Message) bool {
	return slices.ContainsFunc(a.lines, func(line prose.Line) bool {
		return slices.ContainsFunc(messages, func(m profile.Message) bool { return a.profile.Is(m, strings.TrimSpace(line.Text)) })
	})
}

func (a answer) empty() bool { return len(a.lines)+len(a.spoken) == 0 && !a.room }

// texts are its lines, and then what was spoken.
func (a answer) texts() (texts []string) {
	for _, line := range a.lines {
		texts = append(texts, line.Text)
	}
	return append(texts, a.spoken...)
}

// String gives the start of it, as one line.
func (a answer) String() string {
	const most = 400
	return world.Line(strings.Join(a.texts(), " "), most)
}

// refusals are the messages that end the wait for any command.
var refusals = []profile.Message{profile.Unknown, profile.Asleep, profile.Seated, profile.InFight}

// dialogue types commands one at a time, and waits for their answers.
type dialogue struct {
	*session
	// ignored counts the commands in a row that have had no answer, and sent counts all.
	ignored, sent int
	// mute holds the verbs that last had no answer. Until busyUntil the game may be making the hero wait, as some do after a save.
	mute      map[string]bool
	busyUntil time.Time
}

// idle reads whatever comes until a deadline, or until stop is true if that is not nil. Outside the game it leaves all to the login.
func (d *dialogue) idle(deadline time.Time, stop func() bool) {
	for d.lobby == nil {
		b, ok := d.next(deadline, stop)
		if !ok {
			return
		}
		d.read(b, new(answer))
		if stop != nil && stop() || time.Now().After(deadline) {
			return
		}
	}
}

// read passes a block to the scene, unless that shows that the hero has been put out of the game.
func (d *dialogue) read(b block, into *answer) {
	d.ignored, into.profile = 0, d.cfg.Profile
	d.scene.read(b, into)
	d.usurped = into.is(profile.Replaced)
	if atMenu(d.cfg.Profile, into.texts(), b.prompt) {
		d.scene.die("You were put out of the game.")
		d.emit()
		d.lobby, d.term.ready = &world.Lobby{}, slices.Insert(d.term.ready, 0, b)
	}
}

// over reports whether the hero is no longer in the game.
func (d *dialogue) over() bool { return d.err != nil || d.lobby != nil }

// ask sends a command at the hero's pace, and returns its answer. That ends at once if done is true of it, and otherwise soon after any line.
// Expect, if not nil, is called just before the command leaves, and may call it off.
func (d *dialogue) ask(command string, expect func() bool, done func(answer) bool) answer {
	a := answer{profile: d.cfg.Profile}
	d.idle(d.sentAt.Add(d.cfg.Pace), d.over)
	d.scene.expect(nothing, "")
	if d.over() || expect != nil && !expect() {
		return a
	}
	d.write(command)
	d.sent++
	d.ignored++
	verb, _, _ := strings.Cut(command, " ")
	defer func() { d.noteAnswer(verb) }()
	for deadline, heard := d.sentAt.Add(d.patience(verb)), false; !d.over() && time.Now().Before(deadline); {
		b, ok := d.next(deadline, nil)
		if !ok {
			break
		}
		wasEmpty := a.empty()
		d.read(b, &a)
		switch {
		case a.is(refusals...), done != nil && done(a), done == nil && !a.empty():
			return a
		case wasEmpty && !a.empty():
			deadline = time.Now().Add(grace + min(time.Since(d.sentAt), time.Second))
		case a.empty() && !heard:
			deadline = time.Now().Add(newsTimeout)
		}
		heard = true
	}
	if d.ignored >= deadAfter {
		d.fail(errSilent)
	}
	return a
}

// patience is how long to wait for any answer. The last command before a server is given up always has the longest.
func (d *dialogue) patience(verb string) time.Duration {
	switch {
	case d.scene.expected >= trying || d.ignored >= deadAfter || time.Now().Before(d.busyUntil):
		return answerTimeout
	case d.mute[verb]:
		return muteTimeout
	}
	return briefTimeout
}

func (d *dialogue) noteAnswer(verb string) {
	delete(d.mute, verb)
	if d.ignored > 0 && len(d.mute) < mostKinds {
		d.mute[verb] = true
	}
}

// attempt is one thing to be typed, in whichever of the profile's ways the game knows.
type attempt struct {
	command profile.Command
	// args fill the placeholders, as in [profile.Profile.Commands].
	args []string
	// expect and done are as for ask. Retry lists the messages for which the next way is tried too, unless the answer is also one of final.
	expect       func() bool
	done         func(answer) bool
	retry, final []profile.Message
}

// try makes an attempt. Known is false if the game has no such command. A hero that turns out to be lying down gets up and tries again.
func (d *dialogue) try(t attempt) (a answer, known bool) {
	a.profile = d.cfg.Profile
	written := d.cfg.Profile.Commands(t.command)
	for i, command := range d.cfg.Profile.Commands(t.command, t.args...) {
		if d.unknown[written[i]] {
			continue
		}
		a = d.askStanding(command, t.expect, t.done)
		if a.is(profile.Unknown) && len(a.lines) <= shortAnswer {
			// Some games say the same of a command whose target is wrong.
			if len(t.args) == 0 || slices.Contains([]profile.Command{profile.Consider, profile.Attack, profile.Dispose}, t.command) {
				d.unknown[written[i]] = true
			}
			continue
		}
		known = true
		if !a.is(t.retry...) || a.is(t.final...) {
			break
		}
	}
	return a, known
}

// shortAnswer is the most lines of a refusal. A longer answer only happens to have such words.
const shortAnswer = 3

// do is try for a command whose answer is whatever comes first.
func (d *dialogue) do(command profile.Command, args ...string) (a answer, known bool) {
	return d.try(attempt{command: command, args: args})
}

// has reports whether the game may have a command.
func (d *dialogue) has(command profile.Command) bool {
	return slices.ContainsFunc(d.cfg.Profile.Commands(command), func(written string) bool { return !d.unknown[written] })
}

func (d *dialogue) askStanding(command string, expect func() bool, done func(answer) bool) answer {
	a := d.ask(command, expect, done)
	if len(a.lines) > shortAnswer || !a.is(profile.Asleep, profile.Seated) {
		return a
	}
	d.scene.body.posture = seated
	if a.is(profile.Asleep) {
		d.scene.body.posture = asleep
	}
	d.stand()
	return d.ask(command, expect, done)
}

// stand gets the hero to its feet.
func (d *dialogue) stand() {
	body := &d.scene.body
	first := func(command profile.Command) (a answer) {
		for _, text := range d.cfg.Profile.Commands(command) {
			return d.ask(text, nil, nil)
		}
		return a
	}
	if body.posture == asleep {
		if a := first(profile.Wake); a.room || strings.Contains(a.String(), "stand") {
			body.posture = standing
		}
	}
	if body.posture != standing {
		first(profile.Stand)
	}
	body.posture = standing
}
