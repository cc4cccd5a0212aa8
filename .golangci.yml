version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errchkjson
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - sqlclosecheck
    - unconvert
    - unparam
    - wastedassign
  settings:
    misspell:
      locale: UK
      # The protocol's field is "color", a tokenizer's is "normalized", and Go's own names are American.
      ignore-rules: [color, neighbors, normalized]
    depguard:
      # A package imports only from floors below its own. docs/architecture.md has the house.
      rules:
        floor-0-world:
          list-mode: lax
          files: ["**/internal/world/*", "!$test"]
          deny: [{pkg: github.com/errant/errant/, desc: "it imports only lower floors, and a subpackage its parent"}]
        floor-0-brain:
          list-mode: lax
          files: ["**/internal/brain/**", "!$test"]
          allow:
            - github.com/errant/errant/internal/brain$
            - github.com/errant/errant/internal/provider/local/bpe$
          deny: [{pkg: github.com/errant/errant/, desc: "it imports only lower floors, and a subpackage its parent"}]
        floor-1-memory:
          list-mode: lax
          files: ["**/internal/memory/**", "!$test"]
          allow:
            - github.com/errant/errant/internal/brain$
            - github.com/errant/errant/internal/world$
            - github.com/errant/errant/internal/memory$
          deny: [{pkg: github.com/errant/errant/, desc: "it imports only lower floors, and a subpackage its parent"}]
        floor-1-worldparse:
          list-mode: lax
          files: ["**/internal/worldparse/**", "!$test"]
          allow:
            - github.com/errant/errant/internal/brain$
            - github.com/errant/errant/internal/world$
            - github.com/errant/errant/internal/worldparse$
          deny: [{pkg: github.com/errant/errant/, desc: "it imports only lower floors, and a subpackage its parent"}]
        floor-1:
          list-mode: lax
          files: ["**/internal/pathing/*", "**/internal/record/*", "!$test"]
          allow:
            - github.com/errant/errant/internal/brain$
            - github.com/errant/errant/internal/world$
          deny: [{pkg: github.com/errant/errant/, desc: "it imports only lower floors, and a subpackage its parent"}]
        floor-2:
          list-mode: lax
          files: ["**/internal/planner/*", "**/internal/prompts/*", "!$test"]
          allow:
            - github.com/errant/errant/internal/brain$
            - github.com/errant/errant/internal/world$
            - github.com/errant/errant/internal/memory$
            - github.com/errant/errant/internal/memory/store$
            - github.com/errant/errant/internal/pathing$
            - github.com/errant/errant/internal/record$
            - github.com/errant/errant/internal/worldparse$
          deny: [{pkg: github.com/errant/errant/, desc: "it imports only lower floors, and learns a game from the rulebook alone"}]
        floor-2-games:
          list-mode: lax
          files: ["**/internal/games/**", "!$test"]
          allow:
            - github.com/errant/errant/internal/brain$
            - github.com/errant/errant/internal/world$
            - github.com/errant/errant/internal/memory$
            - github.com/errant/errant/internal/memory/store$
            - github.com/errant/errant/internal/pathing$
            - github.com/errant/errant/internal/record$
            - github.com/errant/errant/internal/worldparse$
            - github.com/errant/errant/internal/games
          deny: [{pkg: github.com/errant/errant/, desc: "it imports only lower floors, and a subpackage its parent"}]
        floor-3:
          list-mode: lax
          files: ["**/internal/client/*", "**/internal/export/*", "!$test"]
          allow:
            - github.com/errant/errant/internal/brain$
            - github.com/errant/errant/internal/world$
            - github.com/errant/errant/internal/memory$
            - github.com/errant/errant/internal/memory/store$
            - github.com/errant/errant/internal/pathing$
            - github.com/errant/errant/internal/record$
            - github.com/errant/errant/internal/worldparse$
            - github.com/errant/errant/internal/planner$
            - github.com/errant/errant/internal/prompts$
          deny: [{pkg: github.com/errant/errant/, desc: "it imports only lower floors, and learns a game from the rulebook alone"}]
        floor-4:
          list-mode: lax
          files: ["**/internal/doctor/*", "**/internal/fleet/*", "**/internal/metrics/*", "**/internal/web/*", "!$test"]
          allow:
            - github.com/errant/errant/internal/brain$
            - github.com/errant/errant/internal/world$
            - github.com/errant/errant/internal/memory$
            - github.com/errant/errant/internal/memory/store$
            - github.com/errant/errant/internal/pathing$
            - github.com/errant/errant/internal/record$
            - github.com/errant/errant/internal/worldparse$
            - github.com/errant/errant/internal/planner$
            - github.com/errant/errant/internal/prompts$
            - github.com/errant/errant/internal/client$
          deny: [{pkg: github.com/errant/errant/, desc: "it imports only lower floors, and learns a game from the rulebook alone"}]
        floor-4-eval:
          list-mode: lax
          files: ["**/internal/eval/**", "!$test"]
          allow:
            - github.com/errant/errant/internal/brain$
            - github.com/errant/errant/internal/world$
            - github.com/errant/errant/internal/memory$
            - github.com/errant/errant/internal/memory/store$
            - github.com/errant/errant/internal/pathing$
            - github.com/errant/errant/internal/record$
            - github.com/errant/errant/internal/worldparse$
            - github.com/errant/errant/internal/planner$
            - github.com/errant/errant/internal/prompts$
            - github.com/errant/errant/internal/provider/random$
            - github.com/errant/errant/internal/client$
            - github.com/errant/errant/internal/eval$
            - github.com/errant/errant/internal/games
          deny: [{pkg: github.com/errant/errant/, desc: "it imports only lower floors, and a subpackage its parent"}]
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
