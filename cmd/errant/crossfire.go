package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/errant/errant/internal/adapter/crossfire"
	"github.com/errant/errant/internal/adapter/line"
	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/worldparse"
)

// installedArchetypes are where Debian, Fedora and a build from source put the file.
var installedArchetypes = []string{
	"/usr/share/games/crossfire/archetypes", "/usr/share/crossfire/archetypes", "/usr/games/crossfire/share/crossfire/archetypes",
}

// serverAt is the server at any address. Archetypes is the value of that flag.
func serverAt(address line.Address, archetypes string, log *slog.Logger) (client.Server, error) {
	server := client.At(address)
	hostPort, is := address.Crossfire()
	if !is {
		return server, nil
	}
	table, err := readArchetypes(archetypes)
	if table == nil && err == nil && archetypes == "" {
		log.Warn("Crossfire's archetypes file is not installed, so the hero guesses what things are; install crossfire-common, or give --archetypes")
	}
	player := crossfire.NewPlayer(hostPort, table)
	server.Dial = func(ctx context.Context) (worldparse.Conn, error) { return player.Dial(ctx) }
	return server, err
}

func readArchetypes(path string) (*crossfire.Archetypes, error) {
	for _, usual := range installedArchetypes {
		if _, err := os.Stat(usual); err == nil {
			path = cmp.Or(path, usual)
		}
	}
	if path == "" || strings.EqualFold(path, "none") {
		return nil, nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("--archetypes: %w; give the file of that name from a Crossfire server, or none", err)
	}
	defer f.Close()
	table, err := crossfire.ReadArchetypes(f)
	if err != nil {
		return nil, fmt.Errorf("--archetypes: %s: %w; give the file of that name from a Crossfire server, or none", path, err)
	}
	return table, nil
}
