"""Where an audit runs and writes, and when."""

from zoneinfo import available_timezones

from pydantic import Field, field_validator

from voxparity.study.base import Settings


class OperationSettings(Settings):
    """None of these changes a result."""

    output: str = Field("voxparity-results", description="The output folder.")
    work: str | None = Field(None, description="Folder for cached work; by default inside the output folder.")
    scheduler: str | None = Field(None, description="Address of a Dask scheduler that reads and scores.")
    memory_gb: float = Field(
        2, ge=0.25, description="Memory for the database, which spills to disk beyond it."
    )
    schedule: str | None = Field(
        None, description="A cron expression on which `voxparity ui` runs the audit."
    )
    timezone: str = Field("UTC", description="The schedule's time zone, such as Europe/Paris.")
    watch: bool = Field(False, description="Start the sensor that audits new and changed files.")
    settle_seconds: float = Field(
        30, ge=1, description="How long files must stay unchanged before the sensor starts a run."
    )
    webhook: str | None = Field(
        None, pattern="^https?://", description="Receives a JSON POST when a run fails or trips its gate."
    )

    @field_validator("schedule")
    @classmethod
    def _check_schedule(cls, schedule: str) -> str:
        if len(schedule.split()) != 5 and schedule not in ("@hourly", "@daily", "@weekly", "@monthly"):
            raise ValueError("Give a cron expression of five fields, such as '0 2 * * *' for 2 a.m. daily")
        return schedule

    @field_validator("timezone")
    @classmethod
    def _check_timezone(cls, timezone: str) -> str:
        if timezone not in available_timezones():
            raise ValueError("Give a name from the IANA database, such as Europe/Paris")
        return timezone
