extends:
  - recommended-strict
telemetry: off
rules:
  # /oauth/authorize answers only with a redirect.
  operation-2xx-response: off
