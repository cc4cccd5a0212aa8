package predict

import "slices"

const (
	// window is how many of the latest results the lag is judged by.
	window = 24
	// One in outlierShare of those, at each end, is taken for a hiccup.
	outlierShare = 10
)

// Lag is the ticks by which acts arrive late. At zero, an act is carried out by the tick after the one that it answers.
type Lag struct {
	Least int `json:"least"`
	Usual int `json:"usual"`
	Most  int `json:"most"`
}

// Jitter is by how many ticks one act may gain on another. A server drops the older of two that arrive in one tick.
func (l Lag) Jitter() int { return l.Most - l.Least }

// RoundTrip is the usual ticks from sending an act to its result.
func (l Lag) RoundTrip() int { return l.Usual + 1 }

// lagMeter measures the Lag.
type lagMeter struct {
	Lag
	samples []int
}

func (m *lagMeter) add(ticks int) {
	if len(m.samples) == window {
		m.samples = slices.Delete(m.samples, 0, 1)
	}
	m.samples = append(m.samples, ticks)
	if m.Lag == (Lag{ticks, ticks, ticks}) {
		return
	}
	sorted := slices.Sorted(slices.Values(m.samples))
	n := len(sorted)
	m.Lag = Lag{sorted[n/outlierShare], sorted[n/2], sorted[n-1-n/outlierShare]}
}
