package crossfire

import (
	"math"
	"slices"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
)

const (
	// mostStrides is the most steps and blows in flight, however long the round trip.
	mostStrides = 4
	// The round trip is the median of the latest probeSamples. Once there are that many, a probe goes every probeTicks at most.
	probeSamples, probeTicks = 7, 4
)

// probe is a command that does nothing, and the tick at which it was sent.
type probe struct {
	command uint16
	sentAt  int
}

// pacer measures the round trip, and says how many strides it takes to keep the character moving.
//
// The server holds a command until the character is ready for it, so the time that a step takes
// overstates the round trip. That is measured with probes instead, while the character is rested.
type pacer struct {
	out *packet.Outbox
	// speed is the character's steps in a tick.
	speed func() float64

	// now counts the connection's ticks. StrodeAt is the latest with a stride in flight, and probedAt that of the latest probe.
	now, strodeAt, probedAt int
	probes                  []probe
	samples                 []int
}

// tick counts one of the server's, and sends a probe if one is due.
func (p *pacer) tick(striding bool) {
	p.now++
	if striding {
		p.strodeAt = p.now
	}
	rested := float64(p.now-p.strodeAt)*p.speed() >= 1
	due := len(p.samples)+len(p.probes) < probeSamples || len(p.probes) == 0 && p.now-p.probedAt >= probeTicks
	if rested && due {
		p.out.Sync()
		p.probes, p.probedAt = append(p.probes, probe{p.out.LastCommand(), p.now}), p.now
	}
}

// acknowledge times the probes that the server has dealt with.
func (p *pacer) acknowledge() {
	for len(p.probes) > 0 && !p.out.Pending(p.probes[0].command) {
		p.samples = append(p.samples, p.now-p.probes[0].sentAt+1)
		p.probes = p.probes[1:]
	}
	p.samples = p.samples[max(len(p.samples)-probeSamples, 0):]
}

// roundTrip is the usual ticks from sending a command to the frame that shows what came of it. It is 1 with no delay.
func (p *pacer) roundTrip() int {
	if len(p.samples) == 0 {
		return 1
	}
	return slices.Sorted(slices.Values(p.samples))[(len(p.samples)-1)/2]
}

// window is how many strides may be in flight: as many as the character can take in a round trip, at no more than one a tick.
func (p *pacer) window() int {
	return min(int(math.Ceil(float64(p.roundTrip())*min(p.speed(), 1))), mostStrides)
}
