# docs/install.md says how to use this.
name: errant

x-confined: &confined
  user: "65532:65532"
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  server:
    <<: *confined
    build: {context: ., target: errant}
    command: [serve, --listen, "0.0.0.0:7170"]
    ports: ["127.0.0.1:7170:7170"]
    volumes: ["world:/data"]

  hero:
    <<: *confined
    build: {context: ., target: errant}
    command: [play, --server, "tcp://server:7170", --web, "0.0.0.0:7171"]
    depends_on: [server]
    environment:
      ERRANT_PLANNER: ${ERRANT_PLANNER:-rules}
      ERRANT_MISSION: ${ERRANT_MISSION:-}
      ERRANT_TIMEOUT: ${ERRANT_TIMEOUT:-}
      ERRANT_WEB_TOKEN: ${ERRANT_WEB_TOKEN:-}
      GEMINI_API_KEY: ${GEMINI_API_KEY:-}
    ports: ["127.0.0.1:7171:7171"]
    volumes: ["hero:/data"]

  model:
    <<: *confined
    profiles: [model]
    build: {context: ., target: model}
    volumes: ["models:/models"]

volumes:
  world:
  hero:
  models:
