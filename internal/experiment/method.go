// Package experiment runs what eval and probe can measure, as the user has set it up.
//
// It makes the brains, says what they are about to use, logs progress, and keeps
// a journal of every run, so that the same command goes on from where one stopped.
package experiment

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/eval"
)

// Method is what a report records so that its run can be repeated. Args are the
// command line without the program's name, and build identifies the program.
func Method(cfg *config.Config, args []string, build string) eval.Method {
	b := cfg.Brains
	return eval.Method{
		Command: commandLine(slices.Concat(args, cfg.EnvFlags())), Build: build,
		Wording: b.Wording, Labels: b.Labels, Rotations: b.Rotations, Shortlist: b.Shortlist,
	}
}

var (
	credentials = regexp.MustCompile(`(://)[^/@,\s]*@|\?[^,\s]*`)
	plainWord   = regexp.MustCompile(`^[\w@%+=:,./-]+$`)
)

// commandLine is a command as a shell would take it, without any secret in a URL.
func commandLine(args []string) string {
	words := []string{"errant"}
	for _, arg := range args {
		if strings.Contains(arg, "://") {
			arg = credentials.ReplaceAllString(arg, "$1")
		}
		if !plainWord.MatchString(arg) {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}
