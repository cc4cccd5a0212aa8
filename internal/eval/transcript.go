package eval

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/brain"
)

const transcriptSuffix = ".part.gz"

// transcript is the answers of an episode so far. A seed and the answers decide
// an episode, so one that a spent quota cut short goes on without asking them again.
type transcript struct {
	answers []answered
	next    int
}

type answered struct {
	Result brain.Result
	// Fault is why the answer could not be used, if it could not. Blocked means that moderation stopped it.
	Fault   string
	Blocked bool
}

// replay returns the answer that an earlier run got to this question.
func (t *transcript) replay(q brain.Question) (brain.Result, bool) {
	if t == nil || t.next == len(t.answers) {
		return brain.Result{}, false
	}
	a := t.answers[t.next]
	switch {
	case a.Blocked:
		a.Result.Err = brain.Faultf(brain.Censored, "%s", a.Fault)
	case a.Fault != "" && a.Result.Sizes != nil:
		a.Result.Err = brain.Faultf(brain.TooLong, "%s", a.Fault)
	case a.Fault != "":
		a.Result.Err = brain.Faultf(brain.BadAnswer, "%s", a.Fault)
	case !slices.Contains(q.Options, a.Result.Action):
		t.answers = t.answers[:t.next]
		return brain.Result{}, false
	}
	t.next++
	return a.Result, true
}

func (t *transcript) add(r brain.Result) {
	if t == nil {
		return
	}
	a := answered{Result: r}
	a.Result.Err, a.Result.URL = nil, ""
	if r.Err != nil {
		fault, _ := errors.AsType[*brain.Fault](r.Err)
		a.Fault, a.Blocked = r.Err.Error(), fault != nil && fault.Cause == brain.Censored
	}
	t.answers, t.next = append(t.answers, a), t.next+1
}

func (j *Journal) transcriptPath(seed uint64) string {
	return filepath.Join(j.dir, strconv.FormatUint(seed, 10)+transcriptSuffix)
}

// transcript is what was kept of an episode that did not end. It is empty if that is damaged.
func (j *Journal) transcript(seed uint64) *transcript {
	t := new(transcript)
	if readEntry(j.transcriptPath(seed), &t.answers) != nil {
		t.answers = nil
	}
	return t
}

// keep saves the transcript of an episode that has not ended, and removes that of one that has.
func (j *Journal) keep(seed uint64, t *transcript, ended bool) error {
	if ended || len(t.answers) == 0 {
		_ = os.Remove(j.transcriptPath(seed))
		return nil
	}
	return writeEntry(j.transcriptPath(seed), t.answers)
}

// Begun reports whether the journal holds the answers of an episode that did not end.
func (j *Journal) Begun() bool {
	if j == nil {
		return false
	}
	files, _ := os.ReadDir(j.dir)
	return slices.ContainsFunc(files, func(f os.DirEntry) bool { return strings.HasSuffix(f.Name(), transcriptSuffix) })
}
