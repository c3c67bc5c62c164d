# Needs DISCORD_TOKEN and POSTGRES_PASSWORD (letters and digits) in .env.
services:
  bot:
    build: .
    env_file: .env
    environment:
      DATABASE_URL: postgres://cardtable:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/cardtable
      DATA_DIR: /data
      HOST: 127.0.0.1
      PORT: "8080"
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "node", "-e", "fetch('http://127.0.0.1:8080/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]
    stop_grace_period: 60s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: cardtable
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "cardtable"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  data:
  postgres:
