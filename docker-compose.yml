# Put POSTGRES_PASSWORD, and any setting from docs/settings.md, in a file named .env. See docs/hosting.md.
name: heddle

x-heddle: &heddle
  build: .
  restart: unless-stopped
  init: true
  # Calls in flight get time to finish.
  stop_grace_period: 60s
  env_file: .env
  environment:
    DATABASE_URL: postgres://heddle:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/heddle
    TEMPORAL_ADDRESS: temporal:7233
  volumes: [data:/data]
  depends_on:
    temporal-namespace: { condition: service_completed_successfully }

services:
  web:
    <<: *heddle
    command: [start, --role, web]
    ports: ["127.0.0.1:3000:3000"]

  worker:
    <<: *heddle
    command: [start, --role, worker]
    deploy: { replicas: 2 }

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=300, -c, jit=off]
    environment:
      POSTGRES_USER: heddle
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, heddle]
      interval: 2s
      retries: 60

  temporal-schema:
    image: temporalio/admin-tools:1.31.0
    entrypoint: [sh, /temporal-schema.sh]
    environment:
      SQL_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [./deploy/temporal-schema.sh:/temporal-schema.sh:ro]
    depends_on:
      postgres: { condition: service_healthy }

  temporal:
    image: temporalio/server:1.31.0
    restart: unless-stopped
    environment:
      DB: postgres12
      DB_PORT: "5432"
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: heddle
      POSTGRES_PWD: ${POSTGRES_PASSWORD}
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/heddle.yaml
    volumes: [./deploy/temporal.yaml:/etc/temporal/heddle.yaml:ro]
    depends_on:
      temporal-schema: { condition: service_completed_successfully }

  temporal-namespace:
    image: temporalio/admin-tools:1.31.0
    entrypoint:
      - sh
      - -c
      - until temporal operator namespace describe -n default || temporal operator namespace create -n default; do sleep 2; done
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    depends_on: [temporal]

volumes:
  data:
  postgres:
