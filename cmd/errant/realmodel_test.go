package main

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/testenv"
)

// realModel returns a GGUF file of a small model. The tests do not ask that it answers well.
func realModel(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("its work is done in another program, which the race detector cannot see into")
	}
	weights := os.Getenv("LLAMA_MODEL")
	if weights == "" {
		testenv.Missing(t, "set LLAMA_MODEL to an instruction-tuned GGUF file, such as scripts/smollm2_gguf.py writes")
	}
	return weights
}

// playsWith checks that a real server takes each form of request: the doctor's, a brief one for orders, and a brief one for a goal.
func playsWith(u *user, planner string) {
	t := u.t
	if said := u.run(0, "doctor --call --planner "+planner).out.String(); strings.Contains(said, "requests") {
		t.Errorf("the first form of request was refused:\n%s", said)
	}
	const flags = "eval tinvale --seeds 1 --ticks 300 --daily 3 --latency 4s --json --planner "
	kind, _, _ := strings.Cut(strings.ReplaceAll(planner, "@", ":"), ":")
	c := u.run(0, flags+planner)
	if e := decoded[eval.Report](c).Episodes[0]; e.Decisions[kind] == 0 || e.TicksBy[kind] == 0 || e.TokensIn == 0 || e.TokensIn > 1500 {
		t.Errorf("it was not asked for goals in short prompts: %+v\n%s", e, &c.err)
	}
	c = u.run(0, flags+planner+" --mission", "I would like three wood, please")
	if e := decoded[eval.Report](c).Episodes[0]; !strings.Contains(e.Orders, ":wood") {
		t.Errorf("it was not held to the pattern of orders: %+v\n%s", e, &c.err)
	}
}

func TestARealModelPlaysBehindOllama(t *testing.T) {
	t.Parallel()
	weights, program := realModel(t), testenv.Program(t, "install Ollama", "OLLAMA", "ollama")
	u, home := newUser(t), t.TempDir()
	u.env["OLLAMA_HOST"] = freePort()
	env := append(os.Environ(), "HOME="+home, "OLLAMA_MODELS="+home, "OLLAMA_NO_CLOUD=1", "OLLAMA_HOST="+u.env["OLLAMA_HOST"])
	server := exec.CommandContext(t.Context(), program, "serve")
	server.Env = env
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) } // Only then does it stop the process that runs the model.
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	eventually(t, "Ollama was ready", func() bool { status, _ := get("http://" + u.env["OLLAMA_HOST"]); return status == http.StatusOK })
	// Its name does not give its size, which Errant must ask for.
	output(t, home, env, program, "create", "tiny", "-f", tempFile(t, "FROM "+weights+"\nPARAMETER num_thread 1\n"))

	if said := u.run(1, "doctor --planner ollama:tiny:other").out.String(); !strings.Contains(said, "it lists tiny:latest") {
		t.Errorf("of a tag that is not there it said\n%s", said)
	}
	playsWith(u, "ollama:tiny")
}

func TestARealModelPlaysBehindLlamaServer(t *testing.T) {
	t.Parallel()
	weights := realModel(t)
	program := testenv.Program(t, "install llama.cpp", "LLAMA_SERVER", "llama-server")
	_, port, _ := net.SplitHostPort(freePort())
	// With more threads than one, they would spin for each other while another test holds a core.
	server := exec.CommandContext(t.Context(), program, "-m", weights, "--host", "127.0.0.1", "--port", port,
		"-c", "4096", "-np", "1", "-t", "1", "--seed", "1", "--offline")
	// A build for any x86 processor has no instructions for 16-bit floats, and takes twice as long with them.
	server.Env = append(os.Environ(), "LLAMA_ARG_FLASH_ATTN=off", "LLAMA_ARG_CACHE_TYPE_K=f32", "LLAMA_ARG_CACHE_TYPE_V=f32")
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	eventually(t, "llama-server was ready", func() bool {
		res, err := http.Get("http://127.0.0.1:" + port + "/health")
		return err == nil && res.Body.Close() == nil && res.StatusCode == http.StatusOK
	})

	u, planner := newUser(t), "openai@http://127.0.0.1:"+port
	playsWith(u, planner)
	c := u.run(0, "eval tinvale --seeds 1 --ticks 300 --daily 1 --latency 4s --prompt-style full --json --planner "+planner)
	if e := decoded[eval.Report](c).Episodes[0]; e.Decisions["openai"] == 0 || e.TicksBy["openai"] == 0 || e.TokensIn < 1000 {
		t.Errorf("%+v\n%s", e, &c.err)
	}
}
