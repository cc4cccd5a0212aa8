package session

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/errant/errant/internal/adapter/crossfire"
	"github.com/errant/errant/internal/adapter/mud"
	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/worldparse"
)

// installedArchetypes are where Debian, Fedora and a build from source put the file.
var installedArchetypes = []string{
	"/usr/share/games/crossfire/archetypes", "/usr/share/crossfire/archetypes", "/usr/games/crossfire/share/crossfire/archetypes",
}

// remoteServer is somebody else's server, behind the adapter that its URL asks for.
func remoteServer(cfg config.Server, log *slog.Logger) (client.Server, error) {
	if cfg.Dial != nil {
		const name = "the program's own game"
		return client.Server{Address: name, Host: name, Password: cfg.Password, Dial: cfg.Dial}, nil
	}
	server := client.At(cfg.Address)
	server.Password = cfg.Password
	if cfg.Address.IsMUD() {
		player := mud.NewPlayer(cfg.MUD)
		server.Dial = func(ctx context.Context) (worldparse.Conn, error) { return player.Dial(ctx) }
		return server, nil
	}
	hostPort, isCrossfire := cfg.Address.Crossfire()
	if !isCrossfire {
		return server, nil
	}
	table, err := findArchetypes(cfg.Archetypes, log)
	if err != nil {
		return client.Server{}, err
	}
	player := crossfire.NewPlayer(hostPort, table)
	server.Dial = func(ctx context.Context) (worldparse.Conn, error) { return player.Dial(ctx) }
	return server, nil
}

// findArchetypes reads the file that the user has named, or else the installed one. The table is nil if there is none.
func findArchetypes(path string, log *slog.Logger) (*crossfire.Archetypes, error) {
	if strings.EqualFold(path, config.NoArchetypes) {
		return nil, nil
	}
	if path != "" {
		return readArchetypes(path)
	}
	for _, installed := range installedArchetypes {
		if _, err := os.Stat(installed); err == nil {
			return readArchetypes(installed)
		}
	}
	log.Warn("Crossfire's archetypes file is not installed, so the hero guesses what things are; install crossfire-common, or give --archetypes")
	return nil, nil
}

func readArchetypes(path string) (*crossfire.Archetypes, error) {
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
