package mud

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/base32"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

const (
	// UsualPace is the time between two commands, which is about that of a brisk typist.
	UsualPace = 600 * time.Millisecond
	// LeastPace is the shortest that can be asked for.
	LeastPace = 10 * time.Millisecond
	// redialTicks is the least that passes between two connections.
	redialTicks = 5
)

// Config says where and how a hero plays.
type Config struct {
	// Address is a host and a port. World, if set, is the one name that the game's several addresses share.
	Address, World string
	TLS            bool
	// Each of these may be zero, for the default profile, UTF-8 and the UsualPace.
	Profile *profile.Profile
	Charset encoding.Encoding
	Pace    time.Duration
	// Dial, if set, takes the place of the network.
	Dial func(context.Context) (net.Conn, error)
}

// Player is one hero at one server. It keeps what it has learned of the game from one connection to the next, of which it has one at a time.
type Player struct {
	cfg     Config
	dialled time.Time
	// last is the latest connection, whose session has the rest to itself until it has ended.
	last *Conn

	secrets  secrets
	bestiary *bestiary
	catalog  *catalog
	// unknown holds the commands that the game does not have, as the profile writes them.
	unknown map[string]bool
	// creation says how far it has got with a login that has a word for making a character.
	creation creation
	// tick, visit and score never go back.
	tick, visit, score int
}

// NewPlayer returns one that has yet to connect.
func NewPlayer(cfg Config) *Player {
	cfg.Profile, cfg.Pace = cmp.Or(cfg.Profile, profile.Default()), max(cmp.Or(cfg.Pace, UsualPace), LeastPace)
	if cfg.Charset == nil {
		cfg.Charset = unicode.UTF8
	}
	return &Player{cfg: cfg, bestiary: newBestiary(cfg.Profile), catalog: newCatalog(cfg.Profile), unknown: map[string]bool{}}
}

// Dial connects. The context bounds the connecting only.
func (p *Player) Dial(ctx context.Context) (*Conn, error) {
	if p.last != nil {
		p.HangUp()
		select {
		case <-time.After(min(redialTicks*p.cfg.Pace, redialTicks*UsualPace) - time.Since(p.dialled)):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	wire, err := p.connect(ctx)
	if err != nil {
		return nil, err
	}
	p.last, p.dialled = newConn(p, wire), time.Now()
	return p.last, nil
}

// HangUp ends the latest connection, and lists the commands of the profile's that the game has not known.
func (p *Player) HangUp() (unknown []string) {
	if p.last != nil {
		_ = p.last.Close() // It may be closed already.
		p.last.running.Wait()
	}
	return world.Sorted(p.unknown)
}

func (p *Player) connect(ctx context.Context) (net.Conn, error) {
	switch {
	case p.cfg.Dial != nil:
		return p.cfg.Dial(ctx)
	case p.cfg.TLS:
		wire, err := new(tls.Dialer).DialContext(ctx, "tcp", p.cfg.Address)
		if errors.As(err, new(tls.RecordHeaderError)) {
			return nil, errors.New("that port does not speak TLS, so use mud:// or the game's port for TLS")
		} else if errors.As(err, new(*tls.CertificateVerificationError)) {
			return nil, fmt.Errorf("%w (to trust a server's own certificate, name its file in SSL_CERT_FILE)", err)
		}
		return wire, err
	}
	return new(net.Dialer).DialContext(ctx, "tcp", p.cfg.Address)
}

var validName = regexp.MustCompile(`^\pL[\pL\d_-]*$`)

// CheckName says why a hero's name cannot be typed at a MUD's login.
func CheckName(name string) error {
	if !validName.MatchString(name) {
		return fmt.Errorf("%q is not a name that a MUD takes; use one word, which most games want to be of 3 to 12 letters", name)
	}
	return nil
}

// passwordOf is the one that the owner has given, or else one that is made from the hero's token.
// That has ten letters and digits, since some games take no more and others no fewer.
func passwordOf(hello worldparse.Hello) string {
	sum := sha256.Sum256([]byte("mud " + hello.Token))
	return cmp.Or(hello.Password, "E7"+strings.ToLower(base32.StdEncoding.EncodeToString(sum[:5])))
}

// spellings turn the names that people type into those of the registry.
var spellings = strings.NewReplacer("utf8", "utf-8", "latin-", "latin", "cp125", "windows-125")

// Charset finds a character set by its name.
func Charset(name string) (encoding.Encoding, error) {
	charset, err := ianaindex.IANA.Encoding(spellings.Replace(strings.ToLower(name)))
	if err == nil && charset != nil {
		if line, _ := charset.NewEncoder().String("a\n"); line == "a\n" {
			return charset, nil
		}
	}
	return nil, fmt.Errorf("%q is no character set that a MUD can use; give one such as utf-8, latin1, cp437, windows-1251, koi8-r, gbk or big5", name)
}
