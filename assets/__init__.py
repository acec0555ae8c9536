"""Dagster assets: thin wrappers over the steps of an audit."""

import warnings

from dagster import BetaWarning

# Backfill policies are in beta, which users of the command line need not hear about.
warnings.filterwarnings("ignore", category=BetaWarning)
