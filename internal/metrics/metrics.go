// Package metrics serves /metrics, for Prometheus, and /healthz.
package metrics

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/world"
)

// Heroes adds both routes for some heroes, of which views gives the latest. They are healthy while any is connected.
func Heroes(mux *http.ServeMux, views func() []*client.View) {
	serve(mux, func(out reading) {
		for _, v := range views() {
			out.hero(v)
		}
	}, func() (bool, string) {
		all, connected := views(), 0
		for _, v := range all {
			connected += int(one(v.Link.State == client.LinkOpen))
		}
		return connected > 0, fmt.Sprintf("%d of %d heroes are connected", connected, len(all))
	})
}

func (out reading) hero(v *client.View) {
	s := v.Summary
	add := func(name, help string, value float64, labels ...string) {
		out.add("errant_hero_"+name, help, value, append(labels, "hero", s.Name)...)
	}
	add("connected", "1 while it is connected to its game.", one(v.Link.State == client.LinkOpen))
	add("unsaved", "1 while its memories cannot be written.", one(v.Unsaved))
	add("milestones", "Milestones reached.", float64(len(s.Milestones)))
	add("score", "Its score in the game.", float64(s.Score))
	add("round_trip_ticks", "The usual ticks from an act to its result, which is 1 with no lag.", float64(s.Lag.RoundTrip()))
	add("round_trip_seconds", "The same, by the server's tick.", float64(s.Lag.RoundTrip())*v.TickMS/1000)
	add("dropped_acts_total", "Acts that the server passed over for a newer one.", float64(s.DroppedActs))
	add("ticks_total", "Ticks handled.", float64(s.Ticks))
	add("idle_ticks_total", "Ticks on which it waited though not busy.", float64(s.IdleTicks))
	add("skipped_ticks_total", "Ticks that got no act, because a newer one had come.", float64(v.Pace.Skipped))
	add("tick_seconds_total", "Time spent handling ticks.", v.Pace.Spent.Seconds())
	add("deaths_total", "Deaths.", float64(s.Deaths))
	add("loop_rescues_total", "Loops broken.", float64(s.LoopRescues))
	add("model_calls_total", "Requests to models.", float64(s.ModelCalls))
	add("late_answers_total", "Reflex answers that missed their tick.", float64(s.LateAnswers))
	add("tokens_total", "Tokens used.", float64(s.TokensIn), "way", "in")
	add("tokens_total", "Tokens used.", float64(s.TokensOut), "way", "out")
	add("dollars_total", "What its calls cost at paid prices.", s.Cost)
	for _, by := range world.Sorted(s.Decisions) {
		add("decisions_total", "Decisions, by the kind of brain that made them.", float64(s.Decisions[by]), "by", by)
	}
}

// Host is how a game's server stands.
type Host struct {
	Heroes, Ticks, Answered, Missed int64
	Spent                           time.Duration
	Unsaved                         bool
}

// Server adds both routes for a game's server. It is healthy while its world is being saved.
func Server(mux *http.ServeMux, read func() Host) {
	serve(mux, func(out reading) {
		h := read()
		out.add("errant_server_heroes", "Heroes connected.", float64(h.Heroes))
		out.add("errant_server_unsaved", "1 while the world cannot be written.", one(h.Unsaved))
		out.add("errant_server_ticks_total", "Ticks played.", float64(h.Ticks))
		out.add("errant_server_tick_seconds_total", "Time spent playing them.", h.Spent.Seconds())
		out.add("errant_server_answered_ticks_total", "Ticks that a hero answered in time, over all heroes.", float64(h.Answered))
		out.add("errant_server_missed_ticks_total", "Ticks that a hero did not, over all heroes.", float64(h.Missed))
	}, func() (bool, string) {
		if read().Unsaved {
			return false, "the world cannot be saved"
		}
		return true, "the world is being served"
	})
}

func serve(mux *http.ServeMux, collect func(reading), health func() (bool, string)) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector(collect), collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if ok, why := health(); ok {
			fmt.Fprintln(w, "ok:", why)
		} else {
			http.Error(w, "unhealthy: "+why, http.StatusServiceUnavailable)
		}
	})
}

// collector reads its figures when it is asked, so nothing is counted twice.
type collector func(reading)

func (collector) Describe(chan<- *prometheus.Desc)       {}
func (c collector) Collect(out chan<- prometheus.Metric) { c(out) }

type reading chan<- prometheus.Metric

// add takes labels as names and values in turn. A name that ends in _total is a counter's.
func (out reading) add(name, help string, value float64, labels ...string) {
	kind, fixed := prometheus.GaugeValue, prometheus.Labels{}
	if strings.HasSuffix(name, "_total") {
		kind = prometheus.CounterValue
	}
	for i := 0; i < len(labels); i += 2 {
		fixed[labels[i]] = labels[i+1]
	}
	out <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, fixed), kind, value)
}

func one(is bool) float64 {
	if is {
		return 1
	}
	return 0
}
