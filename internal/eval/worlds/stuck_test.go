package worlds

import (
	"context"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games/realm"
)

func TestItSaysWhatIsInTheWayAndWhenThatIsOver(t *testing.T) {
	m := start(t, changing(walledOff, 500, "grass"))
	m.complains("there is no way to the tree at 9,0", 70)
	m.finish(450)
	said := m.mem.Conversation
	if len(said) != 2 || said[1].Text != "I am under way again." || m.mem.Stuck != "" {
		t.Errorf("it has said %+v, and is stuck on %q", said, m.mem.Stuck)
	}
}

func TestItSaysWhatItCannotFind(t *testing.T) {
	start(t, oneMap(logging(), "@.... .....")).complains("I have found no tree", 220)
}

func TestItSaysWhomItCannotFind(t *testing.T) {
	m := start(t, oneMap(logging(), "@.... ....."))
	m.order("follow:Nobody")
	m.run(130)
	if said := m.mem.Conversation; said[len(said)-1].Text != "I have not found Nobody yet, and am still looking." {
		t.Errorf("it has said %+v", said)
	}
}

func TestItIsNotStuckWhileItWalksFarOrStandsBy(t *testing.T) {
	road := oneMap(errand(), "B@"+strings.Repeat(".", 300)+"T")
	for orders, ticks := range map[string]int{"": 900, "wait": 400, "wait 300, get:wood 1": 400, "stay 3 of start": 400} {
		m := start(t, road)
		m.order(orders)
		m.run(ticks)
		if said := m.complaints(); len(said) > 0 || m.mem.Mission.Text != orders {
			t.Errorf("under %q it has said %q", m.mem.Mission.Text, said)
		}
	}
}

// reader is a language model that takes the first option, and keeps the latest turn that it was sent.
type reader struct{ turn *string }

func (r reader) Ask(_ context.Context, q brain.Question) (brain.Answer, brain.Trace, error) {
	*r.turn = q.Text
	return brain.Answer{Action: q.Options[0]}, brain.Trace{}, nil
}

func TestTheModelIsToldWhatIsInTheWay(t *testing.T) {
	var turn string
	provider := brain.Provider{Kind: "reader", Reads: true, New: func(brain.Spec, brain.Setup) (brain.Instance, error) {
		return brain.Instance{Brain: reader{&turn}, Price: &brain.Price{}}, nil
	}}
	setup := eval.Setup{Planner: []brain.Choice{{Spec: brain.Spec{Kind: provider.Kind}, Provider: provider}}}
	m := startWith(t, oneMap(withPool(logging(), realm.Ground{Hurts: 7}), "@..~~~~T"), setup)
	m.until("told", 600, func() bool {
		return strings.Contains(turn, "Nothing has advanced for long: the pool at 3,0 is in the way") && strings.Contains(turn, "learned of: pool hurts for 7;")
	})
}
