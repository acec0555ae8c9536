"""From segments and hypotheses to validated counts."""

from collections.abc import Iterator
from typing import Any

import dagster as dg
from voxparity.assets.metadata import check_results, check_specs, documented, table_metadata
from voxparity.assets.partitions import PARTITIONS, chosen_partitions, mark_materialised
from voxparity.orchestration.run import Run
from voxparity.orchestration.steps.counts import all_systems, count_system, transcribe_audio, validate_counts

from voxparity.database import fetch_rows
from voxparity.study.model import Study
from voxparity.validation.coverage_rules import coverage_rules
from voxparity.validation.rule import enforce


@dg.asset(group_name="scoring", kinds={"python"}, deps=["segments"])
def transcripts(audit: dg.ResourceParam[Run]) -> dg.MaterializeResult[Any]:
    """The output of each system that the study runs on the audio. Decoded segments are never decoded again."""
    paths = audit.require(transcribe_audio).facts
    return dg.MaterializeResult(metadata={name: dg.MetadataValue.path(path) for name, path in paths.items()})


@dg.asset(
    group_name="scoring",
    kinds={"python", "parquet"},
    # It reaches `parsed_files` through `segments`: a direct edge would make every run name its partitions.
    deps=["segments", transcripts],
    partitions_def=PARTITIONS,
    backfill_policy=dg.BackfillPolicy.single_run(),
)
def system_counts(
    context: dg.AssetExecutionContext, audit: dg.ResourceParam[Run]
) -> dg.MaterializeResult[Any]:
    """Errors for each turn. A system's partition scores that system, and a corpus's partition all of them."""
    chosen = chosen_partitions(context, audit.plan.partitions())
    has_corpus = any(key.startswith("corpus/") for key in chosen)
    for name, files in all_systems(audit).items():
        if has_corpus or f"system/{name}" in chosen:
            count_system(audit, name, files)
    mark_materialised(context, {key: {} for key in chosen})
    return dg.MaterializeResult(metadata={"systems scored": dg.MetadataValue.json(audit.systems_scored)})


def counts_asset(study: Study) -> dg.AssetsDefinition:
    recount = dg.AssetCheckSpec(
        "jiwer_agrees", asset="counts", description="jiwer counts the same errors in a sample.", blocking=True
    )

    @dg.multi_asset(
        specs=[
            dg.AssetSpec(
                table,
                deps=[upstream],
                description=documented(table)["description"],
                group_name="scoring",
                kinds={"duckdb"},
                skippable=True,
            )
            for table, upstream in (("counts", "system_counts"), ("group_wer", "counts"))
        ],
        check_specs=[*check_specs("counts", coverage_rules(study.completeness)), recount],
        can_subset=True,
    )
    def counts(context: dg.AssetExecutionContext, audit: dg.ResourceParam[Run]) -> Iterator[Any]:
        outcome = audit.attempt(validate_counts)
        rates = fetch_rows(audit.db, "from group_wer where wer is not null")
        figures = {f"WER, {row['system']}, {row['split']}, {row['gender']}": row["wer"] for row in rates}
        for table, more in (("counts", {}), ("group_wer", figures)):
            if dg.AssetKey(table) in context.selected_asset_keys:
                yield dg.MaterializeResult(asset_key=table, metadata=table_metadata(audit.db, table) | more)
        yield from check_results(context, outcome.checks)
        enforce(outcome.checks)

    return counts
