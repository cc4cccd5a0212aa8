package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/hero"
)

// These tests rebuild what users have reported of real model servers.

// habit is how a server answers the requests that a pattern matches, as "METHOD PATH BODY". In its body, $ANSWER is a good answer.
type habit struct {
	when   string
	status int
	body   string
}

// quirkyServer has some habits, and otherwise answers well.
type quirkyServer struct {
	url string

	mu       sync.Mutex
	requests []string
	// quirks are those of the requests that met a habit.
	quirks []string
}

var firstOption = regexp.MustCompile(`Options:\\n([^ \\"]+)`)

func newQuirkyServer(t *testing.T, habits ...habit) *quirkyServer {
	s, good := &quirkyServer{}, httputil.NewSingleHostReverseProxy(must(url.Parse(braintest.New(t, braintest.Prefers()).URL)))
	good.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		request := fmt.Sprintf("%s %s %s", r.Method, r.URL.Path, body)
		i := slices.IndexFunc(habits, func(h habit) bool { return regexp.MustCompile(h.when).MatchString(request) })
		s.note(request, i >= 0)
		if i < 0 {
			r.Body = io.NopCloser(bytes.NewReader(body))
			r.Header.Set("Authorization", "Bearer "+braintest.Key)
			if _, route, ok := strings.Cut(r.URL.Path, "/chat/"); ok {
				r.URL.Path = "/v1/chat/" + route
			}
			good.ServeHTTP(w, r)
			return
		}
		answer := ""
		if all := firstOption.FindAllStringSubmatch(request, -1); all != nil {
			answer = `{\"action\":\"` + all[len(all)-1][1] + `\"}`
		}
		w.WriteHeader(cmp.Or(habits[i].status, http.StatusOK))
		_, _ = io.WriteString(w, strings.ReplaceAll(habits[i].body, "$ANSWER", answer))
	}))
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *quirkyServer) note(request string, quirk bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	if quirk {
		s.quirks = append(s.quirks, request)
	}
}

// questions returns the requests for answers, and those of them that met a habit.
func (s *quirkyServer) questions() (all, quirks []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	other := func(request string) bool { return !strings.HasPrefix(request, "POST") }
	return slices.DeleteFunc(slices.Clone(s.requests), other), slices.DeleteFunc(slices.Clone(s.quirks), other)
}

func (s *quirkyServer) user(t *testing.T) *user {
	u := newUser(t)
	u.env["GEMINI_API_KEY"], u.env["GOOGLE_GEMINI_BASE_URL"] = braintest.Key, s.url
	return u
}

// play runs a hero until it has asked some questions beyond the server's habits, or within them if it has nothing else.
func (s *quirkyServer) play(u *user, flags string, enough func(all, quirks int) bool) (*command, hero.Summary) {
	u.t.Helper()
	c := u.start("play --web off --rpm 0 --json " + strings.ReplaceAll(flags, "$URL", s.url))
	if !comesTrue(func() bool { all, quirks := s.questions(); return enough(len(all), len(quirks)) }) || c.end() != 0 {
		u.t.Fatalf("it did not play on:\n%s", &c.err)
	}
	return c, decoded[hero.Summary](c)
}

func twoGoodAnswers(all, quirks int) bool { return all-quirks >= 2 }

func completion(message, finish string) string {
	written := map[string]string{"stop": "60", "length": "700"}[finish]
	return `{"choices":[{"message":{` + message + `},"finish_reason":"` + finish + `"}],"usage":{"prompt_tokens":1500,"completion_tokens":` + written + `}}`
}

func refusalOf(code, message string) string { return braintest.Error(0, code, message).Body }

