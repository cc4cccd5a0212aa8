package local

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/errant/errant/internal/brain"
)

// hub stands in for Hugging Face: it wants a token, and redirects to a store that must not see it.
type hub struct {
	Bundle
	dir, url string
	weights  []byte

	mu     sync.Mutex
	ranges []string
	// serve, if set, takes over the store's nth response.
	serve func(n int, w http.ResponseWriter) bool
}

func newHub(t *testing.T) *hub {
	h := &hub{dir: t.TempDir(), weights: bytes.Repeat([]byte("weights "), 100_000)}
	h.Bundle = Bundle{"toy", "some/model", "abc", []File{{"deep/model.data", int64(len(h.weights)), fmt.Sprintf("%x", sha256.Sum256(h.weights))}}}
	store := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.ranges = append(h.ranges, r.Header.Get("Range"))
		if r.Header.Get("Authorization") != "" {
			t.Error("the store was given the token")
		}
		if h.serve == nil || !h.serve(len(h.ranges), w) {
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(h.weights))
		}
	}))
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer hf_token" || r.URL.Path != "/some/model/resolve/abc/deep/model.data" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		http.Redirect(w, r, store.URL, http.StatusFound)
	}))
	t.Cleanup(store.Close)
	t.Cleanup(front.Close)
	h.url = front.URL
	return h
}

func (h *hub) pull(t *testing.T, token string) error {
	env, told := map[string]string{"HF_ENDPOINT": h.url + "/", "HF_TOKEN": token}, int64(0)
	err := h.Pull(t.Context(), h.dir, brain.Setup{Getenv: func(name string) string { return env[name] }}, func(_ File, have int64) { told = have })
	got, _ := os.ReadFile(filepath.Join(h.dir, "deep/model.data"))
	if whole := err == nil; whole != bytes.Equal(got, h.weights) || whole != (h.check(h.dir) == nil) || whole && told != int64(len(got)) {
		t.Errorf("it said %v, left %d bytes and told of %d", err, len(got), told)
	}
	return err
}

func (h *hub) leave(t *testing.T, name string, data []byte) {
	_ = os.MkdirAll(filepath.Join(h.dir, "deep"), 0o700)
	if os.WriteFile(filepath.Join(h.dir, "deep", name), data, 0o600) != nil {
		t.Fatal("cannot write", name)
	}
}

func TestPullEndsWithTheRightBytes(t *testing.T) {
	for name, c := range map[string]struct {
		before func(*hub)
		ranges []string
	}{
		"from nothing":         {func(*hub) {}, []string{""}},
		"already whole":        {func(h *hub) { h.leave(t, "model.data", h.weights) }, nil},
		"over a damaged file":  {func(h *hub) { h.leave(t, "model.data", bytes.ToUpper(h.weights)) }, []string{""}},
		"from an earlier part": {func(h *hub) { h.leave(t, "model.data.part", h.weights[:99]) }, []string{"bytes=99-"}},
		"from a wrong part":    {func(h *hub) { h.leave(t, "model.data.part", []byte("junk")) }, []string{"bytes=4-", ""}},
		"with no ranges": {func(h *hub) {
			h.leave(t, "model.data.part", h.weights[:99])
			h.serve = func(_ int, w http.ResponseWriter) bool { _, _ = w.Write(h.weights); return true }
		}, []string{"bytes=99-"}},
		"through a cut and an outage": {func(h *hub) {
			h.serve = func(n int, w http.ResponseWriter) bool {
				switch n {
				case 1:
					w.Header().Set("Content-Length", fmt.Sprint(len(h.weights)))
					_, _ = w.Write(h.weights[:5000])
				case 2:
					w.WriteHeader(http.StatusServiceUnavailable)
				}
				return n < 3
			}
		}, []string{"", "bytes=5000-", "bytes=5000-"}},
	} {
		h := newHub(t)
		c.before(h)
		if h.pull(t, "hf_token") != nil || !slices.Equal(h.ranges, c.ranges) {
			t.Errorf("%s: it asked for %q", name, h.ranges)
		}
	}
}

func TestPullSaysWhyItCannot(t *testing.T) {
	h := newHub(t)
	if err := h.pull(t, ""); err == nil || !strings.Contains(err.Error(), "HF_TOKEN") {
		t.Errorf("with no token: %v", err)
	}
	h.serve = func(_ int, w http.ResponseWriter) bool { _, _ = w.Write(bytes.ToUpper(h.weights)); return true }
	if err := h.pull(t, "hf_token"); err == nil || !strings.Contains(err.Error(), "deep/model.data: what") || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("with other bytes: %v", err)
	}
}
