import re
from pathlib import Path

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

RULES = Path(__file__).parents[2] / "docs" / "alerts.yml"


@pytest.mark.once
def test_the_manuals_rules_use_metrics_and_labels_that_the_site_gives(db, client, settings):
    settings.METRICS_TOKEN = "sixteen-characters"
    client.get("/healthz")
    page = client.get("/metrics", headers={"Authorization": "Bearer sixteen-characters"})
    families = text_string_to_metric_families(page.text)
    labels = {sample.name: {*sample.labels} for family in families for sample in family.samples}
    (group,) = yaml.safe_load(RULES.read_text())["groups"]
    expressions = [rule["expr"] for rule in group["rules"] if "fairwheel_" in rule["expr"]]

    assert expressions
    for expression in expressions:
        used = {*re.findall(r"(?:by \(|\{)(\w+)", expression)}
        for metric in re.findall(r"fairwheel_\w+", expression):
            assert used <= labels[metric], expression
