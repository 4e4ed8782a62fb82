# From the project's root: docker build -f deploy/Dockerfile -t mlviz .
FROM python:3.11-slim
RUN apt-get update && apt-get install -y --no-install-recommends nginx && rm -rf /var/lib/apt/lists/*
WORKDIR /opt/mlviz
COPY . .
RUN pip install --no-cache-dir . && useradd --create-home mlviz
USER mlviz
EXPOSE 8080
ENTRYPOINT ["python", "deploy/start.py", "--host", "0.0.0.0"]
