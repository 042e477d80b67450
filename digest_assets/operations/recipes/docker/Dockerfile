# Written by `digest deploy docker`. The image holds Digest alone; the home is mounted at /home/digest.
FROM python:@PYTHON@-slim
COPY *.whl requirements.txt constraints.txt /opt/digest/
WORKDIR /opt/digest
RUN python -m pip install --no-cache-dir --requirement requirements.txt
ENV DIGEST_HOME=/home/digest HOME=/home/digest
WORKDIR /home/digest
USER 1000:1000
EXPOSE 3000 8000 8100
ENTRYPOINT ["digest"]
CMD ["up", "--host", "0.0.0.0", "--desk-host", "0.0.0.0"]
