package main

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errant/errant/internal/testenv"
)

// coder is a coding agent's side of the protocol.
type coder struct {
	*testing.T
	*mcp.ClientSession
}

func connect(t *testing.T, transport mcp.Transport) coder {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return coder{t, session}
}

// call checks that a tool's answer holds each of some texts, and whether it is an error.
func (c coder) call(tool string, args map[string]any, fails bool, wants ...string) string {
	c.Helper()
	result, err := c.CallTool(c.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		c.Fatal(err)
	}
	text := result.Content[0].(*mcp.TextContent).Text
	for _, want := range wants {
		if result.IsError != fails || !strings.Contains(text, want) {
			c.Fatalf("%s %v lacks %q, or its failure is not %t:\n%s", tool, args, want, fails, text)
		}
	}
	return text
}

// await waits until an answer holds a text. It waits again after a mishap, of which a hero on a busy machine has more.
func (c coder) await(seconds float64, want string) {
	c.Helper()
	mishap := regexp.MustCompile(`^(The hero has died|Something needs attention|The hero's state has changed)`)
	for {
		text := c.call("wait", map[string]any{"seconds": seconds}, false, "ticks have passed")
		if strings.Contains(text, want) {
			return
		} else if !mishap.MatchString(text) {
			c.Fatalf("a wait lacks %q:\n%s", want, text)
		}
	}
}

func (c coder) carryOut(orders string) {
	c.Helper()
	c.call("order", map[string]any{"orders": orders}, false, "Understood: ")
	c.await(600, "The orders are done.")
}

func TestAnAgentDrivesAHeroOverStandardInputAndOutput(t *testing.T) {
	t.Parallel()
	var said syncBuffer
	cmd := errant(t.TempDir(), "mcp --seed 3 --tick 1 --web 127.0.0.1:0 --json")
	cmd.Stderr = &said
	c := connect(t, &mcp.CommandTransport{Command: cmd})

	look := c.call("look", nil, false, "<untrusted_game_text>", "Options:", "@ the hero", "get, ")
	if len(look) > 6000 {
		t.Errorf("a look has %d bytes", len(look))
	}
	c.call("order", map[string]any{"orders": "get:wod 3"}, true, "have not changed", "get:wood")
	c.call("order", map[string]any{"orders": "would you mind doing something useful"}, true, "The forms are", "get:")
	c.call("wait", map[string]any{"seconds": 601}, true, "from 1 to 600")
	c.carryOut("get:stone_pick") // It takes no fight, whose end would depend on how busy the machine is.
	c.call("memory", map[string]any{"query": "stone pick"}, false, "stone_pick (recipe)", "Craft a stone pick")
	c.call("memory", map[string]any{"query": "no such thing was ever seen"}, false, "remembers nothing")
	c.call("order", map[string]any{"orders": "go:start, wait"}, false, "Understood")
	c.await(600, "done, apart from the last step")
	c.await(0.01, "The time is up.")
	c.call("order", map[string]any{"orders": "never:fight, wait"}, false, "Understood: never:fight, wait")
	c.await(0.01, "never ends")
	c.call("order", map[string]any{"orders": "never:fight"}, false, "Understood")
	c.await(0.01, "never ends")
	c.call("order", map[string]any{"orders": "wait 900000"}, false, "Understood")
	c.await(0.01, "still in force")
	c.call("memory", map[string]any{"query": "wait"}, false, "by agent")

	book, err := c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "errant://rulebook"})
	if err != nil || !json.Valid([]byte(book.Contents[0].Text)) || !strings.Contains(book.Contents[0].Text, `"bronze_pickaxe"`) {
		t.Errorf("the rulebook is %+v (%v)", book, err)
	}
	if status, _ := get(awaitText(t, `http://\S+`, said.String)); status != http.StatusOK {
		t.Errorf("the page's status is %d", status)
	}
	if err := c.Close(); err != nil || !regexp.MustCompile(`"agent": ?[1-9]`).MatchString(said.String()) {
		t.Errorf("it ended with %v, and said:\n%s", err, &said)
	}
}

