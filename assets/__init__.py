"""Dagster assets: thin wrappers over the steps of an audit."""
