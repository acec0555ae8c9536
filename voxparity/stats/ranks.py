"""The paper's method: Mann-Whitney tests that take each speaker-episode as an independent observation."""

from collections import defaultdict

import numpy as np
import pyarrow as pa

from voxparity.database import Database
from voxparity.stats.arrays import Array, Columns, Groups, divide, group_by, repeat, select, stack, to_table
from voxparity.stats.cells import Labels
from voxparity.stats.contrasts import ALL, GENDER_PAIRINGS, SLICES, Pairing
from voxparity.stats.design import A, B

RANK_TESTS = pa.schema(
    dict.fromkeys(["system", "split", "factor", "dimension", "level", "group_a", "group_b"], pa.string())
    | dict.fromkeys(["n_a", "n_b"], pa.int64())
    | dict.fromkeys(["mean_a", "mean_b", "median_a", "median_b", "u", "p_value"], pa.float64())
    | {"excluded": pa.int64()}
)
ANCHOR_AND_PUNCTUAL = Pairing("role", "anchor", "punctual")

# SciPy's own rule for the exact test, and a bound on a cost that grows with the product of the sizes.
EXACT_SMALLER_SIZE = 8
EXACT_PAIRS = 10_000


def rank_tests(db: Database) -> pa.Table:
    """`excluded` counts the speaker-episodes that have no WER, having no reference words."""
    names = ("system", "split", "gender", *SLICES)
    table = db.sql(
        f"""select {", ".join(f'"{name}"::text' for name in names)}, coalesce(wer::double, 'nan')
        from speaker_episode_wer where speaker is not null"""
    ).to_arrow_table()
    rates = table.column(len(names)).to_numpy()
    order = np.argsort(rates)
    labels = {name: Labels.encode(table.column(n)).take(order) for n, name in enumerate(names)}
    questions = [(pairing, dimension) for pairing in GENDER_PAIRINGS for dimension in (ALL, *SLICES)]
    questions.insert(1, (ANCHOR_AND_PUNCTUAL, ALL))
    rows = stack([_test(labels, rates[order], *question) for question in questions])
    return to_table(rows, RANK_TESTS).sort_by([("system", "ascending"), ("split", "ascending")])


def _test(labels: dict[str, Labels], rates: Array, pairing: Pairing, dimension: str) -> Columns:
    """`rates` is in ascending order."""
    is_a, is_b = (labels[pairing.factor].equals(group) for group in (pairing.group_a, pairing.group_b))
    keys = ["system", "split"] if dimension == ALL else ["system", "split", dimension]
    used = np.flatnonzero((is_a | is_b) & is_a.any() & (dimension == ALL or labels[dimension].is_known()))
    tests = group_by(*(labels[key].codes[used] for key in keys))
    found = {key: labels[key].take(used).of(tests) for key in keys}
    rates, is_rated = rates[used], np.isfinite(rates[used])
    sides = Groups((2 * tests.index + is_b[used])[is_rated], 2 * tests.size)
    rates = rates[is_rated]

    sizes = np.bincount(sides.index, minlength=sides.size)
    rows = {
        "system": found["system"],
        "split": found["split"],
        "factor": repeat(pairing.factor, tests.size),
        "dimension": repeat(dimension, tests.size),
        "level": found.get(dimension, repeat(ALL, tests.size)),
        "group_a": repeat(pairing.group_a, tests.size),
        "group_b": repeat(pairing.group_b, tests.size),
        "excluded": tests.sum(~is_rated),
    }
    for name, values in {
        "n": sizes,
        "mean": divide(sides.sum(rates), sizes),
        "median": sides.median(rates),
    }.items():
        rows |= {f"{name}_a": values[A::2], f"{name}_b": values[B::2]}
    rows["u"], rows["p_value"] = _mann_whitney(sides, sizes, rates)
    return select(rows, (rows["n_a"] > 0) & (rows["n_b"] > 0))


def _mann_whitney(sides: Groups, sizes: Array, rates: Array) -> tuple[Array, Array]:
    """Tests of one shape go to SciPy together. Each has its own method: ties in one must not sway another."""
    from scipy.stats import mannwhitneyu

    samples = np.split(rates[np.argsort(sides.index, kind="stable")], np.cumsum(sizes))[:-1]
    batches = defaultdict(list)
    for test, (a, b) in enumerate(zip(samples[A::2], samples[B::2], strict=True)):
        if len(a) and len(b):
            batches[len(a), len(b), _method(a, b)].append(test)
    u, p_value = np.full((2, sides.size // 2), np.nan)
    for (*_, method), tests in batches.items():
        a, b = (np.array([samples[2 * test + side] for test in tests]) for side in (A, B))
        u[tests], p_value[tests] = mannwhitneyu(a, b, axis=1, method=method)
    return u, p_value


def _method(a: Array, b: Array) -> str:
    is_small = min(len(a), len(b)) <= EXACT_SMALLER_SIZE and len(a) * len(b) <= EXACT_PAIRS
    return "exact" if is_small and len({*a.tolist(), *b.tolist()}) == len(a) + len(b) else "asymptotic"
