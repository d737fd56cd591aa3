# A web process, a worker, PostgreSQL and Redis, for a proxy on this machine (nginx.conf).
# Put POSTGRES_PASSWORD (letters and digits), NIMMT_PUBLIC_URL and any other of Nimmt's settings
# in deploy/.env, then:
#   docker compose -f deploy/compose.yaml up -d
name: nimmt

x-nimmt: &nimmt
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  stop_grace_period: 30s
  volumes:
    - data:/data
  env_file: .env
  environment:
    DATABASE_URL: postgres://nimmt:${POSTGRES_PASSWORD:?}@postgres/nimmt
    REDIS_URL: redis://redis:6379
    NIMMT_PUBLIC_URL: ${NIMMT_PUBLIC_URL:-}
    NIMMT_BOTS_IN_WEB: ${NIMMT_BOTS_IN_WEB:-off}
    # The proxy's requests arrive from the gateway of the containers' network.
    NIMMT_TRUSTED_PROXIES: ${NIMMT_TRUSTED_PROXIES:-172.16.0.0/12 192.168.0.0/16}
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *nimmt
    ports:
      - 127.0.0.1:8000:8000

  worker:
    <<: *nimmt
    command: [nimmt, worker]
    healthcheck:
      disable: true

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: nimmt
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, nimmt]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # It only passes messages on, so there is nothing to save.
    command: [redis-server, --save, ""]

volumes:
  data:
  postgres:
