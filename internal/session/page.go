package session

import (
	"context"
	"net/http"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/shutdown"
	"github.com/errant/errant/internal/web"
)

// ServePage serves a page until running is closed, and gives announce its URL. It does nothing if the page is off.
func ServePage(ctx context.Context, running *shutdown.Stack, cfg config.Page, page http.Handler, announce func(url string)) error {
	if cfg.Off() {
		return nil
	}
	site, err := web.Listen(ctx, cfg.Address, cfg.Token)
	if err != nil {
		return err
	}
	running.Go(ctx, func(ctx context.Context) error { return site.Serve(ctx, page) })
	announce(site.URL())
	return nil
}
