package brain

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"
	"time"
)

// Policy is the kind of the empty slot, in which the built-in policy decides.
const Policy = "rules"

// Spec names a brain: kind[:model][@URL][+key=VARIABLE].
type Spec struct {
	Kind, Model, URL string
	// KeyName is the variable that holds its key, or NoKey. It is empty for the provider's usual ones.
	KeyName string
}

// String leaves out the URL, which may hold a secret.
func (s Spec) String() string {
	if s.Model == "" {
		return s.Kind
	}
	return s.Kind + ":" + s.Model
}

// Limits are the most requests to one model. Zero is no limit.
type Limits struct{ RPM, Daily int }

// Provider makes the brains of one kind.
type Provider struct {
	Kind string
	// Takes is what may follow the kind, for help, as in "[:MODEL]".
	Takes string
	// Reads is true of a language model: it takes missions in prose and speaks,
	// and is too slow for a tick to wait for.
	Reads bool
	// Judges is true of a System-1 model, which takes a question's ChoicePrompt.
	Judges bool
	// Models are what the plain kind stands for, in order of preference.
	Models []string
	// Limits apply unless the user gives others.
	Limits Limits
	New    func(Spec, Setup) (Instance, error)
	// Parser, if set, is how its plain kind reads an owner's words.
	Parser Parser
}

// Asks reports whether its brains are models.
func (p Provider) Asks() bool { return p.Reads || p.Judges }

// Served reports whether its brains are models behind a server, with a quota.
func (p Provider) Served() bool { return p.Limits != Limits{} }

// Setup is what a Provider may draw on.
type Setup struct {
	Getenv func(string) string
	Seed   uint64
	// Data is the user's data folder.
	Data     string
	Thinking Thinking
}

// Env returns the first of some settings that is not blank.
func (s Setup) Env(names ...string) string {
	for _, name := range names {
		if v := strings.TrimSpace(s.Getenv(name)); v != "" {
			return v
		}
	}
	return ""
}

// Instance is a new brain, and what its Provider knows about it.
type Instance struct {
	Brain
	// Price is nil if it is not known.
	Price *Price
	// Hosted is true unless it runs on this machine.
	Hosted bool
	// Slow is true of a server of the user's own, which may take minutes to load a model and read a prompt.
	Slow bool
	// Host is its server's name and port, and Key what is sent there.
	Host string
	Key  Key
	// Unlimited sets aside the Provider's Limits, and Timeout replaces the usual time for a request.
	Unlimited bool
	Timeout   time.Duration
	// Size is how much a language model is given to read.
	Size Size
	// Account names its quota, the same for every spelling of one model on one server.
	Account string
	// Asks is the model that requests name, where the environment can change that.
	Asks string
	// Trained, if set, reports whether the model was trained on a seed of a game.
	Trained func(game string, seed uint64) bool
}

// Price is in dollars for a million tokens.
type Price struct{ In, Out float64 }

// Of is the cost of some tokens.
func (p Price) Of(u Usage) float64 { return (p.In*float64(u.In) + p.Out*float64(u.Out)) / 1e6 }

// Choice is one brain of a slot's list, not yet made.
type Choice struct {
	Spec
	Provider Provider
	// Named is true if the user named its model.
	Named bool
}

// ParserOf is the one that belongs to the first of some brains, or nil.
func ParserOf(list []Choice) Parser {
	if len(list) == 0 || list[0].Named {
		return nil
	}
	return list[0].Provider.Parser
}

// ParseList reads brains separated by commas. It is empty for "rules", which ends every list anyway.
func ParseList(text string, providers []Provider) ([]Choice, error) {
	var list []Choice
	entries := strings.Split(text, ",")
	for i, entry := range entries {
		entry, keyName, err := cutKeyName(strings.TrimSpace(entry))
		if err != nil {
			return nil, err
		}
		name, server, hasServer := strings.Cut(entry, "@")
		kind, model, _ := strings.Cut(name, ":")
		at := slices.IndexFunc(providers, func(p Provider) bool { return strings.EqualFold(p.Kind, kind) })
		if at >= 0 && !providers[at].Served() && model != "" && !strings.Contains(server, "://") {
			model, server, hasServer = entry[len(kind)+1:], "", false // It names a folder, which may have an @ in it.
		}
		spec := Spec{strings.ToLower(kind), model, server, keyName}
		if spec == (Spec{Kind: Policy}) && i == len(entries)-1 {
			break
		}
		if spec.Kind == Policy {
			return nil, fmt.Errorf("%q takes no model or server, and comes last in a list", Policy)
		} else if at < 0 {
			kinds := []string{Policy}
			for _, p := range providers {
				kinds = append(kinds, p.Kind)
			}
			return nil, fmt.Errorf("there is no brain called %q; use kind[:model][@URL], where kind is one of %s", kind, strings.Join(kinds, ", "))
		}
		if _, err := ServerURL(server); hasServer && err != nil {
			return nil, fmt.Errorf("%s: %w", spec, err)
		}
		p := providers[at]
		if keyName != "" && !p.Served() {
			return nil, fmt.Errorf("%s has no server, and takes no key", spec.Kind)
		}
		if len(list) > 0 && (list[0].Provider.Reads != p.Reads || list[0].Provider.Judges != p.Judges) {
			return nil, fmt.Errorf("%s cannot stand in for %s: a list holds only language models, or only System-1 models", spec, list[0].Spec)
		}
		models := []string{model}
		if model == "" && len(p.Models) > 0 {
			models = p.Models
		}
		for _, spec.Model = range models {
			list = append(list, Choice{spec, p, model != ""})
		}
	}
	return list, nil
}

// ServerURL checks a model server's address. Its error does not repeat the address.
func ServerURL(s string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimRight(s, "/"))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, errors.New("the server's address must look like http://host:port or https://host")
	}
	return u, nil
}

// Loopback reports whether u is on this machine.
func Loopback(u *url.URL) bool {
	return strings.EqualFold(u.Hostname(), "localhost") || net.ParseIP(u.Hostname()).IsLoopback()
}