func TestAServerThatRefusesARequestsFormIsAskedInAnotherWhichIsRemembered(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		planner string
		habit   habit
		says    string
	}{
		"no schema": {"openai:m@$URL", habit{`"json_schema"`, 400, refusalOf("invalid_request_error", "That response_format type is not offered")}, "without a schema"},
		"no stream": {"openai:m@$URL", habit{`"stream":true`, 400, refusalOf("", "Streaming is not supported")}, "without streaming"},
		"no bounds": {"gemini", habit{`maxItems`, 400, refusalOf("invalid_request", "An argument of the request is invalid.")}, "without bounds"},
		"the limit's name": {"openai:m@$URL", habit{`"max_tokens"`, 400,
			refusalOf("unsupported_parameter", "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.")}, "token limit"},
		"it always thinks": {"openai:qwen3:8b@$URL", habit{`"max_tokens":700`, 200,
			completion(`"content":"","reasoning":"Let me weigh each option. First"`, "length")}, "thinking used up all 700 tokens; asking again with 4796"},
		"it only thinks": {"openai:m@$URL", habit{`^POST \S+ \{"max_tokens"`, 200, completion(`"content":"<think>So many choices.</think>"`, "stop")}, "--thinking off"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newQuirkyServer(t, c.habit)
			u := s.user(t)
			first, summary := s.play(u, "--tick 2ms --planner "+c.planner, twoGoodAnswers)
			all, quirks := s.questions()
			if said := first.err.String(); len(quirks) != 1 || summary.Decisions["openai"]+summary.Decisions["gemini"] == 0 || !strings.Contains(said, c.says) {
				t.Fatalf("%d requests were refused, and it decided %v:\n%s", len(quirks), summary.Decisions, said)
			}
			s.play(u, "--tick 2ms --planner "+c.planner, func(n, _ int) bool { return n > len(all) })
			if _, quirks := s.questions(); len(quirks) != 1 {
				t.Error("a later run had to learn it again")
			}
		})
	}
}

func TestTheAnswerIsFoundWhereverAServerPutsItAndADraftIsNot(t *testing.T) {
	t.Parallel()
	const draft = `{\"action\":\"explore:east\",\"say\":\"DRAFT\"}`
	for name, message := range map[string]string{
		"in the reasoning":    `"content":"","reasoning_content":"$ANSWER"`,
		"after a closing tag": `"content":"I could answer ` + draft + ` but that is unwise.\n</think>\n$ANSWER"`,
		"beside a draft":      `"content":"$ANSWER","reasoning":"` + draft + `"`,
		"in a list of parts":  `"content":[{"type":"thinking","thinking":[{"type":"text","text":"` + draft + `"}]},{"type":"text","text":"$ANSWER"}]`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, game := newQuirkyServer(t, habit{`^POST`, 200, completion(message, "stop")}), newToyGame(t)
			_, summary := s.play(s.user(t), "--planner openai:m@$URL --server "+game.address, func(all, _ int) bool { return all >= 3 })
			if summary.Decisions["openai"] < 2 || strings.Contains(game.acts.String(), "DRAFT") {
				t.Errorf("it decided %v, and sent %.500s", summary.Decisions, &game.acts)
			}
		})
	}
}

func TestWhatCanNeverWorkEndsTheRunAndFailsTheDoctor(t *testing.T) {
	t.Parallel()
	const elsewhere = `{"error":{"message":"The API cannot be used from this location.","code":400,"status":"FAILED_PRECONDITION"}}`
	for name, c := range map[string]struct {
		planner string
		habit   habit
		says    string
	}{
		"a region":     {"gemini", habit{``, 400, elsewhere}, "cannot be used from this location"},
		"a wrong path": {"openai:m@$URL/api", habit{``, 200, `{"error":"No such endpoint or method."}`}, "check the address"},
		"a whole path": {"openai:m@$URL/v1/chat/completions", habit{``, 200, `{"error":"No such endpoint or method."}`}, "check the address"},
		"a web site":   {"openai:m@$URL", habit{``, 200, `<!doctype html><title>Open WebUI</title>`}, "check the address"},
		"no API":       {"openai:m@$URL", habit{``, 200, `Ollama is running`}, "check the address"},
		"a key":        {"groq:m@$URL", habit{``, 401, refusalOf("invalid_api_key", "Invalid API Key")}, "set GROQ_API_KEY"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newQuirkyServer(t, c.habit)
			planner := " --planner " + strings.ReplaceAll(c.planner, "$URL", s.url)
			for _, line := range []string{"doctor", "play --web off", "play --web off --mission wait"} {
				if run := s.user(t).run(1, line+planner); !strings.Contains(run.out.String()+run.err.String(), c.says) {
					t.Errorf("%s said\n%s%s", line, &run.out, &run.err)
				}
			}
		})
	}
}

