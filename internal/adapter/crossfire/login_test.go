package crossfire

import (
	"strings"
	"testing"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/worldparse"
)

func TestAMissingAccountAndCharacterAreMade(t *testing.T) {
	l := &login{out: &packet.Outbox{}}
	l.start(worldparse.Hello{Name: "Ada", Token: "secret"})
	agreed, _ := packet.Parse([]byte("setup " + options))
	for _, step := range []struct {
		got  any
		want string
	}{
		{agreed, "accountlogin \x03Ada"},
		{packet.Failure{Command: "accountlogin", Text: "No such account name exists"}, "accountnew \x03Ada"},
		{packet.Characters{"Brin"}, "createplayer \x03Ada"},
	} {
		farewell := l.handle(step.got)
		if sent := string(l.out.Drain()); farewell != nil || !strings.Contains(sent, step.want) || strings.Contains(sent, "secret") {
			t.Fatalf("%+v led to %v, and it sent %q", step.got, farewell, sent)
		}
	}
	if farewell := l.handle(packet.Joined{}); farewell != nil || !l.playing() || !l.madeCharacter() {
		t.Error("it is not playing a new character")
	}
}

func TestARefusedAccountIsBlamedOnItsNameOnlyIfThatIsTheCause(t *testing.T) {
	for said, code := range map[string]string{
		"Account creation is disabled":               worldparse.CodeDenied,
		"That account already exists on this server": worldparse.CodeNameTaken,
	} {
		l := &login{out: &packet.Outbox{}}
		l.start(worldparse.Hello{Name: "Ada", Token: "secret"})
		_ = l.handle(packet.Failure{Command: "accountlogin", Text: "No such account"})
		got := l.handle(packet.Failure{Command: "accountnew", Text: said})
		if got == nil || got.Code != code || strings.Contains(got.Message, "operator") != (code == worldparse.CodeDenied) {
			t.Errorf("%q led to %+v", said, got)
		}
	}
}
