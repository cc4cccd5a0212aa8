version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errchkjson
    - errorlint
    - forbidigo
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
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^memory\.(Memory|State|Snapshot)\.(Cells|TileAt|View|InView|Dist|Reach|Links|Trials|Areas?|AreaNamed)$|^world\.(Book|Rulebook)\.Wrap$
          msg: a skill knows the map only through its Navigator
    depguard:
      # docs/architecture.md has the layers.
      rules:
        shared:
          list-mode: lax
          files: ["**/internal/world/*", "**/internal/brain/*", "!$test"]
          deny:
            - {pkg: github.com/errant/errant/, desc: "every layer imports it, so it imports none"}
        core:
          list-mode: lax
          files: ["**/internal/hero/*", "**/internal/orders/*", "**/internal/interpret/*", "**/internal/recall/*", "**/internal/planner/**", "**/internal/pathing/*", "**/internal/memory/*", "!**/plannertest/*", "!$test"]
          allow:
            - github.com/errant/errant/internal/brain$
            - github.com/errant/errant/internal/interpret$
            - github.com/errant/errant/internal/memory$
            - github.com/errant/errant/internal/orders$
            - github.com/errant/errant/internal/pathing$
            - github.com/errant/errant/internal/planner
            - github.com/errant/errant/internal/prompts$
            - github.com/errant/errant/internal/recall$
            - github.com/errant/errant/internal/world$
          deny:
            - {pkg: github.com/errant/errant/, desc: "the hero learns a game from its rulebook alone, and is handed all else"}
            - {pkg: os, desc: the hero does no I/O}
            - {pkg: net, desc: the hero does no I/O}
        adapters:
          list-mode: lax
          files: ["**/internal/adapter/**", "**/internal/worldparse/*", "!$test"]
          allow:
            - github.com/errant/errant/internal/adapter/
            - github.com/errant/errant/internal/world$
            - github.com/errant/errant/internal/worldparse$
          deny:
            - {pkg: github.com/errant/errant/, desc: "an adapter turns a game into frames, and knows no hero"}
        providers:
          list-mode: lax
          files: ["**/internal/provider/**", "**/internal/quota/*", "!$test"]
          allow:
            - github.com/errant/errant/internal/brain$
            - github.com/errant/errant/internal/provider/
            - github.com/errant/errant/internal/wait$
          deny:
            - {pkg: github.com/errant/errant/, desc: "a provider answers questions, and knows no game"}
        games:
          list-mode: lax
          files: ["**/internal/games/**", "!**/tinvaletest/*", "!$test"]
          allow:
            - github.com/errant/errant/internal/adapter/line$
            - github.com/errant/errant/internal/atomicfile$
            - github.com/errant/errant/internal/games
            - github.com/errant/errant/internal/pathing$
            - github.com/errant/errant/internal/world$
            - github.com/errant/errant/internal/worldparse$
          deny:
            - {pkg: github.com/errant/errant/, desc: "a game knows no hero"}
        live:
          list-mode: lax
          files: ["**/internal/client/*", "**/internal/web/*", "**/internal/metrics/*", "**/internal/prompts/*", "**/internal/memory/store/*", "!$test"]
          deny:
            - {pkg: github.com/errant/errant/internal/games, desc: it serves any game}
            - {pkg: github.com/errant/errant/internal/config, desc: it is handed the settings that it needs}
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [forbidigo], path-except: ^internal/planner/skill/}
      - {linters: [forbidigo], path: _test\.go$}
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
