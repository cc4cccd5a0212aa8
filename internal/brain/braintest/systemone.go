package braintest

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/errant/errant/internal/wait"
)

// Version is the model that a SystemOne says has answered.
const Version = "jev-stand-in"

// Bias weighs one option of a choice, from its slot and its words alone.
type Bias func(slot int, label, text string) float64

// FirstSlot leans to whatever comes first.
func FirstSlot(slot int, _, _ string) float64 { return map[bool]float64{true: 7, false: 1}[slot == 0] }

var (
	room = regexp.MustCompile(`room (\d+)`)
	goal = regexp.MustCompile(`(?:dot|pellet) in (\d+)`)
)

// Wary keeps room between it and the ghosts, and then goes for dots. In an RPG it likes milestones, meals and fights that it would survive.
func Wary(_ int, label, text string) float64 {
	number := func(pattern *regexp.Regexp, otherwise int) float64 {
		if found := pattern.FindStringSubmatch(text); found != nil {
			otherwise, _ = strconv.Atoi(found[1])
		}
		return float64(otherwise)
	}
	if strings.Contains(text, "milestone") || strings.Contains(text, "costs") || strings.HasPrefix(label, "eat") {
		return 1e3
	}
	return math.Exp(min(number(room, 0), 8)*3 - number(goal, 41)/2)
}

// Call is one request to a SystemOne.
type Call struct {
	Header http.Header
	Body   string
}

// SystemOne is a stand-in for a /v1/systemone server. It is no model: a Bias answers.
type SystemOne struct {
	URL string

	mu        sync.Mutex
	calls     []Call
	interfere func(n int) *Reply
	delay     time.Duration
}

// NewSystemOne starts one that lasts as long as the test.
func NewSystemOne(t testing.TB, bias Bias) *SystemOne {
	s := &SystemOne{}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/systemone", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		reply, delay := s.note(Call{r.Header, string(body)})
		wait.Sleep(r.Context(), delay)
		if reply == nil {
			reply = answerAll(body, bias)
		}
		write(w, *reply)
	})
	mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		write(w, Reply{Status: http.StatusOK, Body: `{"models":[]}`})
	})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+Key {
			write(w, Reply{Status: http.StatusUnauthorized, Body: `{"detail":{"error_type":"authentication_error","message":"Invalid API key"}}`})
			return
		}
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

func (s *SystemOne) note(c Call) (reply *Reply, delay time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls = append(s.calls, c)
	if s.interfere != nil {
		reply = s.interfere(len(s.calls))
	}
	return reply, s.delay
}

// Getenv is an environment that points the jev brain at it.
func (s *SystemOne) Getenv(name string) string {
	return map[string]string{"TYPESAFE_API_KEY": Key, "TYPESAFE_BASE_URL": s.URL}[name]
}

// Interfere lets f, if not nil, replace the answer to the nth request, and holds every answer back for a delay.
func (s *SystemOne) Interfere(delay time.Duration, f func(n int) *Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.delay, s.interfere = delay, f
}

// Calls returns all that have come.
func (s *SystemOne) Calls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

// Keys lists the names in a JSON object, in their order.
func Keys(object []byte) (keys []string) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	_, _ = decoder.Token()
	for decoder.More() {
		key, _ := decoder.Token()
		keys = append(keys, key.(string))
		_ = decoder.Decode(new(any))
	}
	return keys
}

// answerAll rounds to two places, as Jev does. Every yes has a chance of 0.25, and every score is its second level.
func answerAll(body []byte, bias Bias) *Reply {
	var request struct {
		Model, State string
		Questions    map[string]struct {
			Type, Instructions string
			Criteria           json.RawMessage
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&request) != nil || request.Model == "" || len(request.Questions) == 0 {
		return &Reply{Status: http.StatusUnprocessableEntity, Body: `{"detail":[{"type":"missing","loc":["body"],"msg":"Field required"}]}`}
	}
	answers := map[string]any{}
	for id, q := range request.Questions {
		odds := map[string]float64{}
		switch q.Type {
		case "noul":
			answers[id] = map[string]any{"type": q.Type, "noul": 0.25}
		case "score":
			var levels []string
			_ = json.Unmarshal(q.Criteria, &levels)
			legend := map[string]string{}
			for i, text := range levels {
				odds[strconv.Itoa(i)], legend[strconv.Itoa(i)] = map[bool]float64{true: 1}[i == 1], text
			}
			answers[id] = map[string]any{"type": q.Type, "score": 1, "confidence": 1, "legend": legend, "probabilities": odds}
		default:
			var texts map[string]string
			_ = json.Unmarshal(q.Criteria, &texts)
			total, best := 0.0, ""
			for slot, label := range Keys(q.Criteria) {
				odds[label] = bias(slot, label, texts[label])
				total += odds[label]
				if odds[label] > odds[best] {
					best = label
				}
			}
			for label := range odds {
				odds[label] = math.Round(100*odds[label]/total) / 100
			}
			answers[id] = map[string]any{"type": q.Type, "choice": best, "confidence": 0.5, "probabilities": odds}
		}
	}
	return &Reply{Status: http.StatusOK, Header: map[string]string{"X-Typesafe-Request-Id": "req-1"}, Body: JSON(map[string]any{
		"model": Version, "answers": answers, "usage": map[string]int{"input_tokens": 500, "output_tokens": 50},
	})}
}
