"""Calls to the server, with retries."""

from __future__ import annotations

import random
import time
from typing import TypeVar

import grpc
from google.protobuf.message import Message

from tictactoe._address import Address
from tictactoe._console import warn
from tictactoe._errors import BotError, CallError
from tictactoe.v1 import tictactoe_pb2 as pb

TIMEOUT = 21
"""The seconds to wait for a response. An idle Play stream has a heartbeat every 10 seconds, so this allows for two."""

Response = TypeVar("Response", bound=Message)


class Backoff:
    """The growing pauses between the attempts during one outage."""

    def __init__(self) -> None:
        self.failures = 0

    def wait(self, problem: object) -> None:
        """Pause before the next attempt. Only the outage's first problem is reported."""
        if not self.failures:
            warn(f"retrying: {problem}")
        self.failures += 1
        # The pause is random so that a whole class does not reconnect at the same moment.
        time.sleep(min(0.2 * self.failures, 1.5) * random.uniform(0.5, 1))


class Server:
    """One server. Any thread can make calls.

    Attributes:
        token: The token that is sent with each call, or "" until the bot has signed in.
        info: The server's description of itself.
    """

    def __init__(self, address: Address) -> None:
        """Contact the server. This is not retried, because the address might be wrong."""
        self.address = address
        self.token = ""
        try:
            self.info = self.call_once(pb.GetServerInfoRequest(), pb.GetServerInfoResponse)
        except CallError as error:
            raise BotError(f"{error}\n{_connection_advice(address, error)}") from None

    @property
    def metadata(self) -> list[tuple[str, str]]:
        """The metadata that authenticates a call."""
        return [("authorization", f"Bearer {self.token}")] if self.token else []

    def connect(self) -> grpc.Channel:
        """Open a channel that shares no connection with an earlier one, because that connection might be dead."""
        options = [("grpc.enable_http_proxy", int(not self.address.is_local)), ("grpc.use_local_subchannel_pool", 1)]
        target = f"dns:///{self.address.target}"
        if self.address.tls:
            return grpc.secure_channel(target, grpc.ssl_channel_credentials(), options)
        return grpc.insecure_channel(target, options)

    def call_once(self, request: Message, response_type: type[Response]) -> Response:
        """Call the method that the request is named after, such as GetPlayer. Raise CallError if it fails."""
        (service,) = request.DESCRIPTOR.file.services_by_name.values()
        path = f"/{service.full_name}/{request.DESCRIPTOR.name.removesuffix('Request')}"
        try:
            with self.connect() as channel:
                reply = channel.unary_unary(path)(request.SerializeToString(), metadata=self.metadata, timeout=TIMEOUT)
        except grpc.RpcError as error:
            raise CallError(error, self.address.target) from None
        return response_type.FromString(reply)

    def call(self, request: Message, response_type: type[Response]) -> Response:
        """Retry an idempotent call until the server answers. Raise CallError if the server rejects it."""
        backoff = Backoff()
        while True:
            try:
                return self.call_once(request, response_type)
            except CallError as error:
                if not error.is_temporary:
                    raise
                if not error.timed_out:  # A timeout is normal during a long wait for an opponent.
                    backoff.wait(error)

    def link(self, game_or_tournament_id: str, command: str) -> str:
        """Return a link to the web page. If the server has no page, return the given tictactoe command instead."""
        page_url = self.info.page_url or self.address.page_url
        if page_url:
            return page_url + game_or_tournament_id
        return f"tictactoe {command} {self.address.target}/{game_or_tournament_id}"


def _connection_advice(address: Address, error: CallError) -> str:
    if address.tls and "certificate" in error.details.lower():
        return "To trust a private certificate, set GRPC_DEFAULT_SSL_ROOTS_FILE_PATH to the path of its file."
    return "Check that the server is running, and pass its link or its HOST:PORT. A server with TLS needs https://."
