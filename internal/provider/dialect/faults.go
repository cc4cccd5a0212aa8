package dialect

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/errant/errant/internal/brain"
)

// Server is what a fault's remedy needs to say of one.
type Server struct {
	// Address is its host and path, and AddressHint how that usually looks.
	Address, AddressHint string
	// ModelHint says how to name another model.
	ModelHint string
	Key       brain.Key
}

// What servers say, in their codes and their messages, for each kind of fault. The status alone tells too little.
var (
	badKey   = words(`api.?key|authenticat|unauthori[sz]ed|access.token|credentials`)
	noCredit = words(`insufficient.(quota|balance|credit|fund)|credit balance|(more|out of|no) credits|key limit exceeded|billing_|payment.required|limit: 0(\D|$)`)
	limited  = words(`rate.?limit|too.many.requests|resource.exhausted|quota.exceeded`)
	daily    = words(`per.?day|daily|^quota_exceeded`)
	region   = words(`\b(location|country|region|territory)\b.*\b(not|un)|\b(not|cannot|can.t|un)[^.]*\b(location|country|region|territory)\b|unsupported_country|request not allowed|check your network settings`)
	blocked  = words(`content.?(filter|polic|manage|block|exists risk|moderat)|moderat(ed|ion)|flagged|(^|[^-\w])safety([^-]|$)|usage (polic|guideline)|guardrail|inappropriate|` +
		`prohibited|censor|violat[^.]*(polic|guideline|terms)|(unsafe|sensitive|harmful|disallowed) (content|word|information)|data_inspection|^(recitation|language|spii|blocklist) `)
	certainlyLong = words(`context.?(length|size|window|limit)|maximum context|(exceed|overflow)\w* [^.]*context|n_ctx|max.model.len|request (is )?too (large|big)`)
	tooLong       = words(`too (long|large|big)|too many (input )?tokens|reduce the (length|size)|input token count|inputs. (tokens|must have)|` +
		`(prompt|input|message)s? (length|tokens|size)[^.]*(exceed|must be|over)|(prompt|input)[^.]* (exceeds|longer than)`)
	overLimit  = words(`max.?(completion|output)?.?tokens.{0,40}(too (large|high|big)|less than|at most|range|exceed|greater|[<>]|cannot be|above)`)
	aboutInput = words(`input tokens|in the messages|prompt|your (request|messages)`)
	noModel    = words(`model.?(not.?found|decommissioned|_not_)|(not a valid|invalid|unknown|no such|failed to load) model|no models? (is |are )?loaded|` +
		`model.{0,100}(not found|does.? ?n.?t exist|not exist|decommissioned|no longer (available|exists|supported|offered|served))|deploymentnotfound|not a chat model|provide a chat template|does not support (chat|generate)|requires more (system )?memory`)
	anyModel    = words(`\bmodel\b|no endpoints found`)
	missingPart = words(`messages|model`)
	wrongPath   = words(`(no such|unexpected|unknown|invalid) (endpoint|url|path|route)|(page|file|route) not found|^\s*not found$|cannot (post|get) /|http request to an https`)
	passing     = words(`overloaded|try again (later|in)|temporarily|is loading|loading model|timed? ?out|took too long|capacity|unloaded|provider returned error`)
	unusable    = words(`json_validate_failed|failed to (generate|validate) json|failed to parse input`)
	retryDelay  = regexp.MustCompile(`"retryDelay":"([^"]+)"`)
	retryIn     = words(`(?:retry|try again) in ([0-9.hms]*[hms])`)
)

// said is all the words of an error, with its code first.
func said(e brain.APIError) string { return e.Code + " " + e.Param + " " + e.Message }

func is(e brain.APIError, statuses ...int) bool { return slices.Contains(statuses, e.Status) }

// Account returns the fault for an error that is about the key, the account or the region, whatever was asked. Otherwise it returns nil.
func (s Server) Account(e brain.APIError) *brain.Fault {
	switch text := said(e); {
	case is(e, http.StatusPaymentRequired), noCredit.MatchString(text):
		return brain.Faultf(brain.NoQuota, "the account has no credit or quota for it; add some, or choose another model: %s", e.Message)
	case is(e, http.StatusTooManyRequests), limited.MatchString(text):
		return rateLimit(e)
	case e.Status >= http.StatusInternalServerError:
	case is(e, http.StatusUnavailableForLegalReasons), region.MatchString(text) && !is(e, http.StatusNotFound):
		return brain.Faultf(brain.Barred, "its service cannot be used from here; choose another, or a model of your own such as ollama:MODEL: %s", e.Message)
	case is(e, http.StatusUnauthorized), badKey.MatchString(text):
		return s.badKey(e)
	}
	return nil
}

