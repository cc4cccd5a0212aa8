// Package braintest has stand-ins for hosted models, for tests.
//
// A [Server] speaks Gemini's Interactions API and OpenAI's chat completions on
// loopback. It is no model: a [Strategy] answers, from the request alone. A
// [SystemOne] is the same for Jev.
package braintest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Key is the only key that a Server accepts.
const Key = "stand-in-key-5ecb1d0a"

// Request is what a Server was asked.
type Request struct {
	Model, System, Input string
	// Previous is the interaction that it continues, and Turns how many messages came before its own.
	Previous       string
	Turns          int
	Options, Later []string
	Body           string
	At             time.Time
}

// Strategy returns the model's text.
type Strategy func(Request) string

// Reply is a response that takes the place of an answer.
type Reply struct {
	Status int
	Header map[string]string
	Body   string
	// Hang sends nothing until the client gives up.
	Hang bool
}

// Server is a stand-in for a hosted model.
type Server struct {
	URL string

	mu        sync.Mutex
	strategy  Strategy
	interfere func(n int, r Request) *Reply
	requests  []Request
	depths    map[string]int
}

// New starts a Server that lasts as long as the test.
func New(t testing.TB, strategy Strategy) *Server {
	s := &Server{strategy: strategy, depths: map[string]int{}}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /{version}/interactions", s.serve)
	mux.HandleFunc("POST /v1/chat/completions", s.serve)
	mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, r *http.Request) {
		write(w, *cmp.Or(refusal(r, ""), Models("stand-in")))
	})
	mux.HandleFunc("GET /{version}/models/{model}", func(w http.ResponseWriter, r *http.Request) {
		write(w, *cmp.Or(refusal(r, r.PathValue("model")), &Reply{Status: http.StatusOK, Body: "{}"}))
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Getenv is an environment that points both providers at the Server.
func (s *Server) Getenv(name string) string {
	return map[string]string{
		"GEMINI_API_KEY": Key, "GOOGLE_GEMINI_BASE_URL": s.URL, "OPENAI_API_KEY": Key, "OPENAI_BASE_URL": s.URL + "/v1",
	}[name]
}

// Interfere lets f replace the answer to the nth request, counted from 1.
func (s *Server) Interfere(f func(n int, r Request) *Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.interfere = f
}

// Requests returns all that have come.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Error is an error response in Gemini's documented form.
func Error(status int, code, message string) *Reply {
	return &Reply{Status: status, Body: JSON(map[string]any{"error": map[string]string{"code": code, "message": message}})}
}

// Models is a server's list of them.
func Models(ids ...string) *Reply {
	data := []any{}
	for _, id := range ids {
		data = append(data, map[string]string{"id": id})
	}
	return &Reply{Status: http.StatusOK, Body: JSON(map[string]any{"object": "list", "data": data})}
}

// Interaction is a response with a status and a text.
func Interaction(id, status, text string) *Reply {
	return &Reply{Status: http.StatusOK, Body: JSON(map[string]any{
		"id": id, "object": "interaction", "status": status,
		"steps": []any{
			map[string]any{"type": "thought", "signature": "opaque"},
			map[string]any{"type": "model_output", "content": []any{map[string]string{"type": "text", "text": text}}},
		},
		"usage": map[string]int{"total_input_tokens": 1000, "total_output_tokens": 80, "total_thought_tokens": 20},
	})}
}

// JSON writes a value that is known to marshal.
func JSON(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func refusal(r *http.Request, model string) *Reply {
	key := cmp.Or(r.Header.Get("X-Goog-Api-Key"), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	switch {
	case key != Key && r.Header.Get("Authorization") != "":
		return Error(http.StatusUnauthorized, "invalid_api_key", "Incorrect API key provided: "+key)
	case key != Key:
		return &Reply{Status: http.StatusBadRequest, Body: `[{"error":{"code":400,"status":"INVALID_ARGUMENT","message":"API key not valid. Please pass a valid API key."}}]`}
	case strings.Contains(model, "unknown"):
		return Error(http.StatusNotFound, "model_not_found", "Model "+model+" was not found.")
	}
	return nil
}

func write(w http.ResponseWriter, reply Reply) {
	w.Header().Set("Content-Type", "application/json")
	for name, value := range reply.Header {
		w.Header().Set(name, value)
	}
	w.WriteHeader(reply.Status)
	_, _ = io.WriteString(w, reply.Body)
}

type schema struct {
	Properties struct {
		Action struct{ Enum []string }
		Then   struct{ Items struct{ Enum []string } }
	}
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	raw, _ := io.ReadAll(r.Body)
	var body struct {
		Model, Input string
		System       string  `json:"system_instruction"`
		Previous     *string `json:"previous_interaction_id"`
		Messages     []struct{ Content string }
		Format       struct {
			Schema schema
			Nested struct{ Schema schema } `json:"json_schema"`
		} `json:"response_format"`
	}
	if err := json.Unmarshal(raw, &body); err != nil || body.Previous != nil && *body.Previous == "" {
		write(w, *Error(http.StatusBadRequest, "invalid_request", "The request is malformed."))
		return
	}
	req := Request{Model: body.Model, System: body.System, Input: body.Input, Body: string(raw), At: time.Now()}
	if body.Previous != nil {
		req.Previous = *body.Previous
	}
	format := body.Format.Schema
	if n := len(body.Messages); n > 0 {
		req.System, req.Input, req.Turns, format = body.Messages[0].Content, body.Messages[n-1].Content, n-2, body.Format.Nested.Schema
	}
	req.Options, req.Later = format.Properties.Action.Enum, format.Properties.Then.Items.Enum
	if _, listed, ok := strings.Cut(req.Input, "Options:\n"); ok && req.Options == nil {
		for line := range strings.Lines(listed) {
			id, _, _ := strings.Cut(strings.TrimSpace(line), " ")
			req.Options = append(req.Options, id)
		}
	}
	reply := s.answer(r, req, len(body.Messages) > 0)
	if reply.Hang {
		<-r.Context().Done()
		return
	}
	write(w, *reply)
}

func (s *Server) answer(r *http.Request, req Request, chat bool) *Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	depth, known := s.depths[req.Previous]
	if !chat {
		req.Turns = 2 * depth
	}
	s.requests = append(s.requests, req)
	reply := refusal(r, req.Model)
	if reply == nil && s.interfere != nil {
		reply = s.interfere(len(s.requests), req)
	}
	switch {
	case reply != nil:
		return reply
	case req.Previous != "" && !known:
		return Error(http.StatusNotFound, "not_found", "Requested entity was not found.")
	case chat:
		return &Reply{Status: http.StatusOK, Body: JSON(map[string]any{
			"choices": []any{map[string]any{"message": map[string]string{"content": s.strategy(req)}, "finish_reason": "stop"}},
			"usage":   map[string]int{"prompt_tokens": 1000, "completion_tokens": 100},
		})}
	}
	id := fmt.Sprintf("v1_%d", len(s.requests))
	s.depths[id] = depth + 1
	return Interaction(id, "completed", s.strategy(req))
}
