package openai

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/provider/dialect"
)

// service is one kind of brain that this client serves.
type service struct {
	kind, address string
	// addressVariable may name another address, and keys are the only variables that its key is taken from.
	addressVariable string
	keys            []string
	// own is true of a program that people run themselves, and anyModel of one that needs no model named.
	own, anyModel bool
	// without are the features that it never takes.
	without []dialect.Feature
	// thinking is the field that sets how hard a model thinks.
	thinking thinkingField
	// keyRoute, if set, is where a key is checked, since the list of models is open to all.
	keyRoute string
	// header, if set, gives the headers that the list of models needs for a key.
	header func(key string) map[string]string
}

const generic, ollama = "openai", "ollama"

var services = []service{
	{kind: generic, address: "https://api.openai.com/v1", addressVariable: "OPENAI_BASE_URL", keys: []string{"OPENAI_API_KEY"}},
	{kind: ollama, address: "http://localhost:11434/v1", addressVariable: "OLLAMA_HOST", keys: []string{"OLLAMA_API_KEY"}, own: true},
	{kind: "lmstudio", address: "http://localhost:1234/v1", keys: []string{"LM_API_TOKEN", "LMSTUDIO_API_KEY"}, own: true, anyModel: true},
	{kind: "openrouter", address: "https://openrouter.ai/api/v1", keys: []string{"OPENROUTER_API_KEY"}, thinking: reasoningObject, keyRoute: "key"},
	{kind: "groq", address: "https://api.groq.com/openai/v1", keys: []string{"GROQ_API_KEY"}},
	{kind: "mistral", address: "https://api.mistral.ai/v1", keys: []string{"MISTRAL_API_KEY"}, without: []dialect.Feature{dialect.Usage}},
	{kind: "deepseek", address: "https://api.deepseek.com/v1", keys: []string{"DEEPSEEK_API_KEY"}, without: []dialect.Feature{dialect.Schema}, thinking: thinkingType},
	{
		kind: "anthropic", address: "https://api.anthropic.com/v1", keys: []string{"ANTHROPIC_API_KEY"},
		without: []dialect.Feature{dialect.Schema, dialect.JSONMode}, thinking: thinkingBudget,
		header: func(key string) map[string]string {
			return map[string]string{"X-Api-Key": key, "Anthropic-Version": "2023-06-01"}
		},
	},
}

// Providers make brains for any OpenAI-compatible server, and then for each service that has a name of its own.
var Providers = func() (all []brain.Provider) {
	for _, s := range services {
		takes := ":MODEL"
		if s.kind == generic {
			takes = "[:MODEL][@URL]"
		}
		all = append(all, brain.Provider{Kind: s.kind, Takes: takes, Reads: true, Limits: brain.Limits{RPM: 15}, New: s.newModel})
	}
	return all
}()

// server finds where a brain's API is, and its key.
func (s service) server(spec brain.Spec, setup brain.Setup) (*server, error) {
	address := spec.URL
	if address == "" && s.addressVariable != "" {
		address = setup.Env(s.addressVariable)
		if address != "" && s.kind == ollama {
			address = ollamaAddress(address)
		}
	}
	api, err := brain.ServerURL(cmp.Or(address, s.address))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.addressVariable, err)
	}
	// People paste the whole address of a request, or only that of the server.
	usual, _ := url.Parse(s.address)
	api.Path, api.RawPath = cmp.Or(strings.TrimSuffix(api.Path, "/chat/completions"), usual.Path), ""
	key, err := setup.Key(spec, s.keys...)
	if err != nil {
		return nil, err
	}
	sv := &server{service: s, api: api, key: key, client: &brain.HTTPClient{Key: key.Value}, official: api.Host == usual.Host && !s.own}
	sv.selfHosted = s.own && api.Hostname() != "ollama.com" || s.kind == generic && private(api)
	switch {
	case sv.official && key.Value == "" && s.kind == generic:
		return nil, errors.New("there is no key; set OPENAI_API_KEY, or name a local server, as in ollama:MODEL or openai:MODEL@http://localhost:8080")
	case sv.official && key.Value == "":
		return nil, fmt.Errorf("there is no key; set %s", s.keys[0])
	}
	return sv, nil
}

// ollamaAddress reads OLLAMA_HOST as Ollama does. It is also where Ollama listens, and so may be any address of this machine.
func ollamaAddress(host string) string {
	host = strings.Trim(host, `"'`)
	if !strings.Contains(host, "://") {
		if _, _, err := net.SplitHostPort(host); err != nil {
			host = net.JoinHostPort(strings.Trim(host, "[]"), "11434")
		}
		host = "http://" + host
	}
	u, err := url.Parse(host)
	if err != nil || u.Hostname() != "" && !net.ParseIP(u.Hostname()).IsUnspecified() {
		return host
	}
	u.Host = strings.TrimSuffix("localhost:"+u.Port(), ":")
	return u.String()
}

// private reports whether a server is on this machine or its private network, as one in a container beside the hero's is.
func private(api *url.URL) bool {
	host := strings.ToLower(api.Hostname())
	if ip := net.ParseIP(host); ip != nil {
		return ip.IsLoopback() || ip.IsPrivate()
	}
	return slices.Contains([]string{"", ".local", ".lan", ".internal"}, path.Ext(host))
}
