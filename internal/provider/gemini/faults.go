package gemini

import (
	"bytes"
	"cmp"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/errant/errant/internal/brain"
)

var (
	noQuota    = regexp.MustCompile(`limit: 0(\D|$)`)
	retryDelay = regexp.MustCompile(`"retryDelay":"([^"]+)"`)
	retryIn    = regexp.MustCompile(`retry in ([0-9.hms]*[hms])`)
	// blocks are the codes of a request that was refused for its content.
	blocks = []string{"safety", "recitation", "language", "prohibited_content", "spii", "blocklist", "content_blocked"}
)

// diagnose sorts a failed request by the response itself. The SDK's errors
// cannot be used for this: they lose the body of several real responses.
func (m *model) diagnose(err error, chained bool) *brain.Fault {
	if fault, ok := errors.AsType[*brain.Fault](err); ok {
		return fault
	}
	status, c := m.client.Status, m.client.APIError()
	switch {
	case status == 0:
		return brain.Faultf(brain.Unavailable, "it did not answer")
	case status == http.StatusOK:
		return brain.Faultf(brain.BadAnswer, "its answer was not an interaction")
	case status == http.StatusTooManyRequests:
		return m.limited(c)
	case status == http.StatusUnauthorized, status == http.StatusForbidden && !chained, strings.Contains(c.Message, "API key"):
		return brain.Faultf(brain.BadKey, "the key was refused; set %s to a valid one: %s", m.keyName, c.Message)
	case status == http.StatusPaymentRequired:
		return brain.Faultf(brain.NoQuota, "the account cannot pay for it: %s", c.Message)
	case slices.Contains(blocks, c.Code):
		return brain.Faultf(brain.Censored, "a request was blocked (%s)", c.Code)
	case c.Code == "model_not_found", status == http.StatusNotFound && !chained:
		return brain.Faultf(brain.NoModel, "there is no such model; check the name, or use plain \"gemini\": %s", c.Message)
	case chained && (status == http.StatusBadRequest || status == http.StatusNotFound || status == http.StatusForbidden):
		// A chain that has expired or grown too deep is refused in words that are not documented.
		return brain.Faultf(brain.ChainLost, "the chain was refused: %d %s", status, c.Message)
	}
	fault := brain.Faultf(brain.Unavailable, "its server answered %d: %s", status, c.Message)
	fault.Wait = m.client.RetryAfter()
	return fault
}

// limited tells the minute's limit from the day's. The code is often the same for both.
func (m *model) limited(c brain.APIError) *brain.Fault {
	if noQuota.MatchString(c.Message) {
		return brain.Faultf(brain.NoQuota, "this key has no quota for it; choose another model: %s", c.Message)
	}
	fault := brain.Faultf(brain.MinuteLimit, "it has reached its limit for the minute: %s", c.Message)
	if c.Code == "quota_exceeded" || strings.Contains(c.Message, "per day") || strings.Contains(c.Details, "PerDay") {
		fault = brain.Faultf(brain.DayLimit, "it has reached its limit for the day: %s", c.Message)
	}
	fault.Wait = cmp.Or(m.client.RetryAfter(), duration(retryDelay, c.Details), duration(retryIn, c.Message))
	return fault
}

func duration(pattern *regexp.Regexp, text string) (d time.Duration) {
	if match := pattern.FindStringSubmatch(text); match != nil {
		d, _ = time.ParseDuration(match[1])
	}
	return max(d, 0)
}

// unfinished sorts an interaction that came back with a status other than completed.
func unfinished(status string, body []byte) *brain.Fault {
	for _, code := range blocks {
		if bytes.Contains(body, []byte(`"`+code+`"`)) {
			return brain.Faultf(brain.Censored, "a request was blocked (%s)", code)
		}
	}
	if status == "incomplete" {
		return brain.Faultf(brain.BadAnswer, "its answer was cut short")
	}
	return brain.Faultf(brain.BadAnswer, "its answer was not completed (status %.40q)", status)
}
