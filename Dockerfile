FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/tokenflip \
    && /opt/tokenflip/bin/pip install --no-cache-dir -c constraints.txt '.[sentry]'

FROM python:3.11-slim
RUN useradd --system --uid 10001 tokenflip && install -d -o tokenflip -m 700 /data
COPY --from=build /opt/tokenflip /opt/tokenflip
ENV PATH=/opt/tokenflip/bin:$PATH TOKENFLIP_DATA_DIR=/data
USER tokenflip
# So that a relative path, as in `backup site.backup`, is writable and outlives the container.
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["tokenflip"]
CMD ["serve", "--host", "0.0.0.0"]