func TestGeminisVersionIsReadAsGooglesClientsReadIt(t *testing.T) {
	t.Parallel()
	s := newQuirkyServer(t)
	u := s.user(t)
	u.env["GOOGLE_GENAI_API_VERSION"] = "beta"
	s.play(u, "--tick 2ms --planner gemini", twoGoodAnswers)
	if all, _ := s.questions(); !strings.HasPrefix(all[0], "POST /v1beta/interactions") {
		t.Errorf("it sent %.60s", all[0])
	}
}

func TestARateLimitInsideASuccessRestsTheModel(t *testing.T) {
	t.Parallel()
	s := newQuirkyServer(t, habit{`^POST`, 200, `{"error":{"message":"The upstream provider is rate-limited for now.","code":429}}`})
	c := s.user(t).start("play --web off --rpm 0 --tick 2ms --planner openai:vendor/m:free@" + s.url + "/api/v1")
	c.await(`resting until .*limit for the minute: The upstream provider is rate-limited`)
	c.end()
	if all, _ := s.questions(); len(all) != 1 {
		t.Errorf("it was asked %d times", len(all))
	}
}

func TestARequestThatIsTooLongIsFollowedByAShorterOne(t *testing.T) {
	t.Parallel()
	for _, h := range []habit{
		{"", 400, refusalOf("exceed_context_size_error", "the request exceeds the available context size")},
		{"", 413, refusalOf("rate_limit_exceeded", "Request too large for model m on tokens per minute (TPM): Limit 6000")},
		{"", 200, `{"error":"Trying to keep the first 3100 tokens when context the overflows. The model is loaded with context length of only 2048 tokens"}`},
		{"", 500, refusalOf("", "the input length exceeds the context length")},
	} {
		h.when = `You guide` // Only a brief question is short enough.
		s := newQuirkyServer(t, h)
		c, summary := s.play(s.user(t), "--tick 2ms --planner openai:m@$URL", twoGoodAnswers)
		_, quirks := s.questions()
		shorter := slices.IsSortedFunc(quirks, func(a, b string) int { return len(b) - len(a) })
		if summary.Decisions["openai"] == 0 || len(quirks) > 3 || !shorter || !strings.Contains(c.err.String(), "too long") {
			t.Errorf("with %s, %d requests were refused:\n%s", h.body, len(quirks), &c.err)
		}
	}
}

func TestAnotherPlayersRudeLineDoesNotSilenceTheModel(t *testing.T) {
	t.Parallel()
	for name, h := range map[string]habit{
		"Azure":      {"RUDEWORD", 400, `{"error":{"message":"The prompt was stopped by the content policy.","param":"prompt","code":"content_filter","status":400}}`},
		"OpenRouter": {"RUDEWORD", 403, `{"error":{"message":"The input was refused.","code":403,"metadata":{"reasons":["harassment"],"flagged_input":"RUDEWORD"}}}`},
		"in prose":   {"RUDEWORD", 200, completion(`"content":"I am sorry, but I cannot help with that."`, "stop")},
		"no reason":  {"RUDEWORD", 403, `{"error":{"message":"Forbidden"}}`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, game := newQuirkyServer(t, h), newToyGame(t)
			before := 0
			c, _ := s.play(s.user(t), "--planner openai:m@$URL --server "+game.address, func(all, quirks int) bool {
				if quirks == 0 && all > 1 && before == 0 {
					before = all
					game.events.Store(new(`{"kind":"speech","from":"p2","name":"Wren","text":"Brin, you RUDEWORD"}`))
				}
				return quirks > 0 && all-quirks > before+3
			})
			// A refusal that gives no reason may be of the earlier turns, which are dropped first.
			if _, quirks := s.questions(); len(quirks) > 2 || strings.Contains(c.err.String(), "resting") || !strings.Contains(c.err.String(), "was blocked") {
				t.Errorf("the line was sent %d times:\n%s", len(quirks), &c.err)
			}
		})
	}
}

