package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/web"
)

// pageFlags say where the page is served.
type pageFlags struct{ address, token string }

func (p *pageFlags) add(flags *pflag.FlagSet, more string) {
	flags.StringVar(&p.address, "web", "", "`address` of the page"+more+" (default: the first free port from 127.0.0.1:"+strconv.Itoa(web.DefaultPort)+")")
	flags.StringVar(&p.token, "web-token", "", "the page's `token` (default: none on loopback, and a random one elsewhere)")
}

func (p *pageFlags) off() bool { return strings.EqualFold(p.address, "off") }

func (p *pageFlags) check() error {
	if p.address == "" || p.off() {
		return nil
	}
	address, err := web.CheckAddress(p.address)
	if err != nil {
		return usagef("--web %q: %w", p.address, err)
	}
	p.address = address
	return nil
}

func recordingsDir(data, name string) string {
	return filepath.Join(store.HeroDir(data, name), "recordings")
}

// heroName is the name given, or with none given the only hero in a data folder.
func heroName(flags *pflag.FlagSet, name, data string) string {
	if names := store.Heroes(data); !flags.Changed("name") && len(names) == 1 {
		return names[0]
	}
	return name
}

// serve starts the page, unless it is off, and says where it is.
func (p *pageFlags) serve(ctx context.Context, s *started, page http.Handler, out io.Writer) error {
	if p.off() {
		return nil
	}
	site, err := web.Listen(ctx, p.address, p.token)
	if err != nil {
		return err
	}
	s.background(ctx, func(ctx context.Context) error { return site.Serve(ctx, page) })
	fmt.Fprintln(out, "Watch at", site.URL())
	return nil
}
