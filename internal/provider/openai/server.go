package openai

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/provider/dialect"
)

// server is a service at one address.
type server struct {
	service
	api    *url.URL
	key    brain.Key
	client *brain.HTTPClient
	// official is true of a hosted service at its usual address, and selfHosted of a server that the user runs.
	official, selfHosted bool
}

// remedies say how to mend what the server refuses, for some model.
func (s *server) remedies(model string) dialect.Server {
	d := dialect.Server{
		Address: s.api.Host + s.api.Path, AddressHint: "which usually ends in /v1",
		ModelHint: "name one that it has, as in " + s.kind + ":MODEL", Key: s.key,
	}
	if s.kind == ollama {
		d.ModelHint = `run "ollama pull ` + model + `", or name one that it has`
	}
	return d
}

// request makes one to a route of the API. Body is nil for a GET.
func (s *server) request(ctx context.Context, route string, body any) (*http.Request, error) {
	method := http.MethodGet
	var payload bytes.Buffer
	var err error
	if body != nil {
		method = http.MethodPost
		err = json.NewEncoder(&payload).Encode(body)
	}
	req, errRequest := http.NewRequestWithContext(ctx, method, s.api.JoinPath(route).String(), &payload)
	if cmp.Or(err, errRequest) != nil {
		return nil, brain.Faultf(brain.Unavailable, "the request could not be made")
	}
	req.Header.Set("Content-Type", "application/json")
	if s.key.Value != "" {
		req.Header.Set("Authorization", "Bearer "+s.key.Value)
	}
	if s.header != nil && body == nil {
		for name, value := range s.header(s.key.Value) {
			req.Header.Set(name, value)
		}
	}
	return req, nil
}

// send makes a request, and leaves its response in the client.
func (s *server) send(ctx context.Context, route string, body any) error {
	req, err := s.request(ctx, route, body)
	if err == nil {
		_, err = s.client.Do(req) //nolint:bodyclose // Do has read and closed it.
	}
	return err
}
