# PostgreSQL, Redis and the site's processes. Settings come from .env: see docs/operators/deployment.md.
x-site: &site
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://tokenflip:${POSTGRES_PASSWORD:?set it in .env}@postgres/tokenflip
    REDIS_URL: redis://redis/0
  # Holds the generated secret key, which every process must share.
  volumes: [data:/data]
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  migrate:
    <<: *site
    command: migrate
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *site
    command: web --host 0.0.0.0 --workers 2
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")
      start_period: 60s

  worker:
    <<: *site
    command: worker

  beat:
    <<: *site
    command: beat

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: tokenflip
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, because the server that sets up a new database listens on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tokenflip]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that the database cannot replace.
    command: [redis-server, --save, ""]

volumes:
  data:
  postgres:
