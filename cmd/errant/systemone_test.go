package main

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/eval/probe"
	"github.com/errant/errant/internal/games/gamestest"
	"github.com/errant/errant/internal/games/pacman"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/testenv"
)

func withJev(t *testing.T) (*user, *braintest.SystemOne) {
	u, server := newUser(t), braintest.NewSystemOne(t, braintest.Wary)
	u.more = server.Getenv
	return u, server
}

type exported struct {
	Episode, By, Teacher, Slot, State, Choice string
	Gold                                      map[string]struct{ Probabilities map[string]float64 }
}

func rowsIn(c *command) (rows []exported) {
	for line := range strings.Lines(c.out.String()) {
		rows = append(rows, exported{})
		if json.Unmarshal([]byte(line), &rows[len(rows)-1]) != nil {
			c.t.Fatalf("not a row: %s", line)
		}
	}
	return rows
}

func TestPacManIsPlayedOverASocketAsItIsEvaluatedAndThenBeginsAgain(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	want := decoded[eval.Report](u.run(0, "eval pacman --seeds 4 --json")).Episodes[0]
	for round := range 2 {
		s := decoded[hero.Summary](u.run(0, "play --game pacman --seed 4 --tick 0 --web off --json"))
		if !s.Won || len(s.Milestones) != 2 || s.IdleTicks > 0 || s.Ticks < 150 || round == 0 && s.Score != want.Score {
			t.Errorf("round %d: %+v", round, s)
		}
	}
	if rows := rowsIn(u.run(0, "export --by RULES --slot reflex")); len(rows) < 300 || len(rows[0].Gold) != 3 || !strings.HasPrefix(rows[0].Episode, "pacman-4-") {
		t.Errorf("%d rows, the first being %+v", len(rows), rows[0])
	}
	if said := u.run(1, "export --by gemini").err.String(); !strings.Contains(said, "were by: rules") {
		t.Error(said)
	}
}

func TestPacManSlowsToItsBrain(t *testing.T) {
	t.Parallel()
	u, server := withJev(t)
	server.Interfere(150*time.Millisecond, nil)
	if s := decoded[hero.Summary](u.run(0, "play --game pacman --reflex jev --ticks 8 --web off --json")); s.Decisions["jev"] != 8 || s.LateAnswers+s.StandIns > 0 || s.Cost == 0 {
		t.Errorf("%+v", s)
	}
	d := decoded[[]memory.Decision](u.run(0, "inspect decisions --json --search jev --last 1"))[0]
	if d.Spread == nil || d.Options[0].P == nil || d.Side["severity"] != 1 || d.Prompt != server.Calls()[7].Body || d.Model != braintest.Version {
		t.Errorf("%+v", d)
	}
	u.env["TYPESAFE_API_KEY"] = "not-the-right-key"
	if said := u.run(1, "play --game pacman --reflex jev --web off").err.String(); !strings.Contains(said, "TYPESAFE_API_KEY") {
		t.Error(said)
	}
}

func TestAnswersComeTooLateForAPacManThatDoesNotWait(t *testing.T) {
	model := braintest.NewSystemOne(t, braintest.Wary)
	simulate(t, func(t *testing.T, sim *simulation) {
		u := newUser(t)
		u.more, sim.latency = model.Getenv, 140*time.Millisecond
		sim.serve(gamestest.World{Kind: pacman.Kind, Seed: 1}, 50*time.Millisecond)
		c := u.run(0, "play --reflex jev --ticks 60 --web off --json --server "+simulatedGame)
		if s := decoded[hero.Summary](c); s.Decisions["jev"] != 0 || s.LateAnswers < 4 || !strings.Contains(c.err.String(), "too late") {
			t.Errorf("%+v\n%s", s, &c.err)
		}
	})
}

func TestAnEvaluationResumesAfterASpentQuotaAndKeepsItsDecisions(t *testing.T) {
	t.Parallel()
	u, server := withJev(t)
	page := filepath.Join(t.TempDir(), "report.html")
	line := "eval pacman --seeds 1-4 --ticks 25 --jobs 1 --json --reflex rules --reflex jev@" + strings.Replace(server.URL, "//", "//me:secret@", 1) + " --report " + page
	first := u.run(1, line+" --daily 60")
	if r := decoded[eval.Report](first); r.Complete || r.Rows[1].Played != 2 || !strings.Contains(first.err.String(), "about 100 calls to jev") {
		t.Fatalf("%+v\n%s", r.Rows, &first.err)
	}
	second := u.run(0, line+" --daily 200")
	r, html := decoded[eval.Report](second), must(os.ReadFile(page))
	if row := r.Rows[1]; !r.Complete || len(server.Calls()) != 100 || row.Figures["own_decisions"].Mean != 1 || row.Models[braintest.Version] != 100 || row.Pairs != 4 {
		t.Errorf("%d calls, and %+v", len(server.Calls()), row)
	}
	for _, want := range []string{"errant eval pacman", braintest.Version, "wording terrain", "rotations all", build(), "<svg"} {
		if !strings.Contains(string(html), want) || strings.Contains(string(html)+second.out.String(), "secret") {
			t.Errorf("the report lacks %q, or holds a secret", want)
		}
	}
	kept := regexp.MustCompile(`errant export (\S+)`).FindStringSubmatch(second.err.String())[1]
	rows := rowsIn(u.run(0, "export --by jev --labels neutral "+kept))
	if len(rows) != 100 || rows[0].Teacher != "jev" || rows[0].Gold["choice"].Probabilities[rows[0].Choice] < 0.5 || len(rows[0].Choice) != 1 {
		t.Errorf("%d rows, the first being %+v", len(rows), rows[0])
	}
	u.run(0, line)
	if len(server.Calls()) != 200 {
		t.Errorf("a finished run was not played afresh: %d calls", len(server.Calls()))
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestAnEvaluationResumesAfterCtrlC(t *testing.T) {
	t.Parallel()
	u, server := withJev(t)
	const line = "eval pacman --seeds 1-3 --ticks 10 --jobs 1 --reflex jev --json"
	stop := make(chan func(), 1)
	server.Interfere(0, func(n int) *braintest.Reply {
		if n == 15 {
			(<-stop)()
		}
		return nil
	})
	c := u.start(line)
	stop <- c.stop
	if c.wait() != 0 || len(decoded[eval.Report](c).Episodes) != 1 {
		t.Fatalf("%s%s", &c.out, &c.err)
	}
	// Only the call that was cut off is made twice.
	c = u.run(0, line)
	if len(decoded[eval.Report](c).Episodes) != 3 || len(server.Calls()) != 31 || !strings.Contains(c.err.String(), "resuming: 1 of 3") {
		t.Errorf("%d calls\n%s", len(server.Calls()), &c.err)
	}
}

func TestAProbeResumesAfterASpentQuota(t *testing.T) {
	t.Parallel()
	u, server := withJev(t)
	u.run(1, "probe --reflex jev --reflex rules --daily 100")
	r := decoded[probe.Report](u.run(0, "probe --reflex jev --reflex rules --daily 300 --json"))
	if len(server.Calls()) != r.Calls || r.Fatal != 0 || r.FatalChance == 0 || r.Brains[1].Inputs != r.Inputs {
		t.Errorf("%d calls, and %+v", len(server.Calls()), r)
	}
}

func TestTheBundledModelPlaysLiveAndFlagsItsTrainingSeeds(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for _, game := range []string{"tinvale", "pacman"} {
		s := decoded[hero.Summary](u.run(0, "play --planner local --reflex local --tick 0 --ticks 120 --web off --json --game "+game))
		if s.Decisions["local"] < 2 || s.StandIns > 0 || s.Score == 0 || s.ModelCalls == 0 {
			t.Errorf("%s: %+v", game, s)
		}
	}
	if c := u.run(0, "eval pacman --reflex local --ticks 5 --seeds 9999-10001"); !strings.Contains(c.out.String(), "trained on 2 of these seeds") {
		t.Error(&c.out)
	}
	if r := decoded[probe.Report](u.run(0, "probe --reflex local --json")); r.FatalChoices > 0 || r.OrderSpread > 0.01 {
		t.Errorf("%+v", r.Findings)
	}
	if said := u.run(1, "play --reflex local:laya").err.String(); !strings.Contains(said, "errant pull laya") {
		t.Error(said)
	}
}

func TestAToyModelIsTrainedAndPlayed(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("its work is done in PyTorch, which the race detector cannot see into")
	}
	u, python := newUser(t), testenv.Python(t, "train/requirements.txt", "torch", "onnxscript", "onnxruntime", "tokenizers")
	dir := t.TempDir()
	rows := filepath.Join(dir, "rows.jsonl")
	train := func(name string, more ...string) (string, error) {
		cmd := exec.CommandContext(t.Context(), python, append([]string{"-m", "train", rows, "--out", filepath.Join(dir, name)}, more...)...)
		cmd.Dir, cmd.Env = "../..", append(os.Environ(), "OMP_NUM_THREADS=1")
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	u.run(0, "export pacman --seeds 701-712 --out "+rows)
	_ = os.WriteFile(rows, []byte("\ufeff"+strings.ReplaceAll(string(must(os.ReadFile(rows))), "\n", "\r\n")), 0o600)
	for name, more := range map[string][]string{"scratch": {"--steps", "200"}, "continued": {"--steps", "5", "--from", "bundled"}} {
		if out, err := train(name, more...); err != nil || !strings.Contains(out, "majority") || !strings.Contains(out, "differ by at most") {
			t.Fatalf("%s: %v\n%s", name, err, out)
		}
		r := decoded[eval.Report](u.run(0, "eval pacman --json --seeds 712-715,10000 --reflex random --reflex local:"+filepath.Join(dir, name)))
		if row := r.Rows[1]; row.Figures["score"].Mean < 3*r.Rows[0].Figures["score"].Mean || len(row.TrainedOn) != map[string]int{"scratch": 1, "continued": 2}[name] {
			t.Errorf("%s: %+v", name, row)
		}
	}
	_ = os.WriteFile(rows, []byte("\n{\"state\":\"cut sho"), 0o600)
	if out, err := train("broken"); err == nil || !strings.Contains(out, "rows.jsonl, line 2") || strings.Contains(out, "Traceback") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestABuildWithoutCgoPlaysTheBundledModel(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it builds the program")
	}
	dir := t.TempDir()
	program := filepath.Join(dir, "errant.exe")
	compile := exec.CommandContext(t.Context(), "go", "build", "-o", program, ".")
	compile.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for reflex, want := range map[string]string{"local": "played 5 ticks", "local:../../internal/provider/local/testdata/toy": "without cgo"} {
		out, _ := exec.CommandContext(t.Context(), program, "play", "--game=pacman", "--tick=0", "--ticks=5", "--web=off", "--data", dir, "--reflex", reflex).CombinedOutput()
		if !strings.Contains(string(out), want) {
			t.Errorf("%s: %s", reflex, out)
		}
	}
}

func TestASystemOneModelsOddsInABrowser(t *testing.T) {
	t.Parallel()
	u, _ := withJev(t)
	address := u.serveInLockstep("pacman")
	pace := newPacer(t, address, "")
	play := u.start("play --reflex jev --web 127.0.0.1:0 --server " + address)
	play.await("enters pacman")
	pace.tick()
	pace.tick()
	b := openBrowser(t, play.await(pageURL), 1440, 900)
	for _, text := range []string{"in danger", "25.0%", "1.0 of 2", "order spread", "step:"} {
		b.shows("#odds", text)
	}
	b.shows("#sheet button", "step:")
	value[bool](b, `([...document.querySelectorAll("#sheet tr")].find((r) => r.textContent.includes("jev")).querySelector("button").click(), true)`)
	for _, text := range []string{"averaged over the rotations", "dot in", "moved by", `"questions"`, braintest.Version} {
		b.shows("#decision", text)
	}
}

func TestExportWritesThroughALinkAndRefusesAFolderAtOnce(t *testing.T) {
	t.Parallel()
	u, dir := newUser(t), t.TempDir()
	target, link := filepath.Join(dir, "rows"), filepath.Join(dir, "link")
	if err := cmp.Or(os.WriteFile(target, nil, 0o600), os.Symlink(target, link)); err != nil {
		t.Skip("this system makes no links:", err)
	}
	u.run(0, "export pacman --seeds 1 --ticks 9 --out "+link)
	if must(os.Readlink(link)) != target || len(must(os.ReadFile(target))) == 0 {
		t.Error("the link was replaced, or its target not written")
	}
	u.run(1, "export pacman --seeds 1-100000 --out "+dir)
	u.run(2, "export --seeds 1-5")
}
