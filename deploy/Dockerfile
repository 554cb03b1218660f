# Build it from the root of a checkout: docker build --file deploy/Dockerfile .
FROM python:3.13-slim

WORKDIR /src
COPY pyproject.toml README.md LICENSE ./
COPY lama_scorer lama_scorer
COPY migrations migrations
RUN pip install --no-cache-dir .
RUN useradd --uid 10001 lama && install --directory --owner lama --mode 700 /data

USER 10001
WORKDIR /data
VOLUME /data
ENV LAMA_DATA_DIR=/data PYTHONUNBUFFERED=1
EXPOSE 8040
HEALTHCHECK --timeout=30s --start-period=60s CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8040/api/v1/health')"]
CMD ["lama-scorer", "serve"]
