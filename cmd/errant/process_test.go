package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/errant/errant/internal/testenv"
)

// TestMain lets the test binary be the program, for the tests that need a process of its own.
func TestMain(m *testing.M) {
	if os.Getenv("BE_ERRANT") != "" {
		main()
	}
	os.Exit(m.Run())
}

// process is any program, with its two streams together.
type process struct {
	testing.TB
	*exec.Cmd
	said syncBuffer
	wait func() error
}

func launch(t testing.TB, cmd *exec.Cmd) *process {
	t.Helper()
	p := &process{TB: t, Cmd: cmd, wait: sync.OnceValue(cmd.Wait)}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &p.said, &p.said, time.Second
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.kill)
	return p
}

func errant(data, line string) *exec.Cmd {
	cmd := exec.Command(must(os.Executable()), strings.Fields(line)...)
	cmd.Env = append(os.Environ(), "BE_ERRANT=1", "ERRANT_DATA="+data)
	return cmd
}

func (p *process) kill() {
	_ = p.Process.Kill()
	_ = p.wait()
}

// await returns the first text that the process prints and pattern matches.
func (p *process) await(pattern string) string {
	p.Helper()
	return awaitText(p.TB, pattern, p.said.String)
}

const gameURL = `tcp://[0-9.]+:\d+`

func get(url string) (status int, body string) {
	res, err := http.Get(url)
	if err != nil {
		return 0, err.Error()
	}
	defer res.Body.Close()
	return res.StatusCode, string(must(io.ReadAll(res.Body)))
}

// gauges reads /metrics, and sums each metric over its labels.
func gauges(site string) map[string]float64 {
	_, text := get(strings.Replace(strings.TrimSuffix(site, "/"), "tcp://", "http://", 1) + "/metrics")
	sums := map[string]float64{}
	for _, m := range regexp.MustCompile(`(?m)^(\w+)(?:\{.*\})? (\S+)$`).FindAllStringSubmatch(text, -1) {
		value, _ := strconv.ParseFloat(m[2], 64)
		sums[m[1]] += value
	}
	return sums
}

var (
	// firstPort is random, so that two runs of the tests at once seldom try the same ports.
	firstPort  = 14_000 + rand.Int32N(5_000)
	portsTried atomic.Int32
)

// freePort returns an address that stays free while its server is down: it is
// given out once, and is below those that the system picks for port 0.
func freePort() string {
	var err error
	for range 100 {
		var ln net.Listener
		ln, err = net.Listen("tcp", fmt.Sprint("127.0.0.1:", firstPort+portsTried.Add(1)))
		if err == nil {
			_ = ln.Close()
			return ln.Addr().String()
		}
	}
	panic(err)
}

// inNamespaces runs the calling test again in namespaces of its own, where it may mount and listen as it likes.
// It is true in that second run, and false in the first, which then has the second's verdict.
func inNamespaces(t *testing.T) bool {
	t.Helper()
	if os.Getenv("IN_NAMESPACES") == t.Name() {
		shell(t, "PATH=$PATH:/usr/sbin:/sbin ip link set lo up")
		return true
	}
	testenv.Program(t, "install iproute2", "IP", "ip", "/usr/sbin/ip", "/sbin/ip")
	unshare := []string{testenv.Program(t, "use Linux, with util-linux", "UNSHARE", "unshare"), "--map-root-user", "--mount", "--net"}
	if exec.Command(unshare[0], append(unshare[1:], "true")...).Run() != nil {
		testenv.Missing(t, "allow this user to make namespaces")
	}
	cmd := exec.Command(unshare[0], append(unshare[1:], must(os.Executable()), "-test.v", "-test.run=^"+t.Name()+"$")...)
	cmd.Env = append(os.Environ(), "IN_NAMESPACES="+t.Name())
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
		t.Fatalf("%v\n%s", err, out)
	}
	return false
}

func shell(t *testing.T, format string, args ...any) {
	t.Helper()
	if out, err := exec.Command("sh", "-c", fmt.Sprintf(format, args...)).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", fmt.Sprintf(format, args...), err, out)
	}
}
