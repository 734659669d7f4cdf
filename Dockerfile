# The course server and its workers, for compose.yaml. The sandbox's image is another one, which
# a worker has the engine build on first use.
ARG BASE=python:3.13-slim-trixie
FROM $BASE

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt '/src[server]' \
    && rm -r /src \
    && useradd --create-home sokol \
    && install --directory --owner sokol --mode 700 /data

USER sokol
ENV SOKOL_DATA=/data
ENTRYPOINT ["sokol"]
