"""The catalogue of metrics. Their number does not grow with the business: one label names sellers, and only a few."""

from prometheus_client import Counter, Gauge

from reenvio.runtime.histogram import Histogram

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)

EVENTS = Counter("reenvio_events_total", "Input records, by what became of them.", ["result"])
DEFERRED = Counter("reenvio_deferred_records_total", "Input records that were left for later, as part of a burst.")
CONFLICTING_REPEATS = Counter(
    "reenvio_conflicting_repeats_total", "Events that were dropped as repeats, although their data differed."
)
SPLIT_CHARGES = Counter(
    "reenvio_split_charges_total", "Sampled events whose charge is also in another partition of the topic.", ["topic"]
)
REJECTED = Counter("reenvio_rejected_total", "Records set aside in the rejected topic.", ["role"])
ATTEMPTS = Counter("reenvio_attempts_total", "Finished attempts.", ["status", "error"])
RESPONSE_TIME = Histogram("reenvio_response_seconds", "How long receivers took.", _SECONDS)
FIRST_ATTEMPT_DELAY = Histogram(
    "reenvio_first_attempt_delay_seconds", "From an event's record to its first POST.", _SECONDS
)
HELD = Counter("reenvio_parked_total", "Attempts written to the backlog because they could not start soon.")
BACKLOG = Gauge("reenvio_backlog_deliveries", "Deliveries that are held in this dispatcher's partitions.")
BACKLOG_AGE = Gauge("reenvio_backlog_age_seconds", "Since the oldest of those deliveries was accepted.")
BACKLOG_DISK = Gauge("reenvio_backlog_disk_bytes", "What this dispatcher's copy of the backlog takes in TMPDIR.")
OVER_BUDGET = Gauge(
    "reenvio_backlog_over_budget_bytes", "Held by the ten largest accounts whose work has outgrown that.", ["account"]
)
RESTORING = Gauge("reenvio_backlog_restoring", "Partitions whose backlog this dispatcher is still reading.")
UNDER_WAY = Gauge("reenvio_posts_under_way", "POSTs that have not ended.")
QUEUED = Gauge("reenvio_posts_queued", "POSTs waiting in a dispatcher's memory.")
PROJECTED = Counter("reenvio_projected_facts_total", "Facts written to Postgres.")
PURGED = Counter("reenvio_purged_rows_total", "Rows deleted by retention.", ["table"])
MAILS = Counter("reenvio_mails_total", "Mails sent, recipients refused and failed connections.", ["result"])
MAIL_WAITING = Gauge("reenvio_mail_waiting_accounts", "Accounts whose mail is due, or is being sent.")
MAIL_SERVER_DOWN = Gauge("reenvio_mail_server_down_seconds", "For how long the mail server has taken no mail.")
REQUESTS = Counter("reenvio_http_requests_total", "API and dashboard requests.", ["status"])
OUTAGE_RETRIES = Counter("reenvio_outage_retries_total", "Steps tried again after our own outage.", ["step"])
JOB_FAILURES = Counter("reenvio_job_failures_total", "Steps of a background job that failed.", ["name"])
JOB_SUCCEEDED_AT = Gauge("reenvio_job_last_success_seconds", "When a background job last ended a step.", ["name"])
HALTED = Gauge("reenvio_role_halted", "1 if the role has stopped rather than skip or repeat work.", ["role"])
MISSING_INPUTS = Gauge("reenvio_input_missing", "1 while this input topic does not exist.", ["topic"])

# For the whole installation, measured by `reenvio.kafka.lag`. Several processes report each, so take the `max`.
MEMBERS = Gauge("reenvio_group_members", "Processes in the role's consumer group.", ["role"])
LAG = Gauge("reenvio_lag_records", "Records that the topic's group has not committed.", ["topic"])
OVERDUE = Gauge("reenvio_overdue_seconds", "How long the role's oldest unfinished record has been due.", ["role"])
TOLERATED = Gauge("reenvio_overdue_tolerated_seconds", "How overdue a healthy role's work can be.", ["role"])

# For the whole installation too, from the `controls` topic. `of` is `account` or `everybody`.
PAUSES = Gauge("reenvio_pauses", "The operator's pauses that are in force.", ["of"])
PAUSE_AGE = Gauge("reenvio_pause_age_seconds", "Since the oldest of those pauses began.", ["of"])
