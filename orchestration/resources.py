"""The resource through which assets reach the run."""

from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg
from voxparity.orchestration.deployment import Deployment
from voxparity.orchestration.run import Run, open_run

from voxparity.study.model import Study

# The UI has no login, so the Launchpad cannot name files or commands.
LAUNCHPAD_SETTINGS = {
    **dict.fromkeys(("title", "normalize", "alignment", "unit", "role_scope"), str),
    **dict.fromkeys(("role_threshold", "alpha", "margin", "fail_above", "detect_gap"), float),
    **dict.fromkeys(("by", "strata", "not_people", "local_speakers"), dg.Array(str)),
}


def audit_resource(deployment: Deployment) -> dg.ResourceDefinition:
    schema = {
        name: dg.Field(kind, is_required=False, description=Study.model_fields[name].description)
        for name, kind in LAUNCHPAD_SETTINGS.items()
    }

    @dg.resource(config_schema=schema, description="The study, with any settings given here over its own.")
    @contextmanager
    def audit(context: dg.InitResourceContext) -> Iterator[Run]:
        with open_run(deployment.load(**context.resource_config), deployment.allow_commands) as run:
            yield run

    return audit
