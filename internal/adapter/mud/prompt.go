package mud

import (
	"regexp"
	"slices"
	"strings"
)

const mostShapes, longestPrompt = 8, 200

var (
	numbers   = regexp.MustCompile(`-?\d+`)
	promptEnd = regexp.MustCompile(`[>\]):|»$#%?]\s*$`)
)

// likePrompt reports whether an open line ends as prompts do.
func likePrompt(text string) bool { return len(text) <= longestPrompt && promptEnd.MatchString(text) }

// promptShapes are the prompts that a game has shown, with any numbers in the place of theirs. The latest is last.
type promptShapes []*regexp.Regexp

func (p *promptShapes) learn(prompt string) {
	prompt = strings.TrimSpace(prompt)
	if len(prompt) > longestPrompt || !likePrompt(prompt) && !numbers.MatchString(prompt) || p.whole(prompt) {
		return
	}
	parts := numbers.Split(prompt, -1)
	for i := range parts {
		parts[i] = regexp.QuoteMeta(parts[i])
	}
	if shape, err := regexp.Compile(`^\s*` + strings.Join(parts, `\s*-?\d+`) + ` ?`); err == nil {
		*p = append((*p)[max(len(*p)-mostShapes+1, 0):], shape)
	}
}

func (p promptShapes) known() bool { return len(p) > 0 }

// leading is the length of the prompt that a line begins with, or zero.
func (p promptShapes) leading(line string) (n int) {
	for _, shape := range p {
		n = max(n, len(shape.FindString(line)))
	}
	return n
}

// whole reports whether a text is a prompt and no more.
func (p promptShapes) whole(text string) bool {
	text = strings.TrimRight(text, " ")
	return text != "" && slices.ContainsFunc(p, func(shape *regexp.Regexp) bool { return shape.FindString(text) == text })
}
