package main

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"testing"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/testenv"
)

// TestARealModelBehindLlamaServerPicksTheGoals does not ask that it picks well.
func TestARealModelBehindLlamaServerPicksTheGoals(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("its work is done in llama.cpp, which the race detector cannot see into")
	}
	weights := os.Getenv("LLAMA_MODEL")
	if weights == "" {
		testenv.Missing(t, "set LLAMA_MODEL to an instruction-tuned GGUF file, such as scripts/smollm2_gguf.py writes")
	}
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

	c := newUser(t).run(0, "eval tinvale --seeds 1 --ticks 300 --daily 3 --latency 4s --timeout 5m --json --planner openai@http://127.0.0.1:"+port)
	if e := decoded[eval.Report](c).Episodes[0]; e.Decisions["openai"] == 0 || e.TicksBy["openai"] == 0 || e.TokensIn < 1000 {
		t.Errorf("%+v\n%s", e, &c.err)
	}
}
