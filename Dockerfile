FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json tsconfig.json ./
COPY scripts scripts
COPY src src
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
# The bundled font has no CJK letters and few emoji. These let pictures draw such names.
RUN apt-get update \
  && apt-get install -y --no-install-recommends fonts-noto-cjk fonts-noto-color-emoji \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node /data
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY assets assets
COPY drizzle drizzle
# The token that `setup` saves, and a DATA_DIR of ./data, must outlive the container too.
RUN ln -s /data data && ln -s /data/.env .env
# This is the default DATA_DIR. Under that name, an empty line in an env file would unset it.
ENV NODE_ENV=production CARDTABLE_VOLUME=/data
USER node
VOLUME /data
ENTRYPOINT ["node", "/app/dist/main.js"]
CMD ["gateway"]
