package crossfire

import (
	"strings"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

const (
	// mostInquiries bounds the questions that await an answer, and mostLines each answer.
	mostInquiries, mostLines = 16, 1024
	// listPrefix begins each line in which the server names a thing that is looked at.
	listPrefix = "- "
)

// inquiry is a question on its way. Its answer is whole once the command with its number is acknowledged.
type inquiry struct {
	command uint16
	lines   []string
	answer  func(lines []string)
}

// inquirer asks the server questions that take no game time, and gives each asker its own answer.
// An answer does not name its question and may be empty, so they are told apart by their order.
type inquirer struct {
	out     *packet.Outbox
	pending []inquiry
	// strides are those in flight. The server takes a look only after them.
	strides func() []*action
}

// lookAt asks the name of what is on top at an offset from the hero. The name is "" unless the cell is fully lit.
// The look allows for the strides in flight. Unless those are seen to go as forecast, there is no answer.
func (q *inquirer) lookAt(offset world.Pos, answer func(name string)) {
	aimed := func() bool { return true }
	if strides := q.strides(); len(strides) > 0 {
		last, viewpoint := strides[len(strides)-1], forecast(strides[0].from, strides)
		offset = offset.Sub(viewpoint.At.Sub(strides[0].from.At))
		aimed = func() bool { return last.ended() && last.to == viewpoint }
	}
	q.out.LookAt(offset)
	q.out.Sync()
	q.await(func(lines []string) {
		if !aimed() {
			return
		}
		for _, line := range lines {
			if name, listed := strings.CutPrefix(line, listPrefix); listed {
				answer(strings.TrimSuffix(name, "."))
				return
			}
		}
		answer("")
	})
}

// who asks which players are in the game.
func (q *inquirer) who(answer func(roster)) {
	q.out.Command("who")
	q.await(func(lines []string) { answer(parseRoster(lines)) })
}

func (q *inquirer) await(answer func([]string)) {
	if len(q.pending) < mostInquiries {
		q.pending = append(q.pending, inquiry{command: q.out.LastCommand(), answer: answer})
	}
}

// idle reports whether every question has been answered.
func (q *inquirer) idle() bool { return len(q.pending) == 0 }

// hear takes a line of the answer to the oldest question.
func (q *inquirer) hear(line string) {
	if !q.idle() && len(q.pending[0].lines) < mostLines {
		q.pending[0].lines = append(q.pending[0].lines, line)
	}
}

// acknowledge hands out the answers that came before the command with a number, which may have wrapped round.
func (q *inquirer) acknowledge(command uint16) {
	for !q.idle() && int16(command-q.pending[0].command) >= 0 {
		first := q.pending[0]
		q.pending = q.pending[1:]
		first.answer(first.lines)
	}
}
