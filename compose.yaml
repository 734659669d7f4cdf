# The course server on PostgreSQL and Redis. docs/server.md says how to start it and add nodes.

x-sokol: &sokol
  build: .
  init: true
  restart: unless-stopped
  environment:
    SOKOL_DATABASE_URL: postgresql://sokol:${SOKOL_DATABASE_PASSWORD:?see docs/server.md}@${SOKOL_HUB:-database}/sokol
    SOKOL_BROKER_URL: redis://:${SOKOL_BROKER_PASSWORD:?see docs/server.md}@${SOKOL_HUB:-broker}:6379/0
    SOKOL_URL: ${SOKOL_URL:-http://127.0.0.1:8000}
    SOKOL_TIME_ZONE: ${SOKOL_TIME_ZONE:-UTC}

services:
  web:
    <<: *sokol
    command: [serve, --host=0.0.0.0, --workers=0, "--proxy=*"]
    ports: ["127.0.0.1:8000:8000"]  # so only a proxy on this machine can reach it
    volumes: ["web:/data"]
    depends_on:
      database: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:8000/healthz').raise_for_status()"]
      interval: 5s
      start_period: 60s

  # Programs run in containers beside it, so it holds the engine's socket. The web service does not.
  worker:
    <<: *sokol
    command: [worker, --sandbox=docker]
    user: root
    volumes: ["/var/run/docker.sock:/var/run/docker.sock"]
    depends_on:
      web: {condition: service_healthy}

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: sokol
      POSTGRES_PASSWORD: ${SOKOL_DATABASE_PASSWORD:?see docs/server.md}
    ports: ["${SOKOL_PRIVATE_ADDRESS:-127.0.0.1}:5432:5432"]
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=sokol]
      interval: 3s
      start_period: 60s

  # It holds nothing that must last.
  broker:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${SOKOL_BROKER_PASSWORD:?see docs/server.md}"]
    ports: ["${SOKOL_PRIVATE_ADDRESS:-127.0.0.1}:6379:6379"]

volumes:
  web:
  database:
