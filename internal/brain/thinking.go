package brain

import (
	"encoding/json"
	"regexp"
	"strings"
)

// Thinking is how much a language model is asked to think before it answers. The zero value is ThinkAuto.
type Thinking string

// The levels of Thinking.
const (
	ThinkAuto Thinking = "auto" // off where thinking would get in the way of play
	ThinkOff  Thinking = "off"  // as little as the server allows
	ThinkOn   Thinking = "on"   // as much as the model does by itself
	ThinkLow  Thinking = "low"
	ThinkMid  Thinking = "medium"
	ThinkHigh Thinking = "high"
)

// ThinkingLevels are all that a user may choose.
var ThinkingLevels = []Thinking{ThinkAuto, ThinkOff, ThinkOn, ThinkLow, ThinkMid, ThinkHigh}

// The marks that the families of model put round their thinking. A chat template may hold the opening one, so that only the closing one is seen.
var (
	opensThinking = regexp.MustCompile(`(?i)<(seed:)?(think|thinking|thought|reasoning)>|\[think\]|◁think▷|` +
		`<\|(begin_of_thought|start_thinking)\|>|<\|channel\|?>(analysis|thought)`)
	closesThinking = regexp.MustCompile(`(?i)</(seed:)?(think|thinking|thought|reasoning)>|\[/think\]|◁/think▷|` +
		`<\|(end_of_thought|end_thinking)\|>|<channel\|>|<\|channel\|>final.{0,40}?<\|message\|>`)
)

// mostMarks is how many closing marks are tried, as the end of the thinking.
const mostMarks = 16

// CutThinking returns what a model wrote after it had finished thinking, and whether it thought at all.
// Thinking that never ends leaves nothing. A mark that the answer itself quotes is only text.
func CutThinking(text string) (answer string, thought bool) {
	if IsObject(text) {
		return strings.TrimSpace(text), false
	}
	marks, end := closesThinking.FindAllStringIndex(text, -1), 0
	for _, mark := range marks[max(len(marks)-mostMarks, 0):] {
		end = mark[1]
		if IsObject(text[end:]) {
			return strings.TrimSpace(text[end:]), true
		}
	}
	if at := opensThinking.FindStringIndex(text); at != nil && end > at[0] && strings.TrimSpace(text[end:]) == "" && IsObject(text[:at[0]]) {
		return strings.TrimSpace(text[:at[0]]), true // The thinking was put after the answer.
	}
	if opensThinking.MatchString(text[end:]) {
		return "", true
	}
	return strings.TrimSpace(text[end:]), end > 0
}

// IsObject reports whether a text is one JSON object and nothing else, but for a Markdown fence.
func IsObject(text string) bool { return BeginsObject(text) && json.Valid([]byte(unfenced(text))) }

// BeginsObject reports whether a text starts as such an object does.
func BeginsObject(text string) bool { return strings.HasPrefix(unfenced(text), "{") }

func unfenced(text string) string {
	return strings.TrimSpace(strings.TrimPrefix(strings.Trim(strings.TrimSpace(text), "`"), "json"))
}
