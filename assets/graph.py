"""Every asset of an audit."""

import dagster as dg
from voxparity.assets.dbt_models import dbt_models_asset
from voxparity.assets.ingestion import parsed_files, segments_asset, study_files
from voxparity.assets.report import report_asset
from voxparity.assets.scoring import counts_asset, system_counts, transcripts
from voxparity.assets.statistics import statistics_assets

from voxparity.study.model import Study


def build_assets(study: Study) -> list[dg.AssetsDefinition]:
    """The study decides only which checks there are."""
    return [
        study_files,
        parsed_files,
        segments_asset(study),
        transcripts,
        system_counts,
        counts_asset(study),
        dbt_models_asset(),
        *statistics_assets(),
        report_asset(),
    ]
