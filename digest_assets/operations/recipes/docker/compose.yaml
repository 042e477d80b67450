# Written by `digest deploy docker`. From the home: docker compose -f deploy/compose.yaml up --build --detach
name: digest
services:
  digest:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 45s
    # The owner of the home, which the container writes to.
    user: "@OWNER@"
    volumes:
      - ..:/home/digest # a local model is kept here too, in .cache/
    ports:
      - "127.0.0.1:3000:3000" # the Dagster UI has no login
      - "127.0.0.1:8000:8000" # the site
      - "127.0.0.1:8100:8100" # the editor's desk, whose link is in the log
    env_file:
      # DIGEST_SMTP_PASSWORD, DIGEST_MAIL_API_KEY, DIGEST_MODEL_API_KEY, DIGEST_WEBHOOK_URL, DIGEST_HEARTBEAT_URL
      - path: secrets.env
        required: false
