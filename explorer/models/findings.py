"""What a report's numbers mean, in plain words."""

from collections.abc import Sequence

from .report import Finding, Layer


def findings_of(layers: Sequence[Layer], earlier: Sequence[Sequence[Layer]] = ()) -> list[Finding]:
    return []
