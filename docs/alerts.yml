# Prometheus rules for what e-mail cannot report. They expect a scrape job named "fairwheel".
groups:
  - name: fairwheel
    rules:
      - alert: FairwheelDown
        expr: up{job="fairwheel"} == 0 or absent(up{job="fairwheel"})
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "A server does not answer, or none is scraped."}
      - alert: FairwheelDatabaseDown
        expr: fairwheel_database_up == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "The database does not answer."}
      - alert: FairwheelSweepOverdue
        expr: max by (sweep) (fairwheel_sweep_overdue) == 1
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "The sweep {{ $labels.sweep }} has stopped. Are the jobs running?"}
      - alert: FairwheelSweepFailing
        expr: max by (sweep) (increase(fairwheel_sweep_failures_total[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: "The sweep {{ $labels.sweep }} failed. The log names the row."}
      - alert: FairwheelMailStuck
        expr: max(fairwheel_oldest_waiting_mail_age_seconds) > 300
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "E-mail is not going out, and so neither are staff's alerts."}
      - alert: FairwheelErrors
        expr: sum(rate(fairwheel_responses_total{status=~"5.."}[5m])) / sum(rate(fairwheel_responses_total[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "Over 1% of requests fail. A read-only database or a full disk shows here."}
      - alert: FairwheelSlow
        expr: histogram_quantile(0.95, sum by (le) (rate(fairwheel_request_seconds_bucket[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "One request in twenty takes over a second."}
