"""Names the paths of the API that several files call."""

ACCOUNTS = "/v1/admin/accounts"
ATTEMPTS = "/v1/webhook-deliveries"
DELIVERIES = "/v1/webhook-events"
ENDPOINTS = "/v1/me/webhook-endpoints"
EVENTS = "/v1/events"
EXPORT = "/v1/exports/attempts.csv"

CANCELLATIONS = "/v1/admin/cancellations"
ERASURES = "/v1/admin/erasures"
PAUSES = "/v1/admin/pauses"
REPLAYS = "/v1/admin/replays"