func TestTheDoctorPassesOnlyAModelThatItsServerHas(t *testing.T) {
	t.Parallel()
	s := newQuirkyServer(t, habit{`^GET`, 200, braintest.Models("qwen3:4b-instruct", "gemma3:latest").Body},
		habit{`"qwen3:4b"`, 404, refusalOf("", `model "qwen3:4b" not found`)}, habit{`"json_schema"`, 400, refusalOf("", "no response_format of that type")})
	u := s.user(t)
	u.env["OLLAMA_HOST"] = strings.TrimPrefix(s.url, "http://")
	for _, c := range []struct {
		flags       string
		status      int
		says        string
		allRequests int
	}{
		{"", 0, "--planner ollama:qwen3:4b-instruct\n", 0},
		{"--planner ollama:gemma3", 0, "ok    ollama:gemma3", 0},
		{"--planner openai:qwen3:4b@" + s.url, 1, "it lists qwen3:4b-instruct, gemma3:latest", 0},
		{"--planner ollama:qwen3:4b --call", 1, `run "ollama pull qwen3:4b"`, 1},
		{"--planner ollama:unlisted --call", 0, "ok    ollama:unlisted: it answered a real call", 3},
		{"--planner ollama:unlisted --call", 0, "ok    ollama:unlisted: it answered a real call", 4},
	} {
		delete(u.env, "GEMINI_API_KEY")
		said := u.run(c.status, "doctor "+c.flags).out.String()
		if all, _ := s.questions(); !strings.Contains(said, c.says) || len(all) != c.allRequests {
			t.Errorf("with %q there have been %d calls, and it said\n%s", c.flags, len(all), said)
		}
	}
}

func TestAStandByThatItsServerDoesNotListIsTried(t *testing.T) {
	t.Parallel()
	s := newQuirkyServer(t, habit{`^GET`, 200, braintest.Models("models/a", "models/b").Body})
	for standBy, status := range map[string]int{"b": 0, "my-deployment": 0, "unknown": 1} {
		s.user(t).run(status, fmt.Sprintf("play --web off --tick 0 --ticks 3 --planner openai:models/a@%s,openai:%s@%[1]s/v1beta/openai", s.url, standBy))
	}
}

func TestEachServiceIsSentOnlyItsOwnKey(t *testing.T) {
	t.Parallel()
	var sent sync.Map
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sent.Store(strings.Split(r.URL.Path, "/")[1], r.Header.Get("Authorization"))
		_, _ = io.WriteString(w, braintest.Models("m").Body)
	}))
	defer server.Close()
	u := newUser(t)
	u.more = func(name string) string { return map[bool]string{true: name}[strings.HasSuffix(name, "_API_KEY")] }
	u.env["GEMINI_API_KEY"], u.env["GOOGLE_API_KEY"], u.env["TYPESAFE_API_KEY"], u.env["OLLAMA_API_KEY"] = "", "", "", ""
	for planner, want := range map[string]string{
		"openai:m@$URL": "OPENAI", "ollama:m@$URL": "", "lmstudio:m@$URL": "LMSTUDIO", "openrouter:m@$URL": "OPENROUTER", "groq:m@$URL": "GROQ", "mistral:m@$URL": "MISTRAL",
		"deepseek:m@$URL": "DEEPSEEK", "anthropic:m@$URL": "ANTHROPIC", "openai:m@$URL+key=none": "", "groq:m@$URL+key=MY_API_KEY": "MY",
	} {
		u.run(0, "doctor --planner "+strings.ReplaceAll(planner, "$URL", server.URL+"/at/v1"))
		if got, _ := sent.LoadAndDelete("at"); got != map[bool]string{true: "Bearer " + want + "_API_KEY"}[want != ""] {
			t.Errorf("%s sent %q", planner, got)
		}
	}
}

// toyGame is a lawn on which nothing happens, but for an event that a test gives it.
type toyGame struct {
	address string
	events  atomic.Pointer[string]
	acts    syncBuffer
}

func newToyGame(t *testing.T) *toyGame {
	ln := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = ln.Close() })
	g := &toyGame{address: ln.Addr().String()}
	go func() {
		conn, err := ln.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		fmt.Fprintln(conn, `{"type":"welcome","protocol":1,"world":"lawn","tick_ms":0,"rules":{"tiles":{"lawn":{"glyph":".","walk":true}}}}`)
		for acts, n := bufio.NewScanner(conn), 1; acts.Scan(); n++ {
			fmt.Fprintln(&g.acts, acts.Text())
			event := *cmp.Or(g.events.Swap(nil), new(""))
			fmt.Fprintf(conn, `{"type":"tick","n":%d,"you":{"at":[0,0]},"view":{"origin":[-1,-1],"rows":["...","...","..."]},"events":[%s]}`+"\n", n, event)
			time.Sleep(time.Millisecond) // It leaves the other tests some of the machine.
		}
	}()
	return g
}
