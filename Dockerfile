FROM python:3.12-slim

ENV NUMBA_CACHE_DIR=/home/forest/compiled XDG_DATA_HOME=/data XDG_CACHE_HOME=/data/cache
RUN useradd --create-home --uid 1000 forest && install -d -o forest /data

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt "psycopg[binary]"
COPY . .
RUN python -m compileall -q .

USER forest
RUN python -c "import labs.forest; labs.forest.warm_up()"

# Classes, and the two downloads.
VOLUME /data
ENV PORT=8501
EXPOSE 8501
HEALTHCHECK CMD python -c "import urllib.request as web; web.urlopen('http://127.0.0.1:$PORT/health')"
CMD ["sh", "-c", "exec python launcher.py --server.address=0.0.0.0 --server.port=$PORT --server.headless=true"]
