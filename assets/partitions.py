"""One partition for each corpus and each system.

They share a definition because a Dagster job cannot mix two, and a whole audit should be one run.
"""

from collections.abc import Iterable
from typing import Any

import dagster as dg

PARTITIONS = dg.DynamicPartitionsDefinition(name="corpus_or_system")


def chosen_partitions(context: dg.AssetExecutionContext, known: Iterable[str]) -> list[str]:
    """A run that names no partition covers them all."""
    is_partial = context.has_partition_key or context.has_partition_key_range
    return [key for key in known if not is_partial or key in context.partition_keys]


def register_partitions(instance: dg.DagsterInstance, keys: Iterable[str]) -> None:
    name, wanted = str(PARTITIONS.name), list(keys)
    for key in set(instance.get_dynamic_partitions(name)) - set(wanted):
        instance.delete_dynamic_partition(name, key)
    instance.add_dynamic_partitions(name, wanted)


def mark_materialised(context: dg.AssetExecutionContext, metadata: dict[str, dict[str, Any]]) -> None:
    """Dagster records partitions by itself only in a run that names them."""
    if not (context.has_partition_key or context.has_partition_key_range):
        for key, figures in metadata.items():
            context.log_event(dg.AssetMaterialization(context.asset_key, partition=key, metadata=figures))
