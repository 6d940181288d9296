FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/fairwheel \
    && /opt/fairwheel/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/fairwheel /opt/fairwheel
RUN useradd --system --uid 10001 fairwheel && install -d -o fairwheel -m 700 /data
USER fairwheel
ENV PATH=/opt/fairwheel/bin:$PATH FAIRWHEEL_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
WORKDIR /data
EXPOSE 8000
ENTRYPOINT ["fairwheel"]
CMD ["serve", "--host", "0.0.0.0"]
