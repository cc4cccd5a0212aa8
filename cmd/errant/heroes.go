package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/heroes"
	"github.com/errant/errant/internal/memory/store"
)

func heroesCommand(c console) *cobra.Command {
	cmd := listHeroesCommand(c, "heroes", "List your heroes, and back up, restore or remove one")
	cmd.Example = `  errant heroes
  errant heroes backup Ada ada.zip
  errant heroes restore ada.zip
  errant heroes forget Ada tinvale-1-k3m2pq
  errant heroes remove Ada`
	cmd.AddCommand(listHeroesCommand(c, "list", "List the heroes, with their worlds, when they last played and their size"))
	for _, change := range []heroChange{
		{"backup NAME [FILE]", "Write a hero to one file, also while it plays", 1, 2, backUp},
		{"restore FILE", "Bring a hero back from a backup", 1, 1, restore},
		{"forget NAME WORLD", "Erase a hero's memories of one world", 2, 2, forget},
		{"remove NAME", "Delete a hero", 1, 1, remove},
	} {
		cmd.AddCommand(change.command(c))
	}
	return cmd
}

func listHeroesCommand(c console, use, short string) *cobra.Command {
	cfg := config.New(config.ListHeroesSchema, c.getenv)
	cmd := &cobra.Command{
		Use: use, Short: short, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			all := heroes.List(cfg.Data)
			if cfg.JSON {
				return c.printJSON(all)
			}
			printHeroes(c, cfg.Data, all)
			return nil
		},
	}
	addFlags(cmd, cfg)
	return cmd
}

func printHeroes(c console, data string, all []heroes.Hero) {
	if len(all) == 0 {
		c.say("%s has no heroes. errant play makes one, and errant heroes restore brings one back.", data)
		return
	}
	t := &table{out: c.out}
	t.head("%-20v  %-16v  %9v  %v", "HERO", "LAST PLAYED", "SIZE", "WORLDS, THE LATEST FIRST")
	for _, h := range all {
		last := "never"
		if h.Playing {
			last = "playing now"
		} else if h.LastPlayed != nil {
			last = h.LastPlayed.Format(minuteLayout)
		}
		t.row(cmp.Or(h.Name, "?"), last, fmt.Sprintf("%.1f MB", float64(h.Bytes)/1e6), cmp.Or(h.Error, strings.Join(h.Worlds, ", ")))
	}
}

// heroChange is a command that takes from least to most arguments, and may have to ask before it acts.
type heroChange struct {
	use, short  string
	least, most int
	run         func(c console, data string, args []string, confirm heroes.Confirm) error
}

func (h heroChange) command(c console) *cobra.Command {
	cfg := config.New(config.ChangeHeroSchema, c.getenv)
	cmd := &cobra.Command{
		Use: h.use, Short: h.short,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < h.least || len(args) > h.most {
				return fmt.Errorf("give it as: errant heroes %s", h.use)
			}
			return nil
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 || !strings.Contains(h.use, "NAME") {
				return nil, cobra.ShellCompDirectiveDefault
			}
			_ = cfg.LoadEnv() // A wrong setting is reported when the command runs.
			return store.Heroes(cfg.Data), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return h.run(c, cfg.Data, args, func(question string) error {
				if cfg.Yes {
					return nil
				}
				return c.confirm(cmd.Context(), question)
			})
		},
	}
	addFlags(cmd, cfg)
	return cmd
}

func backUp(c console, data string, args []string, confirm heroes.Confirm) error {
	name := args[0]
	file := filepath.Base(store.HeroDir(data, name)) + time.Now().Format("-20060102-150405.zip")
	if len(args) > 1 {
		file = args[1]
	}
	if err := heroes.Backup(data, name, file, confirm); err != nil {
		return err
	}
	c.say("%s is backed up in %s. Whoever has that file can play as this hero, so keep it to yourself.", name, file)
	return nil
}

func restore(c console, data string, args []string, confirm heroes.Confirm) error {
	restored, err := heroes.Restore(data, args[0], confirm)
	if err != nil {
		return err
	}
	c.say("%s is restored, as of %s.", restored.Name, restored.Made.Local().Format(minuteLayout))
	if restored.Displaced != "" {
		c.say("The hero that had the name is kept in %s.", restored.Displaced)
	}
	return nil
}

func forget(c console, data string, args []string, confirm heroes.Confirm) error {
	log, flush := newLog(c.err)
	err := heroes.Forget(data, args[0], args[1], confirm, log)
	flush()
	if err == nil {
		c.say("%s has forgotten %s.", args[0], args[1])
	}
	return err
}

func remove(c console, data string, args []string, confirm heroes.Confirm) error {
	err := heroes.Remove(data, args[0], confirm)
	if err == nil {
		c.say("%s is removed.", args[0])
	}
	return err
}
