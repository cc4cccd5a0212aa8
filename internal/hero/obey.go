package hero

import (
	"errors"
	"fmt"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// obey carries out a command, or says why it has changed nothing.
func (h *Hero) obey(c Command) error {
	switch err := h.checkCommand(c.Act); {
	case err != nil:
		return err
	case h.console.Outside && c.Act != nil && c.Act.Do == world.DoType:
		return h.typeOutside(c.Act.Command)
	case h.console.Question != "" && c.Tell != nil:
		return h.typeOutside(oneLine(*c.Tell))
	case c.Go != nil && h.mem != nil && h.mem.Book.Rooms:
		return errors.New("a MUD has no cells; order go: and a room's title")
	}
	if c.Mode != "" {
		h.controls.setMode(c.Mode)
	}
	switch begun := h.Entered(); {
	case !begun && c.Mission != nil:
		h.cfg.Mission = c.Mission
	case !begun && (c.Tell != nil || c.Orders != nil):
		return errors.New("the hero has not entered a world yet")
	case h.mem == nil:
	case c.Mode == ModePlaying:
		h.agenda.replan()
	case c.Mode != "":
		h.walk.cancel()
	case c.Mission != nil:
		err := h.talk.assign(*c.Mission, c.Unattended)
		if err == nil {
			h.remindOfMode()
		}
		return err
	case c.Orders != nil:
		return h.talk.order(*c.Orders, c.By)
	case c.Tell != nil:
		return h.tell(*c.Tell)
	case c.Go != nil:
		if h.controls.mode == ModePaused {
			h.controls.setMode(ModePlaying)
			h.controls.respond(false, "The hero is no longer paused, and is going to %s.", c.Go)
		}
		h.controls.pressed = nil
		h.walk.start(*c.Go)
	default:
		h.walk.cancel()
		h.controls.press(c)
	}
	return nil
}

// tell takes a line from the page. New orders set the hero going, since they would otherwise seem to be ignored.
func (h *Hero) tell(line string) error {
	if mode, asked := h.modeAskedFor(line); asked {
		h.mem.Converse(memory.MessageOwner, "", line)
		h.mem.Converse(memory.MessageReply, "", fmt.Sprintf("I am %s now, and my orders have not changed.", mode))
		return h.obey(Command{Mode: mode})
	}
	ordered, err := h.talk.hear(line, "")
	if !ordered || h.controls.mode == ModePlaying {
		return err
	}
	if h.mem.Mission.Text == "" {
		h.remindOfMode()
		return nil
	}
	if h.controls.mode == ModeManual {
		h.controls.respond(false, "You are no longer in control, since the hero has new orders.")
	} else {
		h.controls.respond(false, "The hero is no longer paused, since it has new orders.")
	}
	h.controls.setMode(ModePlaying)
	return nil
}

// modeAskedFor reads the words that stand for the Pause button. To a hero that is playing, "carry on" cancels its orders.
func (h *Hero) modeAskedFor(line string) (mode Mode, asked bool) {
	switch strings.Join(world.Words(line), " ") {
	case "pause":
		return ModePaused, true
	case "resume", "unpause":
		return ModePlaying, true
	case "carry on", "continue", "go on":
		return ModePlaying, h.controls.mode != ModePlaying
	}
	return "", false
}

// remindOfMode follows a change of orders that the hero cannot yet act on.
func (h *Hero) remindOfMode() {
	switch h.controls.mode {
	case ModePaused:
		h.controls.respond(false, "The hero is still paused.")
	case ModeManual:
		h.controls.respond(false, "You still have control.")
	}
}

// recallPause pauses a hero that was paused when its last run ended, unless this one has said what it should do.
func (h *Hero) recallPause() {
	m, given := h.mem, h.cfg.Mission
	ordered := given != nil && oneLine(*given) != "" && oneLine(*given) != m.Mission.Text
	if m.Paused && !m.Over && !h.controls.chosen && !h.cfg.Resume && !ordered {
		h.controls.mode = ModePaused
		h.out.notice("%s is still paused; press Resume on the page, or give --resume", h.cfg.Name)
	}
}

// handAct is the act of a hero that the user has taken over: their next press, or a step of the walk that they have sent it on.
func (h *Hero) handAct() world.Act {
	if h.walk.underWay() {
		act, _ := h.agenda.work()
		return h.heldBack(act)
	}
	act := h.planner.Map.Aim(h.controls.act(h.mem, h.flight.Lag()))
	h.creditUser(act)
	return act
}

// pausedAct is what a paused hero does when no reflex is called for. It fetches for a need that is running out, and otherwise stays.
func (h *Hero) pausedAct() world.Act {
	if !h.chooser.provide() {
		return wait
	}
	act, _ := h.agenda.work()
	return act
}

// endGame closes the hero's goals when the server has ended the game. The one that was under way at a win has won it.
func (h *Hero) endGame(e world.Event) {
	h.tally.Won, h.turn.open = e.Won, false
	h.result = &Result{Won: e.Won, Text: world.Line(e.Text, world.MaxSay)}
	verdict := "the game was lost"
	if e.Won {
		verdict = "the game was won"
		h.agenda.end(h.agenda.active(), memory.Done, verdict)
	}
	h.agenda.drop(memory.Stopped, verdict)
}

// pursuing reports whether the mode lets the hero get on with its active goal.
func (h *Hero) pursuing() bool {
	switch h.controls.mode {
	case ModePaused:
		return h.chooser.providing()
	case ModeManual:
		return h.walk.underWay()
	}
	return true
}
