package web

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/orders"
)

// Member is one hero of a fleet, as it stands. Page is nil until it has started.
type Member struct {
	View       *client.View
	State, Why string
	Page       http.Handler
}

// listed is an element of /api/heroes.
type listed struct {
	Name  string `json:"name"`
	State string `json:"state"`
	Why   string `json:"why"`
	// URL is empty if the hero has no page.
	URL     string      `json:"url"`
	Link    client.Link `json:"link"`
	Planner string      `json:"planner"`
	Reflex  string      `json:"reflex"`
	Goal    string      `json:"goal"`
	Mission string      `json:"mission"`
	Orders  string      `json:"orders"`
	// These are as on the hero's own page.
	Status     client.Status    `json:"status"`
	Checklist  orders.Checklist `json:"checklist"`
	Deaths     int              `json:"deaths"`
	MissionWhy string           `json:"mission_why"`
	Question   string           `json:"question"`

	Of      int          `json:"milestones_in_all"`
	Summary hero.Summary `json:"summary"`
}

// Fleet serves a list of heroes, and each one's own page below /heroes/.
func Fleet(members func() []Member) *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("/", files())
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, embedded, "page/fleet.html") })
	mux.HandleFunc("GET /api/heroes", func(w http.ResponseWriter, _ *http.Request) {
		var all []listed
		for _, m := range members() {
			all = append(all, list(m))
		}
		reply(w, http.StatusOK, all)
	})
	mux.HandleFunc("/mcp", func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, http.StatusNotFound, "each hero of a fleet has its own; use /heroes/NAME/mcp")
	})
	mux.HandleFunc("/heroes/{name}/", func(w http.ResponseWriter, r *http.Request) {
		all, name := members(), r.PathValue("name")
		if i := slices.IndexFunc(all, func(m Member) bool { return m.View.Summary.Name == name && m.Page != nil }); i >= 0 {
			inner := r.Clone(r.Context())
			inner.URL.Path, inner.URL.RawPath = r.URL.Path[len("/heroes/"+name):], ""
			all[i].Page.ServeHTTP(w, inner)
		} else {
			refuse(w, http.StatusNotFound, "no hero of that name has started")
		}
	})
	return mux
}

func list(m Member) listed {
	v := m.View
	l := listed{Name: v.Summary.Name, State: m.State, Why: m.Why, Link: v.Link, Planner: v.Brains.Planner, Reflex: v.Brains.Reflex, Summary: v.Summary}
	l.Status, l.Checklist = v.Status(), checklistOf(v)
	if m.Why != "" {
		why, _, _ := strings.Cut(m.Why, "\n")
		l.Status = client.Status{State: m.State, Attention: append([]client.Concern{{Kind: "run", Text: why}}, l.Status.Attention...)}
	}
	if m.Page != nil {
		l.URL = "/heroes/" + url.PathEscape(l.Name) + "/"
	}
	if v.Goal != nil {
		l.Goal = v.Goal.ID
	}
	if v.Memory != nil {
		l.Mission, l.Orders, l.Of = v.Memory.Mission.Text, v.Summary.Orders, len(v.Memory.Book.Milestones)
		l.Deaths, l.MissionWhy, l.Question = v.Memory.Deaths, v.Memory.Mission.Why, v.Memory.Mission.Question
	}
	return l
}
