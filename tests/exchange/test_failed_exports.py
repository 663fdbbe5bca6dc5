"""Wherever a write fails, the earlier file is intact and nothing is left beside it."""

from unittest.mock import patch

import pytest

from gm_assistant.app.output import save_report
from gm_assistant.errors import UserError
from gm_assistant.exchange.outbox import Outbox


@pytest.mark.parametrize("name", ["report.md", "report.pdf"])
def test_a_report_that_cannot_be_written_leaves_the_old_one(session, home, tmp_path, name):
    (folder := tmp_path / "out").mkdir()
    save_report(session.report(), "a4", folder / name, Outbox(home))
    old = (folder / name).read_bytes()
    session.note("Something new")

    for call in ("os.fsync", "os.replace"):
        with patch(call, side_effect=OSError(28, "No space left")), pytest.raises(UserError, match="No space left"):
            save_report(session.report(), "a4", folder / name, Outbox(home))

        assert {each.name: each.read_bytes() for each in folder.iterdir()} == {name: old}
