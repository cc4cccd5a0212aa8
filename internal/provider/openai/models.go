package openai

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/provider/dialect"
)

// listed is a model in a server's list.
type listed struct {
	ID      string
	Aliases []string
	Owner   string `json:"owned_by"`
	// Meta is llama.cpp's.
	Meta struct {
		Parameters float64 `json:"n_params"`
	}
}

// models returns the server's list without the models that only embed, and whether its response was one.
func (s *server) models(ctx context.Context) (all []listed, isList bool, err error) {
	if err := s.send(ctx, "models", nil); err != nil || s.client.HoldsError() {
		return nil, false, err
	}
	var list struct {
		Object string
		Data   []listed
	}
	if json.Unmarshal(s.client.Body, &list.Data) != nil { // A few servers send the bare array.
		_ = json.Unmarshal(s.client.Body, &list)
	}
	isList = list.Data != nil || list.Object == "list"
	return slices.DeleteFunc(list.Data, func(l listed) bool { return strings.Contains(strings.ToLower(l.ID), "embed") }), isList, nil
}

// version is what may follow a name that stands for a model's latest release.
var version = regexp.MustCompile(`(:latest|-latest|-\d{4}-?\d\d-?\d\d)$`)

// is reports whether a request for some model would go to this one. Another tag or size of it will not do.
func (l listed) is(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(append(l.Aliases, l.ID), func(id string) bool {
		id = strings.ToLower(id)
		return id == name || id == "models/"+name || version.ReplaceAllString(id, "") == strings.TrimSuffix(strings.TrimSuffix(name, "-latest"), ":latest")
	})
}

// routing are the endings by which OpenRouter is told how to pick a provider. They are not in its list.
var routing = regexp.MustCompile(`:(nitro|floor|online|exacto)$`)

// find returns the listed model that answers to a name. A server with one model may answer to any.
func (s *server) find(all []listed, name string) (listed, bool) {
	if i := slices.IndexFunc(all, func(l listed) bool { return l.is(routing.ReplaceAllString(name, "")) }); i >= 0 {
		return all[i], true
	}
	if len(all) == 0 || s.kind != generic && !s.anyModel {
		return listed{}, false
	}
	// Ollama and vLLM insist on the name. Only Ollama's ids have tags.
	insists := all[0].Owner == "vllm" || all[0].Owner == "library" || all[0].Owner != "llamacpp" && strings.Contains(all[0].ID, ":")
	return all[0], !insists && (len(all) == 1 || name == "")
}

// Check implements brain.Checker by listing the server's models.
func (m *model) Check(ctx context.Context) error {
	s, remedies := m.server, m.server.remedies(m.name)
	if s.keyRoute != "" && s.send(ctx, s.keyRoute, nil) == nil && s.client.Status == http.StatusUnauthorized {
		return remedies.Account(s.client.APIError())
	}
	all, isList, err := s.models(ctx)
	if err != nil {
		return err
	}
	if !isList {
		return m.checkWithoutList(ctx)
	}
	l, found := s.find(all, m.name)
	if !found {
		return brain.Faultf(brain.Unlisted, "the server lists no such model; %s: it lists %s", remedies.ModelHint, dialect.Some(ids(all), m.name))
	} else if l.Owner == "llamacpp" {
		return m.checkWithoutList(ctx) // Its list needs no key, even if all else does.
	}
	return nil
}

func ids(all []listed) (ids []string) {
	for _, l := range all {
		ids = append(ids, l.ID)
	}
	return ids
}

// checkWithoutList is for a server that does not list its models, or not for this key.
// A request with nothing in it costs nothing, and any API for chat objects to it.
func (m *model) checkWithoutList(ctx context.Context) error {
	s, remedies := m.server, m.server.remedies(m.name)
	if status := s.client.Status; status >= http.StatusInternalServerError && status != http.StatusNotImplemented {
		return s.client.CheckResponse()
	}
	if err := s.send(ctx, "chat/completions", object{}); err != nil {
		return err
	}
	e := s.client.APIError()
	switch {
	case s.client.HoldsError() || e.Page:
		return remedies.Standing(e)
	case bytes.Contains(s.client.Body, []byte(`"choices"`)):
		return nil
	}
	return remedies.NoAPI(e.Status, e.Message)
}

// Parameters implements brain.Measurer. Only a server of the user's own is asked, and only if the model's name does not tell.
func (m *model) Parameters(ctx context.Context) (float64, error) {
	s := m.server
	if n := brain.ParametersIn(m.name); n > 0 || !s.selfHosted {
		return n, nil
	}
	all, _, err := s.models(ctx)
	l, found := s.find(all, m.name)
	switch {
	case !found:
		return 0, err
	case l.Meta.Parameters > 0:
		return l.Meta.Parameters, nil
	case !strings.Contains(l.ID, ":"):
		return brain.ParametersIn(l.ID), nil
	}
	return s.ollamaParameters(ctx, l.ID)
}

// ollamaParameters reads the size of a model from Ollama's own API, which lies beside the compatible one.
func (s *server) ollamaParameters(ctx context.Context, id string) (float64, error) {
	err := s.send(ctx, "../api/tags", nil)
	var tags struct {
		Models []struct {
			Name    string
			Details struct {
				Size string `json:"parameter_size"`
			}
		}
	}
	_ = json.Unmarshal(s.client.Body, &tags) // What is not Ollama tells nothing.
	for _, m := range tags.Models {
		if m.Name == id {
			return brain.ParametersIn(m.Details.Size), nil
		}
	}
	return 0, err
}
