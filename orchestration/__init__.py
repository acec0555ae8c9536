"""Runs an audit: its steps, work folder, Dagster definitions and services."""
