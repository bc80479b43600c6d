"""Tests of the code in docs/python.md."""

import re
import textwrap
import unittest
from pathlib import Path
from unittest import mock

PAGE = Path(__file__).resolve().parents[3] / "docs" / "python.md"


class DocsTest(unittest.TestCase):
    def test_improved_bot_passes_the_example_test(self):
        blocks = re.findall(r"(?s)```python\n(.*?) *```", PAGE.read_text(encoding="utf-8"))
        bot, improvement, example_test = map(textwrap.dedent, blocks)
        header = "def choose(turn):\n"
        improved = bot.replace(header, header + textwrap.indent(improvement, "    "))
        with mock.patch("tictactoe.run") as run, mock.patch("random.choice", return_value=None):
            exec(improved + example_test, {})  # noqa: S102
        run.assert_called_once()
