package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/errant/errant/internal/adapter/mud"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

const (
	// mudTicks is how many frames a visit waits for anything.
	mudTicks = 4000
	// shownLines is how much of the game's text is quoted with a failure.
	shownLines = 12
)

// mudVisit is a short game on a MUD, as the hero.
type mudVisit struct {
	conn *mud.Conn
	// frame is the latest, and text all that the game has said.
	frame world.Frame
	text  []world.TextLine
	acts  int
}

// checkMUD logs in, walks a little, and says what the profile has made of the game.
func (c *checker) checkMUD(ctx context.Context, cfg *config.Config) {
	player := mud.NewPlayer(cfg.Server.MUD)
	v, err := startMUDVisit(ctx, cfg, player)
	if err != nil {
		c.add("server", Fail, "%v", err)
		return
	}
	defer context.AfterFunc(ctx, func() { _ = v.conn.Close() })()
	defer v.conn.Close()
	err = v.until(func(f world.Frame) bool {
		return f.Lobby == nil && f.You.Busy == 0 || f.Lobby != nil && f.Lobby.Question != ""
	})
	switch {
	case err != nil:
		c.add("login", Fail, "%v%s", err, v.quote())
		return
	case v.frame.Lobby != nil:
		c.add("login", Fail, "the profile has no answer to this question; add a [[login]] with ask and answer, or answer it once on the page of errant play%s", v.quote())
		return
	}
	c.add("login", OK, "%s is in the game", cfg.Hero.Name)
	c.checkRoom(v)
	c.checkBody(v)
	c.checkMoves(v)
	if unknown := player.HangUp(); len(unknown) > 0 {
		c.add("commands", Note, "the game does not know %s; if it has other words for those, name them under [commands]", strings.Join(unknown, ", "))
	}
	c.checkOwnPatterns(cfg.Server.MUD, v)
}

func startMUDVisit(ctx context.Context, cfg *config.Config, player *mud.Player) (*mudVisit, error) {
	hero, err := store.Open(cfg.Data, cfg.Hero.Name, slog.New(slog.DiscardHandler))
	if err != nil {
		return nil, fmt.Errorf("a MUD is checked by logging in as the hero: %w", err)
	}
	address := cfg.Server.Address
	token, err := hero.Credentials.Token(address.Host(), address.String())
	if err := errors.Join(err, hero.Close()); err != nil {
		return nil, err
	}
	dialling, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	conn, err := player.Dial(dialling)
	if err != nil {
		return nil, fmt.Errorf("%w; check the address, and that the server is running", err)
	}
	return &mudVisit{conn: conn}, conn.Send(worldparse.Hello{Name: cfg.Hero.Name, Token: token, Password: cfg.Server.Password})
}

func (v *mudVisit) until(done func(world.Frame) bool) error {
	for range mudTicks {
		msg, err := v.conn.Receive()
		if err != nil {
			return err
		}
		if f, isFrame := msg.(world.Frame); isFrame {
			v.frame, v.text = f, append(v.text, f.Text...)
			if done(f) {
				return nil
			}
		}
	}
	return errors.New("nothing has come of it")
}

func plain(line world.TextLine) (text string) {
	for _, span := range line.Spans {
		text += span.Text
	}
	return strings.TrimSpace(text)
}

// quote gives the end of the game's text, a line to each line of a check.
func (v *mudVisit) quote() (text string) {
	for _, line := range v.text[max(len(v.text)-shownLines, 0):] {
		mark := "| "
		if line.Sent {
			mark = "> "
		}
		text += "\n\t" + mark + plain(line)
	}
	return text
}

func (c *checker) checkRoom(v *mudVisit) {
	room := v.frame.Room
	var ways []string
	for _, w := range room.Ways {
		if !w.Hinted {
			ways = append(ways, string(w.Dir))
		}
	}
	switch {
	case room.Title == "":
		c.add("room", Fail, "no room could be read in the answer to look, or it is dark; add patterns for title and exits%s", v.quote())
	case len(ways) == 0:
		c.add("room", Fail, "%q shows no exits that could be read; add a pattern for exits, or the command for show_exits%s", room.Title, v.quote())
	default:
		c.add("room", OK, "%q, with the exits %s", room.Title, strings.Join(ways, ", "))
	}
}

func (c *checker) checkBody(v *mudVisit) {
	you := v.frame.You
	if last := v.text[len(v.text)-1]; last.Prompt {
		c.add("prompt", OK, "%q", plain(last))
	} else {
		c.add("prompt", Note, "the game shows none, so each answer ends at a mark or a silence")
	}
	if hp, known := you.Stats[world.HP]; known {
		c.add("health", OK, "%d of %d, at level %d, with %d experience and %d money", hp.Now, hp.Most, you.Stats[world.Level].Now, you.Score, you.Money)
	} else {
		c.add("health", Note, "none was found in the prompt or the score, so the hero cannot tell when to flee; if the game has any, add a pattern for health")
	}
	c.add("bag", OK, "%s, of which it wears %d", you.Bag, len(you.Worn))
}

// checkMoves takes the first exit that works, and comes back if that has an opposite.
func (c *checker) checkMoves(v *mudVisit) {
	for _, way := range v.frame.Room.Ways {
		if err := v.move(way.Dir); err != nil {
			c.add("moves", Fail, "%v%s", err, v.quote())
			return
		}
		if !v.frame.Result.OK {
			continue
		}
		there := fmt.Sprintf("%s leads to %q", way.Dir, v.frame.Room.Title)
		for _, t := range v.frame.Things {
			there += ", with " + world.Spaced(cmp.Or(append(t.Items.Names(), t.Kind)...))
		}
		if back := way.Dir.Opposite(); back != "" && v.move(back) == nil && v.frame.Result.OK {
			there += fmt.Sprintf("; %s leads to %q", back, v.frame.Room.Title)
		}
		c.add("moves", OK, "%s", there)
		return
	}
	c.add("moves", Fail, "no exit led to a room that could be read%s", v.quote())
}

func (v *mudVisit) move(dir world.Dir) error {
	v.acts++
	if err := v.conn.Send(world.Act{ID: v.acts, Do: world.DoMove, Dir: dir}); err != nil {
		return err
	}
	return v.until(func(f world.Frame) bool { return f.Result != nil && f.Result.ID == v.acts })
}

// checkOwnPatterns shows what each pattern of the user's has matched.
func (c *checker) checkOwnPatterns(cfg mud.Config, v *mudVisit) {
	own := cfg.Profile.Own()
	for _, key := range world.Sorted(own) {
		for _, pattern := range own[key] {
			i := slices.IndexFunc(v.text, func(l world.TextLine) bool { return !l.Sent && pattern.MatchString(plain(l)) })
			if i < 0 {
				c.add("profile "+key, Note, "%s matched nothing in this visit", pattern.Source())
			} else {
				c.add("profile "+key, OK, "%s matched %q", pattern.Source(), plain(v.text[i]))
			}
		}
	}
}