// rateLimit tells the minute's limit from the day's. The code is often the same for both.
func rateLimit(e brain.APIError) *brain.Fault {
	fault := brain.Faultf(brain.MinuteLimit, "it has reached its limit for the minute: %s", e.Message)
	if daily.MatchString(said(e) + e.Details) {
		fault = brain.Faultf(brain.DayLimit, "it has reached its limit for the day: %s", e.Message)
	}
	fault.Wait = cmp.Or(e.Wait, duration(retryDelay, e.Details), duration(retryIn, e.Message))
	return fault
}

func duration(pattern *regexp.Regexp, text string) (d time.Duration) {
	if match := pattern.FindStringSubmatch(text); match != nil {
		d, _ = time.ParseDuration(match[1])
	}
	return max(d, 0)
}

func (s Server) badKey(e brain.APIError) *brain.Fault {
	return brain.Faultf(brain.BadKey, "the key was refused; %s: %s", s.Key.Remedy(), e.Message)
}

// NoModel is the fault for a model that the server cannot serve.
func (s Server) NoModel(why string) *brain.Fault {
	return brain.Faultf(brain.NoModel, "there is no such model that the server can run; %s: %s", s.ModelHint, why)
}

// Misaddressed returns the fault for a response that no model's API would give. Otherwise it returns nil.
func (s Server) Misaddressed(e brain.APIError) *brain.Fault {
	what := e.Message
	switch {
	case e.Status >= http.StatusInternalServerError:
		return nil
	case e.Page && is(e, http.StatusOK):
		what = "it gives a web page"
	case e.Status/100 != 3 && !is(e, http.StatusNotFound, http.StatusMethodNotAllowed) && !wrongPath.MatchString(said(e)):
		return nil
	}
	return s.NoAPI(e.Status, what)
}

// NoAPI is the fault for an address at which something else answers.
func (s Server) NoAPI(status int, what string) *brain.Fault {
	return brain.Faultf(brain.Barred, "%s is no model's API; check the address, %s: status %d, %s", s.Address, s.AddressHint, status, what)
}

// Standing returns what an error to a request that asked nothing says of every request. It is nil if the server only objected to that one.
func (s Server) Standing(e brain.APIError) error {
	fault := s.Account(e)
	switch {
	case fault != nil && (fault.Cause == brain.MinuteLimit || fault.Cause == brain.DayLimit):
		return nil
	case fault != nil:
		return fault
	case is(e, http.StatusForbidden):
		return s.badKey(e)
	case e.Status >= http.StatusInternalServerError && !missingPart.MatchString(e.Message):
		return unavailable(e)
	}
	if fault := s.Misaddressed(e); fault != nil && !anyModel.MatchString(e.Message) {
		return fault
	}
	return nil
}

// mostNamed is how many models a message names.
const mostNamed = 8

// Some names a few of a server's models, with those that begin as a wanted name does first.
func Some(models []string, wanted string) string {
	shared := func(name string) (n int) {
		for n < min(len(name), len(wanted)) && name[n] == wanted[n] {
			n++
		}
		return n
	}
	models = slices.SortedStableFunc(slices.Values(models), func(a, b string) int { return shared(b) - shared(a) })
	if len(models) > mostNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(models[:mostNamed], ", "), len(models)-mostNamed)
	}
	return cmp.Or(strings.Join(models, ", "), "none")
}

// unavailable is the fault for an error that may pass.
func unavailable(e brain.APIError) *brain.Fault {
	fault := brain.Faultf(brain.Unavailable, "its server answered %d: %s", e.Status, e.Message)
	fault.Wait = e.Wait
	return fault
}

// Blocked is the fault for a request that moderation has stopped.
func Blocked(why string) *brain.Fault {
	return brain.Faultf(brain.Censored, "a request was blocked: %s", why)
}
