"""From the study's files to validated segments."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import dagster as dg
from voxparity.assets.metadata import check_results, check_specs, documented, table_metadata
from voxparity.assets.partitions import PARTITIONS, chosen_partitions, mark_materialised, register_partitions
from voxparity.orchestration.run import Run
from voxparity.orchestration.steps.corpus import expectation_names, ingest_corpus

from voxparity.study.model import Study
from voxparity.validation.corpus_rules import corpus_rules
from voxparity.validation.rule import enforce


@dg.asset(group_name="ingestion", kinds={"file"})
def study_files(context: dg.AssetExecutionContext, audit: dg.ResourceParam[Run]) -> dg.MaterializeResult[Any]:
    """The study's settings and the files that it names, identified by their content."""
    register_partitions(context.instance, audit.plan.partitions())
    formats = Counter(f"{file.purpose} files ({file.format})" for file in audit.plan.inputs.files())
    return dg.MaterializeResult(metadata=dict(formats), data_version=dg.DataVersion(audit.plan.key))


@dg.asset(
    group_name="ingestion",
    kinds={"python", "parquet"},
    deps=[study_files],
    partitions_def=PARTITIONS,
    backfill_policy=dg.BackfillPolicy.single_run(),
)
def parsed_files(
    context: dg.AssetExecutionContext, audit: dg.ResourceParam[Run]
) -> dg.MaterializeResult[Any]:
    """The records of each corpus and of each system's output. Only new and changed files are read."""
    partitions = audit.plan.partitions()
    chosen = chosen_partitions(context, partitions)
    audit.parse([file for key in chosen for file in partitions[key]])
    mark_materialised(context, {key: {"files": len(partitions[key])} for key in chosen})
    return dg.MaterializeResult(metadata={"files read": len(audit.files_read)})


def segments_asset(study: Study) -> dg.AssetsDefinition:
    own_checks = [
        dg.AssetCheckSpec(
            name, asset="segments", description=f"On `{wanted.column}`.", blocking=wanted.severity == "error"
        )
        for name, wanted in zip(expectation_names(study), study.expectations, strict=True)
    ]

    @dg.multi_asset(
        specs=[
            dg.AssetSpec(
                "segments",
                deps=[parsed_files],
                description=documented("segments")["description"],
                group_name="ingestion",
                kinds={"duckdb", "greatexpectations"},
                skippable=True,
            )
        ],
        check_specs=check_specs("segments", corpus_rules(study.completeness)) + own_checks,
        can_subset=True,
    )
    def segments(context: dg.AssetExecutionContext, audit: dg.ResourceParam[Run]) -> Iterator[Any]:
        outcome = audit.attempt(ingest_corpus)
        if context.selected_asset_keys:
            normalization = {"normalization": outcome.facts["scoring"]["normalize"]}
            yield dg.MaterializeResult(metadata=table_metadata(audit.db, "segments") | normalization)
        yield from check_results(context, outcome.checks)
        enforce(outcome.checks)

    return segments
