# lama-scorer behind Caddy, which gets and renews the certificate. See docs/hosting.md.
name: lama-scorer

services:
  app:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      LAMA_PUBLIC_URL: https://${LAMA_DOMAIN:?write LAMA_DOMAIN=your.domain into deploy/.env}
      LAMA_TRUSTED_PROXIES: "1"
      LAMA_OPEN_SIGNUP: ${LAMA_OPEN_SIGNUP:-0}
    volumes:
      - data:/data
    restart: unless-stopped
    # The app makes a last backup when it is stopped.
    stop_grace_period: 1m

  caddy:
    image: caddy:2
    environment:
      LAMA_DOMAIN: ${LAMA_DOMAIN}
      LAMA_APP: app:8040
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - app
    restart: unless-stopped

volumes:
  data:
  certificates:
