"""The analysis that a researcher would write: pandas, jiwer, roles and a rank test. It normalises nothing."""

import json
import sys

import jiwer
import pandas as pd
from scipy.stats import mannwhitneyu


def main(references: str, hypotheses: str | None = None) -> None:
    turns = pd.read_csv(references, keep_default_na=False)
    if hypotheses:
        turns = turns.merge(pd.read_csv(hypotheses, keep_default_na=False), on="id")
    scored = jiwer.process_words(turns["reference"].tolist(), turns["hypothesis"].tolist())
    turns["words"] = [len(words) for words in scored.references]
    turns["errors"] = [
        sum(
            max(chunk.ref_end_idx - chunk.ref_start_idx, chunk.hyp_end_idx - chunk.hyp_start_idx)
            for chunk in alignment
            if chunk.type != "equal"
        )
        for alignment in scored.alignments
    ]

    turns["seconds"] = turns["end"] - turns["start"]
    spoken = turns.groupby(["show", "speaker"]).agg(turns=("id", "size"), seconds=("seconds", "sum"))
    is_large = spoken / spoken.groupby("show").transform("sum") >= 0.01
    roles = is_large.sum(axis=1).map({0: "punctual", 1: "other", 2: "anchor"}).rename("role")

    keys = ["show", "episode", "speaker", "gender"]
    rates = turns.groupby(keys, as_index=False)[["words", "errors"]].sum().join(roles, on=["show", "speaker"])
    rates = rates[rates["words"] > 0].assign(wer=lambda rows: rows["errors"] / rows["words"])
    p_values = {
        str(name): mannwhitneyu(rows.wer[rows.gender == "female"], rows.wer[rows.gender == "male"]).pvalue
        for name, rows in [("all", rates), *rates.groupby("role")]
    }
    print(
        json.dumps({"words": int(turns["words"].sum()), "errors": int(turns["errors"].sum()), "p": p_values})
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
