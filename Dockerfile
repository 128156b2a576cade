# Any image with glibc (not Alpine), Python 3.11 to 3.14 and its venv module will do.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
WORKDIR /src
COPY requirements/runtime.txt .
RUN python3 -m venv /opt/doudizhu \
    && /opt/doudizhu/bin/pip install --no-cache-dir --requirement runtime.txt
COPY pyproject.toml README.md LICENSE ./
COPY engine engine
COPY service service
RUN /opt/doudizhu/bin/pip install --no-cache-dir --no-deps .

FROM ${BASE}
COPY --from=build /opt/doudizhu /opt/doudizhu
ENV PATH=/opt/doudizhu/bin:$PATH \
    DOUDIZHU_HOST=0.0.0.0 \
    DOUDIZHU_CACHE_DIR=/var/cache/doudizhu
RUN install -d -o 10001 -g 10001 /var/cache/doudizhu
USER 10001:10001
# The kernels are compiled for the builder's CPU. On another model, a container compiles at start.
RUN python -c "from doudizhu_engine import advice; advice.warm_up(print)"
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=120s \
    CMD ["python", "-c", "import os, http.client as h; c = h.HTTPConnection('127.0.0.1', int(os.getenv('DOUDIZHU_PORT') or 8000), timeout=4); c.request('GET', '/readyz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["doudizhu"]
CMD ["serve"]
