package openai

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
)

func part(fields, finish string) string {
	return fmt.Sprintf(`{"choices":[{"delta":{%s},"finish_reason":%q}]}`, fields, finish)
}

func TestAStreamIsPutTogetherAndOnlyAWholeOneIsUsed(t *testing.T) {
	const none = brain.Cause(-1)
	thought, first, second := part(`"reasoning":"{\"action\":\"go:b\"} or not"`, ""), part(`"content":"{\"action\":"`, ""), part(`"content":"\"go:a\"}"`, "")
	for name, c := range map[string]struct {
		events []string
		cause  brain.Cause
	}{
		"whole":         {[]string{thought, first, second, part("", "stop"), `{"choices":[],"usage":{"prompt_tokens":9,"completion_tokens":7}}`, "[DONE]"}, none},
		"padded":        {[]string{thought, first, second, `{"choices":[{"delta":{"content":"` + strings.Repeat(" ", 99) + `"},"finish_reason":"length"}],"usage":{"prompt_tokens":9,"completion_tokens":7}}`}, none},
		"broken off":    {[]string{thought, first, second}, brain.Unavailable},
		"only a draft":  {[]string{thought, part("", "stop"), "[DONE]"}, brain.Adjusted},
		"out of room":   {[]string{thought, part("", "length"), "[DONE]"}, brain.Adjusted},
		"aborted":       {[]string{first, second, part("", "abort"), "[DONE]"}, brain.Unavailable},
		"a bare error":  {[]string{`{"message":"Rate limit exceeded","code":429}`}, brain.MinuteLimit},
		"unreadable":    {[]string{"[DONE]"}, brain.Adjusted},
		"refused":       {[]string{part("", "SAFETY"), "[DONE]"}, brain.Censored},
		"a late error":  {[]string{first, `{"error":{"code":429,"message":"Slow down."}}`}, brain.MinuteLimit},
		"a late filter": {[]string{first, part("", "content_filter"), "[DONE]"}, brain.Censored},
		"no context":    {[]string{first, part("", "model_length"), "[DONE]"}, brain.TooLong},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/event-stream; charset=utf-8")
			_, _ = io.WriteString(w, ": keep-alive\r\n\r\ndata: "+strings.Join(c.events, "\n\ndata: ")+"\n\n")
		}))
		var seen []brain.Progress
		q := brain.Question{Options: []string{"go:a", "go:b"}, Progress: func(p brain.Progress) { seen = append(seen, p) }}
		answer, trace, err := instance(t, brain.Spec{Model: "m", URL: server.URL}, noEnv).Ask(t.Context(), q)
		server.Close()
		fault, failed := errors.AsType[*brain.Fault](err)
		if c.cause != none && (!failed || fault.Cause != c.cause) {
			t.Errorf("%s: got %+v and %#v", name, answer, err)
		}
		if c.cause == none && (answer.Action != "go:a" || trace.Usage != brain.Usage{In: 9, Out: 7} || len(seen) != 3 || seen[0].Thought == 0 || seen[2].Written == 0) {
			t.Errorf("%s: got %+v, %+v and %v, after %v", name, answer, trace, err, seen)
		}
	}
}
