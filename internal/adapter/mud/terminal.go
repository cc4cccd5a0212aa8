package mud

import (
	"bytes"
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/encoding"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/adapter/mud/prose"
	"github.com/errant/errant/internal/adapter/mud/telnet"
	"github.com/errant/errant/internal/world"
)

const (
	// MaxLine is the most bytes in a line of the game's.
	MaxLine = 64 << 10
	// keptLine is how much of a line is read and shown, in bytes. The rest is dropped.
	keptLine = 2000
	// mostLines ends a block that has no prompt. mostShown is the most lines that one frame carries.
	mostLines, mostShown = 400, 200
	// A silence ends a block after shortSilence, or after longSilence if a prompt is to be expected.
	shortSilence, longSilence = 250 * time.Millisecond, time.Second
)

// block is what the game has said up to a prompt, a mark or a silence.
type block struct {
	lines []prose.Line
	// prompt is the last line, if that has been left open.
	prompt string
}

// last is the prompt, or else the last line that has any text.
func (b block) last() string {
	text := b.prompt
	for i := len(b.lines) - 1; text == "" && i >= 0; i-- {
		text = strings.TrimSpace(b.lines[i].Text)
	}
	return text
}

// terminal turns a game's stream into blocks, and keeps a transcript.
type terminal struct {
	profile *profile.Profile
	wire    *telnet.Conn
	charset encoding.Encoding
	secrets *secrets
	painter prose.Painter
	prompts promptShapes

	// playing is false during a login, when any open line may be a question. hidden is true while the server hides what is typed.
	playing, hidden bool
	// open is the line that has yet to end, and lines are those of the block that has yet to.
	open  []byte
	lines []prose.Line
	ready []block
	// heardAt is when text last came, or zero once the silence after it has been dealt with.
	heardAt time.Time
	// typed is the latest command, until the line comes that would be its echo.
	typed      string
	transcript []world.TextLine
}

// feed takes in some text.
func (t *terminal) feed(text []byte, now time.Time) error {
	t.heardAt = now
	for line := range bytes.Lines(text) {
		t.open = append(t.open, line...)
		if len(t.open) > MaxLine {
			return fmt.Errorf("a line from the server is %w of %d bytes", telnet.ErrLimit, MaxLine)
		}
		if line[len(line)-1] == '\n' {
			t.endLine()
		}
	}
	if t.playing && len(t.open) > 0 && t.prompts.whole(t.peek()) {
		t.endBlock(true)
	}
	return nil
}

func (t *terminal) decode() string {
	text, _ := t.charset.NewDecoder().Bytes(t.open) // What cannot be read becomes a replacement character.
	return string(text)
}

// peek is the text of the open line.
func (t *terminal) peek() string {
	if len(t.open) > keptLine {
		return "…"
	}
	painter := t.painter
	return painter.Paint(t.decode()).Text
}

func (t *terminal) takeOpen() prose.Line {
	line := t.secrets.scrub(t.painter.Paint(t.decode()))
	t.open = t.open[:0]
	if len(line.Text) > keptLine {
		line, _ = line.Cut(len(strings.ToValidUTF8(line.Text[:keptLine], "")))
	}
	return line
}

// endLine also parts a prompt from any text that has joined it.
func (t *terminal) endLine() {
	line := t.takeOpen()
	if n := t.prompts.leading(line.Text); t.playing && n > 0 {
		prompt, rest := line.Cut(n)
		t.closeBlock(prompt)
		line = rest
	}
	text := strings.TrimSpace(line.Text)
	echoed := text != "" && text == t.typed && t.playing
	if text != "" {
		t.typed = ""
	}
	if echoed {
		return
	}
	t.lines = append(t.lines, line)
	t.show(world.TextLine{Spans: line.Spans})
	if len(t.lines) >= mostLines {
		t.endBlock(false)
	}
}

// mark takes in the server's word that it has finished.
func (t *terminal) mark() { t.endBlock(true) }

// silentAt is when a silence would end the block, or zero if there is nothing to end.
// It is later while the rest of a line or a prompt is to be expected, since the network may only be holding that up.
func (t *terminal) silentAt() time.Time {
	switch open := strings.TrimSpace(t.peek()); {
	case t.heardAt.IsZero():
		return time.Time{}
	case t.playing && (open == "" && t.prompts.known() || open != "" && !t.isPrompt(open)):
		return t.heardAt.Add(longSilence)
	}
	return t.heardAt.Add(shortSilence)
}

func (t *terminal) isPrompt(open string) bool {
	return likePrompt(open) || t.profile.Is(profile.Pager, open) || t.profile.Is(profile.Prompt, open) || t.profile.Is(profile.Health, open)
}

// silence ends the block.
func (t *terminal) silence() {
	if open := strings.TrimSpace(t.peek()); t.playing && open != "" && !t.isPrompt(open) {
		t.endLine()
	}
	t.endBlock(true)
}

func (t *terminal) endBlock(withOpen bool) {
	var prompt prose.Line
	if withOpen && len(t.open) > 0 {
		prompt = t.takeOpen()
	}
	if t.playing && !prompt.Blank() && !t.profile.Is(profile.Pager, prompt.Text) {
		t.prompts.learn(prompt.Text)
	}
	t.closeBlock(prompt)
	if len(t.open) == 0 {
		t.heardAt = time.Time{}
	}
}

func (t *terminal) closeBlock(prompt prose.Line) {
	if !prompt.Blank() {
		t.show(world.TextLine{Spans: prompt.Spans, Prompt: true})
	}
	if len(t.lines) > 0 || !prompt.Blank() {
		t.ready = append(t.ready, block{t.lines, strings.TrimSpace(prompt.Text)})
	}
	t.lines = nil
}

// pop returns the oldest block that has ended.
func (t *terminal) pop() (b block, ok bool) {
	if len(t.ready) == 0 {
		return b, false
	}
	b, t.ready = t.ready[0], t.ready[1:]
	return b, true
}

func (t *terminal) show(line world.TextLine) {
	if len(t.transcript) == 2*mostShown {
		t.transcript = append(t.transcript[:0], t.transcript[mostShown:]...)
	}
	t.transcript = append(t.transcript, line)
}

// drain returns what has been shown since the last call.
func (t *terminal) drain() []world.TextLine {
	lines := t.transcript[max(len(t.transcript)-mostShown, 0):]
	t.transcript = nil
	return lines
}

// write sends a command, which is made one line. A character that the game's set lacks becomes a question mark.
func (t *terminal) write(command string) error {
	command = strings.Map(func(r rune) rune {
		if r < ' ' || r == 0x7f {
			return ' '
		} else if _, err := t.charset.NewEncoder().String(string(r)); err != nil {
			return '?'
		}
		return r
	}, command)
	t.typed = t.secrets.hide(command)
	t.show(world.TextLine{Spans: prose.Plain(t.typed).Spans, Sent: true})
	encoded, err := t.charset.NewEncoder().Bytes([]byte(command))
	if err != nil {
		return err
	}
	return t.wire.WriteLine(encoded)
}
