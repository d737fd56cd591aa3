# Build from the project's root: docker build -f deploy/Dockerfile -t nimmt .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/nimmt \
    && /opt/nimmt/bin/pip install --no-cache-dir -c /source/constraints.txt "/source[cluster]"

FROM python:3.11-slim
RUN useradd --system nimmt && install -d -o nimmt -m 700 /data
COPY --from=build /opt/nimmt /opt/nimmt
ENV PATH=/opt/nimmt/bin:$PATH NIMMT_DATA=/data
USER nimmt
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["nimmt", "serve", "--host", "0.0.0.0"]
