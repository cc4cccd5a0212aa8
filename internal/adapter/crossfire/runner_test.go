package crossfire

import (
	"testing"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

// newTestRunner knows one act, which sends a command and succeeds two ticks after its acknowledgement.
func newTestRunner() *runner {
	out := &packet.Outbox{}
	use := func(*action) outcome {
		out.Command("use")
		return after(2, succeed)
	}
	return &runner{out: out, locator: locatedOn("/house"), window: func() int { return 1 }, starters: map[world.Do]starter{world.DoUse: use}}
}

// ticksToResult advances a runner until it has one.
func ticksToResult(r *runner) (int, *world.Result) {
	for ticks := 1; ticks < 2*commandTicks; ticks++ {
		r.advance()
		if result := r.report(); result != nil {
			return ticks, result
		}
	}
	return 0, &world.Result{}
}

func TestAStageWaitsForTheAcknowledgementAndThenItsDelay(t *testing.T) {
	r := newTestRunner()
	r.submit(world.Act{ID: 1, Do: world.DoUse})
	r.advance()
	r.submit(world.Act{ID: 2, Do: world.DoWait})
	if r.busyTicks() != 3 || r.report() != nil {
		t.Fatalf("it is busy for %d, or has answered the wait", r.busyTicks())
	}
	r.out.Acknowledge(r.out.LastCommand())
	if ticks, result := ticksToResult(r); ticks != 3 || !result.OK || result.ID != 1 || !r.idle() {
		t.Errorf("got %+v after %d ticks", result, ticks)
	}
}

func TestACommandThatIsNeverAcknowledgedIsGivenUp(t *testing.T) {
	r := newTestRunner()
	r.submit(world.Act{Do: world.DoUse})
	if ticks, result := ticksToResult(r); ticks != commandTicks+1 || result.Reason != world.Busy || r.out.Pending(r.out.LastCommand()) {
		t.Errorf("got %+v after %d ticks", result, ticks)
	}
}

func TestAWaitDoesNotHideARefusal(t *testing.T) {
	r := newTestRunner()
	r.submit(world.Act{ID: 1, Do: world.DoMake})
	r.submit(world.Act{ID: 2, Do: world.DoWait})
	if result := r.report(); result.ID != 1 || result.Reason != world.Invalid {
		t.Errorf("got %+v", result)
	}
}

func TestAFrameWaitsAWhileForTheLastOnesAct(t *testing.T) {
	r := newTestRunner()
	r.report()
	waited := 0
	for ; r.expectsAct(); waited++ {
		r.missAct()
	}
	r.report()
	r.submit(world.Act{Do: world.DoWait})
	if waited != actTicks || r.expectsAct() {
		t.Errorf("it waited %d ticks, or still waits after an act", waited)
	}
}
