"""The tables of ISO/IEC 18004 that web/shell/share/qr.js needs, for error correction level L."""

from typing import Any

from segno import consts

MASKS = 8


def qr_tables() -> dict[str, Any]:
    blocks: Any = consts.ECC

    def version(number: int) -> dict[str, Any]:
        groups = blocks[number][consts.ERROR_LEVEL_L]
        return {
            "blocks": [group.num_data for group in groups for _ in range(group.num_blocks)],
            "checks": groups[0].num_total - groups[0].num_data,
            "alignment": consts.ALIGNMENT_POS[number - 2] if number > 1 else [],
            "word": consts.VERSION_INFO[number - 7] if number >= 7 else 0,
        }

    return {"versions": [version(number) for number in range(1, 41)], "formats": consts.FORMAT_INFO[MASKS : 2 * MASKS]}
