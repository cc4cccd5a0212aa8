package dialect

import (
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
)

// request uses every feature that is still allowed, in the order that a provider does, and returns their names.
func request(n *Negotiator) string {
	n.Begin(700)
	for _, f := range []Feature{Usage, Stream, Temperature} {
		n.Use(f)
	}
	n.Effort(brain.ThinkOff, "reasoning_effort", "none")
	n.Format(brain.Question{Options: []string{"go:a"}})
	n.Use(SystemRole)
	n.Use(UsualLimit)
	var names []string
	for _, f := range n.used {
		names = append(names, f.Name)
	}
	return strings.Join(names, ", ")
}

func errorOf(status int, body string) brain.APIError {
	return (&brain.HTTPClient{Status: status, Body: []byte(body)}).APIError()
}

func TestAnErrorIsJudgedByItsWordsAsWellAsItsStatus(t *testing.T) {
	for _, c := range []struct {
		status int
		body   string
		cause  brain.Cause
		says   string
	}{
		{400, `{"error":{"message":"Unsupported value: 'temperature' does not support 0 with this model."}}`, brain.Adjusted, "without temperature"},
		{422, `{"detail":[{"type":"extra_forbidden","loc":["body","stream_options"],"msg":"Extra inputs are not permitted"}]}`, brain.Adjusted, "without stream_options"},
		{400, `{"error":{"message":"\"m\" does not support thinking"}}`, brain.Adjusted, "without reasoning_effort none"},
		{400, `{"error":{"message":"Invalid schema for response_format 'answer': 'maxLength' is not permitted."}}`, brain.Adjusted, "without bounds"},
		{400, `{"error":{"message":"This model does not support response format json_schema"}}`, brain.Adjusted, "without a schema"},
		{500, `{"error":{"message":"System role not supported"}}`, brain.Adjusted, "without a system message"},
		{400, `{"error":{"message":"max_tokens must be less than or equal to 512"}}`, brain.Adjusted, "again for 512"},
		{400, `{"error":{"message":"You must be verified to stream this model."}}`, brain.Adjusted, "without streaming"},
		{400, `{"object":"error","message":"This model's maximum context length is 2048 tokens. However, you requested 3700 tokens"}`, brain.TooLong, "2048"},
		{400, `{"type":"error","error":{"type":"invalid_request_error","message":"prompt is too long: 9000 tokens > 8000 maximum"}}`, brain.TooLong, "9000"},
		{429, `{"error":{"message":"Request too large for m on tokens per min (TPM): Limit 1000, Requested 3000."}}`, brain.TooLong, "TPM"},
		{413, `<html>413 Request Entity Too Large</html>`, brain.TooLong, ""},
		{400, `{"error":{"message":"Content Exists Risk"}}`, brain.Censored, "Risk"},
		{403, `{"error":{"code":"unsupported_country_region_territory","message":"Country, region, or territory not supported"}}`, brain.Barred, "choose another"},
		{400, `{"error":{"message":"Your credit balance is too low to access the API."}}`, brain.NoQuota, "credit"},
		{400, `{"error":{"code":"model_decommissioned","message":"The model m has been decommissioned."}}`, brain.NoModel, "decommissioned"},
		{200, `{"error":{"code":502,"message":"Provider returned error","metadata":{"raw":"{\"error\":{\"message\":\"Overloaded\"}}"}}}`, brain.Unavailable, "Overloaded"},
		{429, `{"error":{"message":"Rate limit reached on tokens per day (TPD). Please try again in 7m12s."}}`, brain.DayLimit, ""},
		{429, `{"message":"Tokens per minute limit exceeded - too many tokens processed.","code":"token_quota_exceeded"}`, brain.MinuteLimit, ""},
		{429, `{"error":{"message":"Rate limit reached for m-safety-8b."}}`, brain.MinuteLimit, ""},
		{504, `{"error":{"message":"The upstream server took too long to respond"}}`, brain.Unavailable, ""},
		{500, `{"error":{"message":"context deadline exceeded"}}`, brain.Unavailable, ""},
		{400, `{"error":"Model unloaded."}`, brain.Unavailable, ""},
		{403, `{"error":"Content violates usage guidelines. API key ID: 2, Failed check: SAFETY_CHECK_TYPE_BIO"}`, brain.Censored, ""},
		{451, `{"error":{"message":"The content is blocked.","type":"censorship_blocked"}}`, brain.Censored, ""},
		{400, `{"error":{"message":"The API cannot be used from this location."}}`, brain.Barred, "from here"},
		{400, `{"error":{"message":"This model no longer supports 'max_tokens'; use 'max_completion_tokens'."}}`, brain.Adjusted, "token limit"},
		{404, `404 page not found`, brain.Barred, "check the address"},
	} {
		n := New(Server{}, brain.ThinkAuto)
		request(n)
		if fault := n.Diagnose(errorOf(c.status, c.body), brain.Question{}, false); fault.Cause != c.cause || !strings.Contains(fault.Text, c.says) {
			t.Errorf("%d %s gives %#v", c.status, c.body, fault)
		}
	}
}

func TestARefusalThatTellsNothingIsMetWithEverPlainerRequests(t *testing.T) {
	n := New(Server{}, brain.ThinkAuto)
	var sent []string
	fault := brain.Faultf(brain.Adjusted, "")
	for fault.Cause == brain.Adjusted {
		form := request(n)
		if slices.Contains(sent, form) {
			t.Fatalf("%q was sent twice", form)
		}
		sent, fault = append(sent, form), n.Diagnose(errorOf(400, `{"error":"Bad request"}`), brain.Question{}, false)
	}
	if fault.Cause != brain.Refused || sent[len(sent)-1] != "" || len(n.Learnt().Without) > 0 {
		t.Errorf("after %q it gives %v, having learnt %v", sent, fault, n.Learnt())
	}
}

func TestThinkingIsGivenMoreRoomTwiceAndNoMore(t *testing.T) {
	n := New(Server{}, brain.ThinkAuto)
	var limits []int
	for again := true; again; again = n.OutOfRoom().Cause == brain.Adjusted {
		limits = append(limits, n.Begin(700))
	}
	if !slices.Equal(limits, []int{700, 700 + leastRoom, 700 + mostRoom}) || n.Thinking(false) != brain.ThinkOff {
		t.Errorf("the limits were %v", limits)
	}
}

func TestOnlyWhatAServerReallyRefusesStaysDropped(t *testing.T) {
	for name, c := range map[string]struct {
		status  int
		refuses func(n int, form string) bool
		want    []string
	}{
		"any schema":                 {400, func(_ int, form string) bool { return strings.Contains(form, Schema.Name) }, []string{Schema.Name}},
		"any schema, as its own bug": {500, func(_ int, form string) bool { return strings.Contains(form, Bounds.Name) }, []string{Bounds.Name}},
		"twice by chance":            {400, func(n int, _ string) bool { return n == 1 || n == 2 }, nil},
		"while it starts":            {500, func(n int, _ string) bool { return n < 6 }, nil},
	} {
		for _, hearsay := range []bool{false, true} {
			n, refused := New(Server{}, brain.ThinkAuto), 0
			for i := range 30 {
				if c.refuses(i, request(n)) {
					refused++
					_ = n.Diagnose(errorOf(c.status, `{"error":"No."}`), brain.Question{Hearsay: hearsay}, false)
				} else {
					n.Accepted()
				}
			}
			if got := n.Learnt().Without; !slices.Equal(got, c.want) || refused > 6 {
				t.Errorf("%s: after %d refusals it does without %q", name, refused, got)
			}
		}
	}
}
