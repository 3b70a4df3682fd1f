FROM node:24-bookworm AS build
WORKDIR /source
COPY . .
RUN npm ci && npm pack --pack-destination /tmp
RUN npm install --global --prefix /opt/heddle /tmp/heddle-*.tgz

FROM node:24-bookworm-slim
# Temporal's native client reads the system's certificates.
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates \
  && rm -rf /var/lib/apt/lists/* && install --directory --owner node /data
COPY --from=build /opt/heddle /opt/heddle
ENV PATH=/opt/heddle/bin:$PATH HEDDLE_DATA=/data HEDDLE_HOST=0.0.0.0
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=10s --start-period=30s \
  CMD ["node", "--eval", "fetch('http://127.0.0.1:3000/healthz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["heddle"]
CMD ["start"]
