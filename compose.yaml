# POSTGRES_PASSWORD=… docker compose up. See docs/operating.md.

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  volumes: ["data:/data"]
  environment:
    DATABASE_URL: postgres://fairwheel:${POSTGRES_PASSWORD:?choose one}@postgres/fairwheel
    REDIS_URL: redis://redis:6379/0
    FAIRWHEEL_URL: ${FAIRWHEEL_URL:-http://localhost:8000}
    FAIRWHEEL_ALLOWED_HOSTS: web,${FAIRWHEEL_ALLOWED_HOSTS:-}
    # Passed on if they are set.
    EMAIL_URL:
    FAIRWHEEL_BANK_DETAILS:
    FAIRWHEEL_CASE_DAYS:
    FAIRWHEEL_CASHIER:
    FAIRWHEEL_COMPLAINT_DAYS:
    FAIRWHEEL_GRAVE_CASE_DAYS:
    FAIRWHEEL_QUESTION_DAYS:
    FAIRWHEEL_RETENTION_YEARS:
    FAIRWHEEL_CURRENCY:
    FAIRWHEEL_DATABASE_POOLER:
    FAIRWHEEL_DEBUG:
    FAIRWHEEL_FROM_EMAIL:
    FAIRWHEEL_IDENTITY_CHECK:
    FAIRWHEEL_JURISDICTION:
    FAIRWHEEL_KEY_FILE: # a path inside the container
    FAIRWHEEL_LANGUAGES:
    FAIRWHEEL_LOG_LEVEL:
    FAIRWHEEL_METRICS_TOKEN:
    FAIRWHEEL_PROXY_COUNT:
    FAIRWHEEL_RATE_LIMITS:
    FAIRWHEEL_TIME_ZONE:

services:
  web:
    <<: *site
    command: [serve, --host, 0.0.0.0, --workers, "2", --no-jobs]
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 60s
      interval: 10s

  jobs:
    <<: *site
    command: [jobs]
    depends_on:
      web: { condition: service_healthy }

  postgres:
    image: postgres:15
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: fairwheel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fairwheel]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  data:
  postgres:
