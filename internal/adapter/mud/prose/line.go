// Package prose reads a MUD's text: its colours, rooms, lists, nouns and menus. It keeps no state of the game.
package prose

import (
	"fmt"
	"image/color"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"github.com/errant/errant/internal/world"
)

// Line is one line of a game's output. Its Text has no control characters.
type Line struct {
	Text  string
	Spans []world.Span
}

// Plain returns a line with no colours.
func Plain(text string) Line { return Line{text, []world.Span{{Text: text}}} }

// Blank reports whether there is nothing to read in it.
func (l Line) Blank() bool { return strings.TrimSpace(l.Text) == "" }

// Style is that of its first letter, as a Span with no text.
func (l Line) Style() world.Span {
	for _, s := range l.Spans {
		if strings.ContainsFunc(s.Text, unicode.IsLetter) {
			s.Text = ""
			return s
		}
	}
	return world.Span{}
}

// Cut parts a line after n bytes of its text.
func (l Line) Cut(n int) (head, tail Line) {
	head.Text, tail.Text = l.Text[:n], l.Text[n:]
	for _, s := range l.Spans {
		first, rest := s, s
		first.Text, rest.Text = s.Text[:min(n, len(s.Text))], s.Text[min(n, len(s.Text)):]
		n -= len(first.Text)
		if first.Text != "" {
			head.Spans = append(head.Spans, first)
		}
		if rest.Text != "" {
			tail.Spans = append(tail.Spans, rest)
		}
	}
	return head, tail
}

// Painter turns ANSI text into lines. A style lasts from one line to the next. The zero Painter is ready.
type Painter struct {
	// ink is nil for the usual colour.
	ink  color.Color
	bold bool
}

// mostSpans is how often the style may change in one line. The rest is in the last.
const mostSpans = 200

// Paint reads one line. It keeps the colours of the text, and drops every other escape and control character.
func (p *Painter) Paint(raw string) Line {
	var (
		line  Line
		text  strings.Builder
		start int
	)
	style := p.style()
	flush := func() {
		if text.Len() > start {
			style.Text, start = text.String()[start:], text.Len()
			line.Spans = append(line.Spans, style)
		}
	}
	parser := ansi.GetParser()
	defer ansi.PutParser(parser)
	parser.SetHandler(ansi.Handler{
		Print: func(r rune) {
			if now := p.style(); (now.Color != style.Color || now.Bold != style.Bold) && len(line.Spans) < mostSpans {
				flush()
				style = now
			}
			if unicode.IsGraphic(r) {
				text.WriteRune(r)
			}
		},
		Execute: func(b byte) {
			if b == '\t' {
				text.WriteString("    ")
			}
		},
		HandleCsi: func(cmd ansi.Cmd, params ansi.Params) {
			if cmd == 'm' {
				p.restyle(params)
			}
		},
	})
	parser.Parse([]byte(strings.ToValidUTF8(raw, "\ufffd")))
	flush()
	line.Text = text.String()
	return line
}

// restyle applies the parameters of one "select graphic rendition".
func (p *Painter) restyle(params ansi.Params) {
	const reset, bold, notBold, dim, bright, extended, extendedBack, usual, shades = 0, 1, 22, 30, 90, 38, 48, 39, 8
	if len(params) == 0 {
		*p = Painter{}
	}
	for i := 0; i < len(params); i++ {
		switch n := params[i].Param(reset); {
		case n == reset:
			*p = Painter{}
		case n == bold, n == notBold:
			p.bold = n == bold
		case n >= dim && n < dim+shades:
			p.ink = ansi.BasicColor(n - dim)
		case n >= bright && n < bright+shades:
			p.ink = ansi.BasicColor(n - bright + shades)
		case n == usual:
			p.ink = nil
		case n == extended, n == extendedBack:
			var ink color.Color
			i += max(ansi.ReadStyleColor(params[i:], &ink)-1, 0)
			if n == extended {
				p.ink = ink
			}
		}
	}
}

// palette is the sixteen basic colours, in shades that can be read on a dark page.
var palette = [...]string{
	"#8a8f98", "#e5766c", "#6fbf73", "#c9a94e", "#7399e8", "#c084d6", "#56b8c2", "#c4c8cf",
	"#9aa0aa", "#ff8f85", "#8fe694", "#f5dc6e", "#93b4ff", "#e6a3ff", "#7fe6f0", "#ffffff",
}

func (p *Painter) style() world.Span {
	style := world.Span{Bold: p.bold}
	switch ink := p.ink.(type) {
	case nil:
	case ansi.BasicColor:
		if p.bold {
			ink |= 8
		}
		style.Color = palette[ink]
	default:
		r, g, b, _ := ink.RGBA()
		style.Color = fmt.Sprintf("#%02x%02x%02x", uint8(r>>8), uint8(g>>8), uint8(b>>8))
	}
	return style
}
