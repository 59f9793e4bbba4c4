"""A report as text."""

from .report import Report


def printed(report: Report) -> str:
    return report.title
