# Build it from the root of a clone: docker build --file deploy/Dockerfile .
FROM python:3.13-slim AS build
WORKDIR /src
COPY pyproject.toml README.md ./
COPY shared shared
COPY server server
COPY client client
RUN python -m venv /opt/mazerace && /opt/mazerace/bin/pip install --no-cache-dir '.[postgres]'

FROM python:3.13-slim
RUN useradd --uid 10001 --home-dir /var/lib/mazerace --create-home mazerace
COPY --from=build /opt/mazerace /opt/mazerace
ENV PATH=/opt/mazerace/bin:$PATH
ENV MAZERACE_HOME=/var/lib/mazerace
ENV MAZERACE_HOST=0.0.0.0
ENV MAZERACE_PORT=8765
USER 10001
VOLUME /var/lib/mazerace
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; server = http.client.HTTPConnection('127.0.0.1', int(os.environ['MAZERACE_PORT'])); server.request('GET', '/healthz'); raise SystemExit(server.getresponse().status != 200)"]
# No shell comes between, so the server gets SIGTERM itself, and lets its races end.
ENTRYPOINT ["mazerace"]
CMD ["serve"]