func TestAnAgentLearnsThatTheGameIsOver(t *testing.T) {
	t.Parallel()
	c := connect(t, &mcp.CommandTransport{Command: errant(t.TempDir(), "mcp --tick 0 --ticks 40 --web off")})
	for !strings.Contains(c.call("wait", nil, false), "nothing more to wait for") {
		t.Log("it is still playing")
	}
	c.call("look", nil, false, "stopped")
	c.call("order", map[string]any{"orders": "get:wood"}, true, "has stopped playing")
	c.call("memory", nil, false, "Actions:")
}

// bearer adds a page's token to each request.
type bearer string

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(r)
}

func TestPlayServesAgentsBehindThePagesGuard(t *testing.T) {
	t.Parallel()
	const token = "a-token-that-is-long-enough"
	url := newUser(t).start("play --tick 1 --web 127.0.0.1:0 --web-token "+token).await(`http://[\d.:]+`) + "/mcp"
	for name, header := range map[string]http.Header{
		"no token":       {},
		"another origin": {"Authorization": {"Bearer " + token}, "Origin": {"http://example.com"}, "Sec-Fetch-Site": {"cross-site"}},
	} {
		r := must(http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)))
		r.Header = header
		r.Header.Set("Content-Type", "application/json")
		r.Header.Set("Accept", "application/json, text/event-stream")
		res, err := http.DefaultClient.Do(r)
		if err != nil {
			t.Fatal(err)
		}
		_ = res.Body.Close()
		if res.StatusCode != http.StatusUnauthorized && res.StatusCode != http.StatusForbidden {
			t.Errorf("with %s, the status is %d", name, res.StatusCode)
		}
	}
	connect(t, &mcp.StreamableClientTransport{Endpoint: url, HTTPClient: &http.Client{Transport: bearer(token)}}).carryOut("get:wood 3")
}

func TestEachHeroOfAFleetServesAgents(t *testing.T) {
	t.Parallel()
	file := tempFile(t, "tick = 1\n[[hero]]\nname = 'Ada'\n[[hero]]\nname = 'Bo'\n")
	fleet := newUser(t).start("fleet --web 127.0.0.1:0 " + file)
	site := fleet.await(`http://[\d.:]+`)
	fleet.await(`Bo.* enters`)
	connect(t, &mcp.StreamableClientTransport{Endpoint: site + "/heroes/Bo/mcp"}).carryOut("get:wood 3")
	if status, body := get(site + "/mcp"); status != http.StatusNotFound || !strings.Contains(body, "/heroes/NAME/mcp") {
		t.Errorf("the fleet's own route gives %d %s", status, body)
	}
}

func TestThePythonSDKDrivesAHeroByBothTransports(t *testing.T) {
	t.Parallel()
	python := testenv.Python(t, "scripts/requirements.txt", "mcp")
	url := newUser(t).start("play --tick 1 --web 127.0.0.1:0").await(`http://[\d.:]+`) + "/mcp"
	for _, server := range [][]string{{url}, {must(os.Executable()), "mcp", "--tick=1", "--web=off", "--data", t.TempDir()}} {
		cmd := exec.CommandContext(t.Context(), python, append([]string{"../../scripts/mcp_peer.py", "get:wood 3"}, server...)...)
		cmd.Env = append(os.Environ(), "BE_ERRANT=1")
		out, err := cmd.CombinedOutput()
		for _, want := range []string{"tools: look memory order wait", "resource: errant://rulebook", "Understood: get:wood 3", "The orders are done."} {
			if err != nil || !strings.Contains(string(out), want) {
				t.Fatalf("with %s it did not print %q (%v):\n%s", server[0], want, err, out)
			}
		}
	}
}
