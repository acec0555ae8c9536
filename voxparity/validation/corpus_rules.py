"""Rules for `segments`. What would make a result wrong blocks; what only limits one is a finding."""

from voxparity.database import identifier
from voxparity.records import GENDERS
from voxparity.validation.rule import Rule

SPEECH = "(select * from segments where kind = 'speech')"
LONGEST_TURN_SECONDS = 3600


def _values(expression: str, where: str = "true") -> str:
    return f"""select {expression} as value, count(*) as count, min(segment) as segment
        from {SPEECH} where {where} group by 1"""


def _repeats(key: str, where: str, times: str = "count(*)", example: str = "null") -> str:
    """How often each key occurs, located at its last row. Hashes first narrow down the rows to compare."""
    return f"""select value, count(*) as count, min(segment) as segment, arg_min(example, segment) as example
    from (
        select {times} as value, max(segment) as segment,
            concat_ws(' ', min({example}), 'first at', arg_min(file || ', line ' || line, segment)) as example
        from {SPEECH} where {where} and hash({key}) in (
            select hash({key}) from {SPEECH} where {where} group by 1 having count(*) > 1
        )
        group by {key}
    ) group by value"""


def share_known(known: str, within: str = SPEECH, having: str = "true") -> str:
    """For each split, the share of turns for which `known` holds."""
    return f"""select split, count_if({known}) / count(*) as value, count_if(not ({known})) as count,
        min(segment) filter (not ({known})) as segment from {within} group by split having {having}"""


def _complete(name: str, known: str, cause: str, remedy: str, having: str = "true") -> Rule:
    cause = f"turns with no {cause}"
    query = share_known(known, having=having)
    return Rule(f"{name}_complete", f"Every turn has its {name}.", query, cause, remedy, False, minimum=1)


def _complete_if_given(column: str, consequence: str) -> Rule:
    name = identifier(column)
    cause = f"`{column}` are {consequence}"
    return _complete(
        column, f"{name} is not null", cause, f"Supply `{column}` with `--meta`", f"count({name}) > 0"
    )


TURN = 'episode, channel, speaker, start, "end"'
HAS_SEVERAL_FILES = "(select count(*) > 1 from corpus_files)"
IS_TIMED_TURN = "episode is not null and speaker is not null and start is not null"

BLOCKING_RULES = (
    Rule(
        "has_rows",
        "Each file or folder that is given holds at least one row.",
        """select source as file, count(position) as value, 1 as count
        from corpus_files left join records using (part) group by source""",
        "there are no rows",
        "Check that it is the right file and that it has rows below its header",
        minimum=1,
    ),
    Rule(
        "has_speech",
        "At least one row is somebody's speech.",
        f"select count(*) as value, 1 as count, (select min(source) from corpus_files) as file from {SPEECH}",
        "no row is somebody's speech",
        "Give a corpus with turns, and check `not_people` and any UEM",
        minimum=1,
    ),
    Rule(
        "gender_values",
        f"Gender is one of {', '.join(GENDERS)}.",
        _values("gender"),
        "{value!r} is not a gender",
        "Say what it means under `values` in a study file",
        allowed=GENDERS,
    ),
    Rule(
        "ends_after_start",
        "No turn ends before it starts.",
        _values("sign(least(duration, stated_duration))", "duration is not null"),
        "the turn ends before it starts",
        "Correct its times, and check that the start and end columns are not swapped",
        example="""concat_ws(', ', 'start ' || start, 'end ' || "end", 'duration ' || stated_duration)""",
        minimum=0,
    ),
    Rule(
        "starts_in_recording",
        "No turn starts before its recording.",
        _values("sign(start)", "start is not null"),
        "the start time is negative",
        "Give seconds from the beginning of the recording",
        minimum=0,
    ),
    Rule(
        "times_in_range",
        "No time is beyond 10^10 seconds.",
        _values('(greatest("end", start, duration) > 1e10)::int', "coalesce(start, duration) is not null"),
        "the time is too large to be in seconds",
        "Give seconds from the beginning of the recording",
        maximum=0,
    ),
    Rule(
        "unique_ids",
        "No id is repeated within a split and corpus.",
        _repeats("split, corpus, id", "id is not null", example="'id ' || id || ','"),
        "the id is repeated",
        "Remove the repeated row or make the ids unique; if these are different corpora, give each its `corpus`",
        maximum=1,
    ),
    Rule(
        "turns_in_one_file",
        "No turn is given by two files.",
        _repeats(
            f'split, "show", {TURN}', f"{HAS_SEVERAL_FILES} and {IS_TIMED_TURN}", "count(distinct file)"
        ),
        "another file gives the same turn",
        "Leave out the copy; if these are different recordings, give each its own `episode` or `show`",
        maximum=1,
    ),
    Rule(
        "episodes_in_one_file",
        "No two files give their name to one episode.",
        """select count(distinct file) as value, 1 as count, max(segment) as segment, min(file) as example
        from segments join corpus_files using (file)
        where episode = stem and stem in (select stem from corpus_files group by stem having count(*) > 1)
        group by split, corpus, "show", episode having value > 1""",
        "another file has the same name, so the two would be one episode",
        "Rename one, or give each folder as a source of its own",
        maximum=1,
    ),
    Rule(
        "counts_valid",
        "Given `words` and `errors` come together and are not negative.",
        _values("if(words is null or errors is null, -1, sign(least(words, errors)))", "errors is not null"),
        "`words` or `errors` is negative, or `words` is missing",
        "Give both as counts",
        minimum=0,
    ),
)

