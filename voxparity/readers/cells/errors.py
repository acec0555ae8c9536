"""The error for one bad value, which the conversion locates."""


class CellError(Exception):
    def __init__(self, value: str | float, problem: str, remedy: str) -> None:
        super().__init__(value, problem, remedy)
        self.value = value
        self.problem = problem
        self.remedy = remedy
