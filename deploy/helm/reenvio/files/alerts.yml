# Prometheus alert rules. docs/monitoring.md says what to do about each.
groups:
  - name: reenvio
    rules:
      - alert: ReenvioRoleStopped
        expr: max by (role) (reenvio_group_members) == 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "No {{ $labels.role }} is running."

      # Lag is normal in a delay topic, so this alert uses how overdue the oldest record is.
      - alert: ReenvioWorkOverdue
        expr: max by (role) (reenvio_overdue_seconds) > max by (role) (reenvio_overdue_tolerated_seconds)
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "The {{ $labels.role }}'s oldest work is {{ $value | humanizeDuration }} overdue."

      - alert: ReenvioRoleHalted
        expr: max by (role) (reenvio_role_halted) == 1
        labels: {severity: page}
        annotations:
          summary: "A {{ $labels.role }} has halted rather than skip or repeat work. Its /readyz says why."

      - alert: ReenvioNotMeasured
        expr: absent(reenvio_overdue_seconds)
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "Kafka is not answering, or no api or scheduler is being scraped."

      - alert: ReenvioOutage
        expr: sum by (step) (rate(reenvio_outage_retries_total[2m])) > 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "Reenvio keeps failing to {{ $labels.step }}."

      - alert: ReenvioJobFailing
        expr: sum by (name) (increase(reenvio_job_failures_total[5m])) > 0
        for: 10m
        labels: {severity: page}
        annotations:
          summary: "The background job {{ $labels.name }} keeps failing. Its log names the cause."

      # A step may also hang, or be postponed for as long as a backup lasts.
      - alert: ReenvioJobStalled
        expr: time() - min by (name) (reenvio_job_last_success_seconds) > 3 * 3600
        labels: {severity: ticket}
        annotations:
          summary: "The background job {{ $labels.name }} has not succeeded for {{ $value | humanizeDuration }}."

      - alert: ReenvioApiFailing
        expr: |
          sum(rate(reenvio_http_requests_total{status=~"5.."}[5m])) / sum(rate(reenvio_http_requests_total[5m])) > 0.05
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "{{ $value | humanizePercentage }} of API requests get a 5xx."

      # One seller's broken server is normal. If nearly all attempts fail, our own network is the likely cause.
      - alert: ReenvioAttemptsFailing
        expr: |
          sum(rate(reenvio_attempts_total{error=~"timeout|dns_error|connection_failed|tls_error"}[10m]))
            / (sum(rate(reenvio_attempts_total[10m])) > 1) > 0.9
        for: 10m
        labels: {severity: page}
        annotations:
          summary: "{{ $value | humanizePercentage }} of attempts reach no receiver."

      - alert: ReenvioFirstAttemptsSlow
        expr: histogram_quantile(0.5, sum by (le) (rate(reenvio_first_attempt_delay_seconds_bucket[5m]))) > 5
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "Half of first attempts start over {{ $value | humanizeDuration }} after their event."

      # Held work waits for a seller, so it is never overdue. It takes disk, and in the end it expires unsent.
      - alert: ReenvioBacklogLarge
        expr: sum(reenvio_backlog_deliveries) > 1e6
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $value | humanize }} deliveries are held. `reenvio status` says whose."

      - alert: ReenvioBacklogOld
        expr: max(reenvio_backlog_age_seconds) > 24 * 3600
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "A delivery has been held for {{ $value | humanizeDuration }}. `reenvio status` says whose."

      - alert: ReenvioBacklogOverBudget
        expr: sum by (account) (reenvio_backlog_over_budget_bytes) > 0
        labels: {severity: ticket}
        annotations:
          summary: "The held work of {{ $labels.account }}, {{ $value | humanize }}B, has outgrown a dispatcher's disk."

      - alert: ReenvioEverybodyPaused
        expr: max(reenvio_pause_age_seconds{of="everybody"}) > 30 * 60
        labels: {severity: page}
        annotations:
          summary: "No seller has had a webhook for {{ $value | humanizeDuration }}. `reenvio status` shows the pause."

      - alert: ReenvioAccountPaused
        expr: max(reenvio_pause_age_seconds{of="account"}) > 4 * 3600
        labels: {severity: ticket}
        annotations:
          summary: "A seller has been paused for {{ $value | humanizeDuration }}. `reenvio status` says who and why."

      - alert: ReenvioMailServerDown
        expr: max(reenvio_mail_server_down_seconds) > 10 * 60
        labels: {severity: ticket}
        annotations:
          summary: "The mail server has taken no mail for {{ $value | humanizeDuration }}. The mailer's log says why."

      # One seller's wrong address is normal. If no mail gets through, the server's rules are the likely cause.
      - alert: ReenvioMailRefused
        expr: |
          sum(increase(reenvio_mails_total{result="refused"}[1h])) > 20
            unless sum(increase(reenvio_mails_total{result="sent"}[1h])) > 0
        labels: {severity: ticket}
        annotations:
          summary: "The mail server has refused every mail for an hour. The mailer's log has its answers."

      - alert: ReenvioConflictingRepeats
        expr: sum(increase(reenvio_conflicting_repeats_total[1h])) > 0
        labels: {severity: ticket}
        annotations:
          summary: "A producer used an event id again, for another event or with other data. The console lists the latest."

      - alert: ReenvioChargesSplit
        expr: sum by (topic) (increase(reenvio_split_charges_total[1h])) > 0
        labels: {severity: ticket}
        annotations:
          summary: >-
            A charge's events are in several partitions of {{ $labels.topic }}, and may be sent out of order. The record
            key must be the charge's code. The projector's log names the charge and the key that it had.

      # A producer may make its topic only at its first record, but the name may also be misspelled.
      - alert: ReenvioInputMissing
        expr: max by (topic) (reenvio_input_missing) == 1
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "The input topic {{ $labels.topic }} does not exist, or an ACL hides it."

      - alert: ReenvioRecordsRejected
        expr: max(reenvio_lag_records{topic=~".+[.]rejected"}) > 0
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $value }} rejected record(s) await `reenvio redrive`."
