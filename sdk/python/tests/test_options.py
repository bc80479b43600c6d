"""Tests of the command line, of addresses, and of the token file's name."""

import contextlib
import io
import unittest

from tictactoe._identity import token_file
from tictactoe._options import parse_options
from tictactoe.v1 import tictactoe_pb2 as pb


def parse(*arguments, **environment):
    """Parse a command line with the given environment variables."""
    return parse_options(arguments, environment, "Python bot")


class OptionsTest(unittest.TestCase):
    def test_addresses(self):
        for arguments, target, tls, game_id in [
            ([], "localhost:50051", False, ""),
            (["ab12-cd34"], "localhost:50051", False, "ab12-cd34"),
            (["host:1"], "host:1", False, ""),
            (["host:1", "--strict", "ab12"], "host:1", False, "ab12"),
            (["[::1]:1/ab12"], "[::1]:1", False, "ab12"),
            (["host/ab12"], "host:80", False, "ab12"),
            (["https://host"], "host:443", True, ""),
            (["https://host", "ab12"], "host:443", True, "ab12"),
            (["<http://host:1/games/ab12/?from=chat>."], "host:1", False, "ab12"),
            (["tictactoe join host:1/ab12 --name x"], "host:1", False, "ab12"),
            (["tictactoe", "tournament", "join", "host:1/ab12"], "host:1", False, "ab12"),
        ]:
            with self.subTest(arguments):
                address = parse(*arguments).address
                self.assertEqual((address.target, address.tls, address.id), (target, tls, game_id))

    def test_environment(self):
        options = parse("ab12", TICTACTOE_SERVER="https://host/", TICTACTOE_TOKEN=" secret\n")
        self.assertEqual((options.address.target, options.address.id, options.token), ("host:443", "ab12", "secret"))
        self.assertEqual(parse("other:1", TICTACTOE_SERVER="host:2").address.target, "other:1")
        self.assertEqual(parse(TICTACTOE_SERVER="https://host/games/").address.id, "")

    def test_personal_link(self):
        options = parse("http://host:1/games/ab12#code=c0de")
        self.assertEqual((options.is_tournament, options.address.entry_code), (True, "c0de"))
        self.assertEqual(options.address.page_url, "http://host:1/games/")

    def test_personal_link_as_the_code(self):
        link = "http://host:1/ab12#code=c0de"
        for where in [], ["http://host:1/ab12"], ["--tournament", "http://host:1/ab12"]:
            self.assertEqual(parse(*where, "--code", link), parse(link))

    def test_placeholder_name_is_rejected(self):
        with contextlib.redirect_stderr(io.StringIO()) as output:
            self.assertRaises(SystemExit, parse, "--name", "Your name")
        self.assertIn('replace "Your name" with the name that everyone will see', output.getvalue())

    def test_rules(self):
        options = parse("--variant", "Renju", "--clock", "2m", "--increment", "1.5", "--move-timeout", "9", "--strict")
        clock = {"initial": {"seconds": 120}, "increment": {"seconds": 1, "nanos": 500_000_000}}
        want = pb.Rules(size=15, win_length=5, variant="VARIANT_RENJU", clock=clock, strict=True)
        want.move_timeout.seconds = 9
        self.assertEqual(options.rules, want)

    def test_swap2_implies_gomoku(self):
        swap2 = pb.OPENING_RULE_SWAP2
        self.assertEqual(parse("--opening", "Swap2").rules, pb.Rules(size=15, win_length=5, opening_rule=swap2))
        rules = parse("--opening", "swap2", "--size", "6", "--win", "4").rules
        self.assertEqual(rules, pb.Rules(size=6, win_length=4, opening_rule=swap2))

    def test_bad_arguments_are_explained(self):
        for arguments, message in [
            ("--games 2", "--games needs --computer"),
            ("--computer easy --games 0", "at least 1"),
            ("--computer easy host:1/ab12", "without an ID"),
            ("--computer impossible", "invalid choice"),
            ("--size 99999999999", "the size must be from 1 to 64"),
            ("--win 5", "the win length must be from 1 to the size, 3"),
            ("--opening swap", "invalid choice"),
            ("--opening swap2 --win 3", "--opening swap2 needs --win 4 or more, not 3"),
            ("--opening swap2 --size 0", "the size must be from 1 to 64"),
            ("--clock nan", "'nan' is not a time"),
            ("--increment 1", "--increment needs --clock"),
            ("--code c0de host:1", "whole link"),
            ("--tournament ab12 host:1", "do not also give"),
            ("http://host:1/ab12 ab12-cd34-ef56-gh78", "write --code before it"),
            ("--tournament host:1/ab12 AB12CD34EF56GH78", "write --code before it"),
            ("--name a\udcff", "is not valid text"),
            ("host:port", "'host:port' is not a link"),
            ("games.example", "is not a link"),
            ("localhost", "is not a link"),
            ("ftp://host/ab12", "is not a link"),
        ]:
            with self.subTest(arguments), contextlib.redirect_stderr(io.StringIO()) as output:
                self.assertRaises(SystemExit, parse, *arguments.split())
                self.assertIn(message, output.getvalue())

    def test_token_files_keep_the_names_that_the_released_starter_bot_used(self):
        for arguments, name in [
            ([], "Python+bot-localhost-id.token"),
            (["--name", "Zo\u00eb/1", "http://Host:1/ab12#code=c0de"], "Zo%C3%AB%2F1c0de-host-id.token"),
        ]:
            self.assertEqual(token_file(parse(*arguments), "id").name, name)
