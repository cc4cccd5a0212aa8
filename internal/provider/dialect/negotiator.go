// Package dialect finds the form of request that a language model's server takes, and says what its errors mean.
//
// Servers that share an API differ in what they accept, and seldom say so in the same words. A provider asks its
// [Negotiator] about each optional [Feature] as it builds a request. When the request is refused, [Negotiator.Diagnose]
// drops the feature that the server names, or else the most doubtful, so that the same request is never sent again.
// Every answer is checked by code anyway, so a plainer request loses only some of the model's guidance.
package dialect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
)

// Feature is an optional part of a request.
type Feature struct {
	// Name is stored, and shown after "without".
	Name string
	// clue matches the words of a server that objects to it.
	clue *regexp.Regexp
	// When no clue matches, the features of the lowest rank are dropped together.
	rank int
}

func words(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)` + pattern) }

const extraRank = 1

// The features that providers share. Where a server's words match several, the first that the request used is blamed.
var (
	Usage       = Feature{"stream_options", words(`stream_options|include_usage`), extraRank}
	Temperature = Feature{"temperature", words(`temperature`), extraRank}
	Stream      = Feature{"streaming", words(`\bstream(ing)?\b`), 4}
	SystemRole  = Feature{"a system message", words(`system.{0,12}(role|message|prompt|instruction)|role.*system|developer instruction|roles must alternate`), 4}
	Bounds      = Feature{"bounds in the schema", words(`(max|min)_?(items|length)|['"` + "`" + `](maximum|minimum)|\bpattern\b|keyword|invalid.{0,6} schema|too (complex|many states)|grammar`), 0}
	Schema      = Feature{"a schema", words(`schema|response_?.?format|structured.output|grammar|guided|requested parameters`), 2}
	JSONMode    = Feature{"JSON mode", words(`response_?.?format|json.(object|mode)|mime.?type|word .?json|requested parameters`), 3}
	// UsualLimit is the name under which the limit on tokens is sent first. Without it, the other name is used.
	UsualLimit = Feature{"its usual name for the token limit", words(`max_(completion_)?tokens`), 5}
)

var thinkingClue = words(`reasoning|effort|think`)

// Switch is the feature of setting some field, which governs thinking, to some value.
func Switch(field, value string) Feature {
	return Feature{field + " " + value, words(thinkingClue.String() + "|" + field), extraRank}
}

// Negotiator holds the dialect in which one model on one server is asked. It implements [brain.Adaptable].
type Negotiator struct {
	server   Server
	thinking brain.Thinking
	// now is being tried, and learnt is the last that worked.
	now, learnt brain.Dialect
	// answered is true once the server has answered this process.
	answered bool
	// roomRefused is true once the server has found a request too long that had room for thinking.
	roomRefused bool
	guesses

	// These are of the latest request: its features, and its limit on tokens without and with the room for thinking.
	used          []Feature
	answer, limit int
}

// New returns a Negotiator that knows only some features that the server never takes.
func New(server Server, thinking brain.Thinking, without ...Feature) *Negotiator {
	n := &Negotiator{server: server, thinking: cmp.Or(thinking, brain.ThinkAuto)}
	n.drop(without...)
	n.Adopt(n.now)
	return n
}

// Learnt implements brain.Adaptable.
func (n *Negotiator) Learnt() brain.Dialect { return n.learnt }

// Adopt implements brain.Adaptable.
func (n *Negotiator) Adopt(d brain.Dialect) {
	if n.thinking != brain.ThinkAuto && n.thinking != brain.ThinkOff {
		d.Room = max(d.Room, leastRoom)
	}
	n.now, n.learnt = d, d
}

// Begin starts a request whose answer may take some tokens, and returns the limit to send.
func (n *Negotiator) Begin(answer int) int {
	n.used, n.answer, n.limit = nil, answer, n.Limit(answer)
	return n.limit
}

// Allows reports whether the request may have a feature.
func (n *Negotiator) Allows(f Feature) bool { return !slices.Contains(n.now.Without, f.Name) }

// Use is Allows for a feature that the request then has.
func (n *Negotiator) Use(f Feature) bool {
	if !n.Allows(f) {
		return false
	}
	n.used = append(n.used, f)
	return true
}

// Format is how a request asks for the form of its answer.
type Format struct {
	// System is the master prompt. It ends with the answer's outline if there is no Schema.
	System, Schema string
	// JSON asks for any JSON object.
	JSON bool
}

// Format returns the strictest that the server takes.
func (n *Negotiator) Format(q brain.Question) Format {
	if !n.Allows(Schema) {
		return Format{System: q.System + "\n\nJSON schema: " + string(brain.Outline(q)), JSON: n.Use(JSONMode)}
	}
	schema := brain.PlainSchema(q)
	if bounded := brain.Schema(q); len(bounded) > len(schema) && n.Use(Bounds) {
		schema = bounded
	}
	return Format{System: q.System, Schema: string(schema), JSON: n.Use(Schema)}
}

func (n *Negotiator) drop(features ...Feature) (names string) {
	var dropped []string
	for _, f := range features {
		dropped = append(dropped, f.Name)
	}
	n.now.Without = slices.Concat(n.now.Without, dropped)
	return strings.Join(dropped, " or ")
}

// blamed returns the feature that an error names, or nothing.
func (n *Negotiator) blamed(said string) []Feature {
	if i := slices.IndexFunc(n.used, func(f Feature) bool { return f.clue.MatchString(said) }); i >= 0 {
		return n.used[i : i+1]
	}
	return nil
}
