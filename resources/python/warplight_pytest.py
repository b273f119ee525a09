"""Tells the agent which test pytest runs, and stops at one that fails."""

from __future__ import annotations

import os

import warplight_imports
import warplight_stops

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def follow_runner(runner: Any) -> None:
    note_phase = runner._update_current_test_var
    is_worth_a_stop = runner.check_interactive_exception
    note_test = warplight_imports.agent().warplight_agent_note_test

    def note_phase_and_test(item: Any, when: str | None) -> None:
        note_phase(item, when)
        if when in ("setup", None):
            note_test(os.fsencode(item.nodeid if when else ""))

    # It is what pytest's own --pdb goes by, and is false for a test that is skipped or expected to fail.
    def stop_at_failure(call: Any, report: Any) -> Any:
        has_failed = is_worth_a_stop(call, report)
        if has_failed:
            warplight_stops.stop_at_exception("test", call.excinfo.value)
        return has_failed

    runner._update_current_test_var = note_phase_and_test
    runner.check_interactive_exception = stop_at_failure


warplight_imports.steps["_pytest.runner"] = follow_runner
