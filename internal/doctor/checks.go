// Package doctor checks the user's set-up, or plays a server briefly and says where it departs from the line protocol, or from a MUD's profile.
package doctor

import (
	"context"
	"fmt"
	"time"

	"github.com/errant/errant/internal/config"
)

// answerTimeout is how long a model's server, or a game's, may take to answer.
const answerTimeout = 5 * time.Second

// Verdict is the outcome of a Check.
type Verdict string

// A Note is of something that is not set up, and need not be.
const (
	OK   Verdict = "ok"
	Note Verdict = "note"
	Fail Verdict = "fail"
)

// Check is one thing that was looked at. If it failed, Text says how to fix it.
type Check struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	Text    string  `json:"text"`
}

// Result is all that a run found.
type Result struct {
	Checks []Check `json:"checks"`
	// Server is nil unless a server was checked.
	Server *Report `json:"server,omitempty"`
}

// Failures counts the checks that failed.
func (r Result) Failures() int {
	n := 0
	for _, c := range r.Checks {
		if c.Verdict == Fail {
			n++
		}
	}
	return n
}

// Run checks the server that cfg names, or with none the data folder and
// the brains. Some checks take seconds, so each is passed on as it is made.
func Run(ctx context.Context, cfg *config.Config, each func(Check)) Result {
	c := checker{each: each}
	switch {
	case cfg.Server.Address.IsMUD():
		c.checkMUD(ctx, cfg)
	case cfg.Server.URL != "":
		c.checkServer(ctx, cfg.Server)
	default:
		c.checkData(cfg.Data)
		c.checkBrains(ctx, cfg)
	}
	return c.result
}

type checker struct {
	result Result
	each   func(Check)
}

func (c *checker) add(name string, verdict Verdict, format string, args ...any) {
	check := Check{name, verdict, fmt.Sprintf(format, args...)}
	c.result.Checks = append(c.result.Checks, check)
	c.each(check)
}
