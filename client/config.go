package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"

	"github.com/spf13/pflag"

	"github.com/errant/errant/brain"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/worldparse"
)

// Config says which hero plays, where, and with which brains. The zero Config is "errant play" with no page.
//
// Each string is the flag of that name, and an empty one leaves it out. As with the program, a setting
// that is left out comes from ERRANT_<FLAG> in the environment, or else has its default.
type Config struct {
	// Name is the hero's. Data is the folder that keeps its memories, and which only one run of a name may use at a time.
	Name, Data string
	// Server is the URL of somebody's game, and Game the name of a bundled one.
	Server, Game string
	// Planner and Reflex are the brains in the two slots, such as "local", "gemini", or a key of Brains or Judges.
	Planner, Reflex string
	// Mission is the hero's first, in plain words or as orders.
	Mission string
	// Flags are any others of "errant play", such as "--seed=7" and "--tick=0".
	Flags []string

	// Brains and Judges are the program's own, by the names that their decisions are credited to.
	// A name is lower-case letters, digits and "_", and none that Errant uses itself.
	Brains map[string]brain.Brain
	Judges map[string]brain.Judge
	// Dial, if set, connects to the program's own game, in place of Server and Game. It is called again whenever the connection is lost.
	// Its context is only for connecting: it ends when Dial returns, or after 10 seconds.
	Dial func(context.Context) (worldparse.Conn, error)

	// Page, if set, has the hero's page served, and is given its URL before play begins.
	Page func(url string)
	// Log, if set, is told what happens. It is called from the goroutine that plays, and so should not wait.
	Log *slog.Logger
	// Getenv, if set, takes the place of os.Getenv.
	Getenv func(string) string
}

// settings checks the config. They have the hero's name even if there is an error.
func (c Config) settings() (*config.Config, error) {
	if c.Getenv == nil {
		c.Getenv = os.Getenv
	}
	cfg, flags := config.New(config.PlaySchema, c.Getenv), pflag.NewFlagSet("play", pflag.ContinueOnError)
	cfg.AddFlags(flags)
	flags.BoolP("help", "h", false, "") // The program passes on its whole command line.
	flags.SetOutput(io.Discard)
	var args []string
	for _, field := range [...][2]string{
		{"name", c.Name}, {"data", c.Data}, {"server", c.Server}, {"game", c.Game}, {"planner", c.Planner}, {"reflex", c.Reflex}, {"mission", c.Mission},
	} {
		if field[1] != "" {
			args = append(args, "--"+field[0]+"="+field[1])
		}
	}
	if err := flags.Parse(append(args, c.Flags...)); err != nil {
		return cfg, fmt.Errorf(`Config.Flags: %w; "errant play --help" lists them`, err)
	} else if flags.NArg() > 0 {
		return cfg, fmt.Errorf("Config.Flags: %q is no flag; write each as --name=value", flags.Arg(0))
	} else if err := cfg.LoadEnv(); err != nil {
		return cfg, err
	}
	if c.Page == nil && flags.Changed("web") && !cfg.Page.Off() {
		return cfg, errors.New("Config.Flags has --web, and no page is served without Config.Page; set that too")
	} else if c.Page == nil {
		cfg.Page.Address = "off"
	}
	if c.Dial != nil {
		cfg.Server.Dial = dialler(c.Dial)
	}
	own, err := providers(c.Brains, c.Judges)
	if err != nil {
		return cfg, err
	}
	cfg.Brains.Own = own
	return cfg, cfg.Validate()
}

func (c Config) log() *slog.Logger {
	if c.Log == nil {
		return slog.New(slog.DiscardHandler)
	}
	return c.Log
}
