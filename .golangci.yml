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
      # The protocol's field is "color", and Go's own names are American.
      ignore-rules: [color, neighbors]
    depguard:
      # A package imports only from floors below its own. docs/architecture.md has the house.
      rules:
        floor-0:
          list-mode: lax
          files: ["**/internal/world/*", "**/internal/brain/**", "!$test"]
          allow: [github.com/errant/errant/internal/brain$, github.com/errant/errant/internal/brain/local/bpe$]
          deny: [{pkg: github.com/errant/errant/, desc: "floor 0 knows no other package"}]
        floor-1:
          list-mode: lax
          files: ["**/internal/memory/**", "**/internal/worldparse/**", "**/internal/pathing/*", "**/internal/record/*", "!$test"]
          allow:
            - github.com/errant/errant/internal/world$
            - github.com/errant/errant/internal/brain$
            - github.com/errant/errant/internal/memory$
            - github.com/errant/errant/internal/worldparse$
          deny: [{pkg: github.com/errant/errant/, desc: "floor 1 imports floor 0, and a subpackage its parent"}]
        floor-2:
          files: ["**/internal/planner/*", "**/internal/prompts/*", "**/internal/games/**", "!$test"]
          deny:
            - {pkg: github.com/errant/errant/internal/planner, desc: "it is on the same floor"}
            - {pkg: github.com/errant/errant/internal/prompts, desc: "it is on the same floor"}
            - {pkg: github.com/errant/errant/internal/client, desc: "it is on a higher floor"}
        no-games:
          files: ["**/internal/planner/*", "**/internal/prompts/*", "**/internal/client/*", "**/internal/export/*", "**/internal/web/*", "!$test"]
          deny:
            - {pkg: github.com/errant/errant/internal/games, desc: "the hero learns a game from its rulebook alone"}
            - {pkg: github.com/errant/errant/internal/eval, desc: "only cmd imports it"}
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