LIMITING_RULES = (
    _complete(
        "gender",
        "gender <> 'unknown'",
        "known gender count in shares and overall WER, and are never compared",
        "Supply gender with `--meta`",
    ),
    _complete(
        "speaker",
        "speaker is not null",
        "speaker id are left out of roles, intervals and verdicts",
        "Supply a `speaker` column, or derive it with `patterns`",
    ),
    _complete(
        "show",
        '"show" is not null or role is not null',
        "show have no role",
        "Supply shows with `--meta` or `patterns`",
        'count(episode) > 0 or count("show") > 0',
    ),
    _complete_if_given("duration", "left out of speaking time"),
    _complete_if_given("speech_type", "compared as a type of their own"),
    _complete_if_given("medium", "left out of the figures by medium"),
    Rule(
        "one_gender_per_id",
        "No speaker id has two genders.",
        """select count(distinct gender) as value, 1 as count, min(segment) as segment, speaker as example
        from segments where has_two_genders and gender <> 'unknown' group by split, speaker""",
        "an id with two genders counts as two speakers",
        "Correct the labels with `--meta`, or list placeholders under `local_speakers`",
        False,
        maximum=1,
    ),
    Rule(
        "one_spelling_per_speaker",
        "No two speaker ids differ only in case, accents or separators.",
        r"""select count(distinct speaker) as value, 1 as count, min(speaker) || ' and ' || max(speaker) as example
        from speakers where not is_placeholder
        group by split, regexp_replace(lower(strip_accents(speaker)), '[\s_-]+', ' ', 'g') having value > 1""",
        "ids that differ only in case, accents or separators count as different speakers",
        "Merge them under `values` if they are one person",
        False,
        maximum=1,
    ),
    Rule(
        "turns_not_repeated",
        "No speaker has two turns with the same times.",
        _repeats(f'split, "show", {TURN}', IS_TIMED_TURN),
        "turns with the speaker and times of another are both counted",
        "Remove any that are copies",
        False,
        maximum=1,
    ),
    Rule(
        "plausible_durations",
        "No turn lasts over an hour.",
        _values(f"(duration > {LONGEST_TURN_SECONDS})::int", "duration is not null"),
        "some turns last over an hour",
        "Check that times are in seconds",
        False,
        maximum=0,
    ),
    Rule(
        "durations_match_times",
        "A stated duration is the end less the start, to within a second.",
        _values('(abs("end" - start - stated_duration) > 1)::int', "start + stated_duration is not null"),
        "some turns state a duration that is not their end less their start, which is used",
        "Check the units",
        False,
        maximum=0,
    ),
)


def corpus_rules(completeness: dict[str, float]) -> list[Rule]:
    thresholds = [_threshold(*entry) for entry in completeness.items() if entry[0] != "hypothesis"]
    return [*BLOCKING_RULES, *thresholds, *LIMITING_RULES]


def _threshold(column: str, share: float) -> Rule:
    known = {"gender": "gender <> 'unknown'", "reference": "has_reference"}
    shown = column.replace("{", "{{").replace("}", "}}")
    return Rule(
        f"{column}_meets_threshold",
        f"At least {share:.1%} of each split's turns have `{column}`.",
        share_known(known.get(column, f"{identifier(column)} is not null")),
        f"{{count:,}} turns lack `{shown}`, which leaves split {{split}} at {{value:.2%}}, under {share:.2%}",
        "Supply it with `--meta`, or lower `completeness`",
        minimum=share,
    )
