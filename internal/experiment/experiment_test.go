package experiment

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/config/configtest"
	"github.com/errant/errant/internal/eval"
)

var quiet = slog.New(slog.DiscardHandler)

func shortComparison(t *testing.T) *config.Config {
	return configtest.New(t, config.EvalSchema, func(c *config.Config) {
		c.World.Game, c.Eval.SeedsText, c.Eval.Ticks, c.Brains.Reflexes = "pacman", "1-2", new(20), []string{"rules", "random"}
	})
}

func TestCompareWritesItsReportAndLeavesNoJournal(t *testing.T) {
	cfg := shortComparison(t)
	cfg.Eval.Report = filepath.Join(t.TempDir(), "report.html")
	report, err := Compare(t.Context(), cfg, eval.Method{}, quiet)
	if err != nil || !report.Complete || len(report.Episodes) != 4 || report.Rows[1].Reflex != "random" {
		t.Fatalf("it gave %+v, %v", report, err)
	}
	journals, _ := os.ReadDir(filepath.Join(cfg.Data, "evals"))
	if _, err := os.Stat(cfg.Eval.Report); err != nil || len(journals) > 0 {
		t.Errorf("%d journals are left, and the report gives %v", len(journals), err)
	}
}

func TestCompareRefusesAReportThatCannotBeWrittenBeforeItPlays(t *testing.T) {
	cfg := shortComparison(t)
	cfg.Eval.Report = filepath.Join(t.TempDir(), "absent", "report.html")
	if report, err := Compare(t.Context(), cfg, eval.Method{}, quiet); report != nil || err == nil || !strings.HasPrefix(err.Error(), "--report: ") {
		t.Errorf("it gave %+v, %v", report, err)
	}
}

func TestCollectKeepsTheDecisionsOfEveryBrain(t *testing.T) {
	withDecisions := 0
	err := Collect(t.Context(), shortComparison(t), "build", quiet, func(e eval.Entry) error {
		withDecisions += min(len(e.Decisions), 1)
		return nil
	})
	if err != nil || withDecisions != 4 {
		t.Errorf("%d episodes had decisions: %v", withDecisions, err)
	}
}

func TestAJournalsIdentityHasTheQuotaOnlyUnderLatency(t *testing.T) {
	identity := func(latency time.Duration, rpm int) string {
		cfg := shortComparison(t)
		cfg.Eval.Latency, cfg.Limits.RPM = latency, &rpm
		c, err := openComparison(cfg, "build", quiet)
		if err != nil {
			t.Fatal(err)
		}
		defer c.close()
		text, err := json.Marshal(c.identity(0, cfg.World.Variant, "build"))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	if identity(0, 1) != identity(0, 2) || identity(time.Second, 1) == identity(time.Second, 2) {
		t.Errorf("without latency it is %s, and with it %s", identity(0, 1), identity(time.Second, 1))
	}
}

func TestAStoppedProbeSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	cfg := configtest.New(t, config.ProbeSchema, func(c *config.Config) { c.Brains.Reflexes = []string{"random"} })
	if report, err := Probe(ctx, cfg, eval.Method{}, quiet); !errors.Is(err, ErrStopped) || len(report.Brains) > 0 {
		t.Errorf("it gave %+v, %v", report, err)
	}
}

func TestCommandLineQuotesAndDropsSecrets(t *testing.T) {
	got := commandLine([]string{"--mission", "don't die", "--reflex=jev@https://me:secret@host/v1?key=secret"})
	if want := `errant --mission 'don'\''t die' --reflex=jev@https://host/v1`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDescribeCalls(t *testing.T) {
	for calls, want := range map[int]string{
		15:  "15 calls to m",
		16:  "16 calls to m (2 minutes at 15 a minute)",
		501: "501 calls to m (2 days at 500 a day; the same command resumes)",
	} {
		if got := describeCalls(calls, "m", brain.Limits{RPM: 15, Daily: 500}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
