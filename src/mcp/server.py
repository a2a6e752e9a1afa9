"""The Model Context Protocol for a server that has only tools: JSON-RPC, one message a line.

Both eras are served. Since 2026-07-28 every request names its version in `_meta`; before that a
client agreed on one with `initialize`.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TextIO

from ..base.canonical import Json, parse_json
from ..errors import Note, XunjianError
from .tools import Tool

STATELESS_VERSION = "2026-07-28"
HANDSHAKE_VERSIONS = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
BATCHING_VERSION = "2025-03-26"  # the only one that has batches
ID_OPTIONAL_SINCE = "2025-11-25"  # before it, an error that has no id must say null
SERVER_INFO = {"name": "xunjian", "version": "1"}  # the version of the tools' interface
MAX_MESSAGE_LENGTH = 1 << 20

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND = -32700, -32600, -32601
INVALID_PARAMS, INTERNAL_ERROR, UNSUPPORTED_VERSION = -32602, -32603, -32022

_META = "io.modelcontextprotocol/"
_VERSIONS = [STATELESS_VERSION, *HANDSHAKE_VERSIONS]
_CACHE_HINT = {"ttlMs": 0, "cacheScope": "private"}


class _Refusal(Exception):
    """A JSON-RPC error: the request itself is wrong, as against a tool that could not do it."""

    def __init__(self, code: int, note: Note, data: Json | None = None) -> None:
        self.code, self.note, self.data = code, note, data


class Server:
    def __init__(self, tools: Mapping[str, Tool], word: Callable[[Note], str]) -> None:
        self._tools = tools
        self._word = word
        self._agreed: str | None = None

    def serve(self, requests: TextIO, replies: TextIO) -> None:
        """Until the client closes its end."""
        for line in _lines(requests):
            if reply := self._reply_to_line(line):
                print(json.dumps(reply), file=replies, flush=True)

    def _reply_to_line(self, line: str) -> Json | list[Json] | None:
        if len(line) > MAX_MESSAGE_LENGTH:
            too_long = Note("mcp_too_long", limit=MAX_MESSAGE_LENGTH)
            return self._error(None, _Refusal(INVALID_REQUEST, too_long))
        try:
            line.encode()  # fails for bytes that were not UTF-8
            message = parse_json(line.strip())
        except ValueError:
            return self._error(None, _Refusal(PARSE_ERROR, Note("mcp_not_json")))
        if message and isinstance(message, list) and self._agreed == BATCHING_VERSION:
            return [reply for reply in map(self._reply, message) if reply]
        return self._reply(message)

    def _reply(self, message: Any) -> Json | None:
        fields = message if isinstance(message, dict) else {}
        request_id = fields["id"] if type(fields.get("id")) in (str, int) else None
        method, params = fields.get("method"), fields.get("params", {})
        well_formed = fields.get("jsonrpc") == "2.0" and isinstance(method, str)
        if (well_formed and "id" not in fields) or fields.keys() & {"result", "error"}:
            return None  # a notification or a response is never answered
        try:
            if not well_formed or request_id is None:
                raise _Refusal(INVALID_REQUEST, Note("mcp_not_request"))
            if not isinstance(params, dict) or not isinstance(params.get("_meta", {}), dict):
                raise _Refusal(INVALID_PARAMS, Note("mcp_bad_params", name="params"))
            return {"jsonrpc": "2.0", "id": request_id, "result": self._result(str(method), params)}
        except _Refusal as refusal:
            return self._error(request_id, refusal)
        except Exception as error:  # one failed request must not end the session
            fault = Note("mcp_fault", cause=type(error).__name__)
            return self._error(request_id, _Refusal(INTERNAL_ERROR, fault))

    def _result(self, method: str, params: Json) -> Json:
        if method == "initialize":
            return self._initialize(params.get("protocolVersion"))
        meta = params.get("_meta", {})
        named = _named_version(meta)
        if named == STATELESS_VERSION or (named and method == "server/discover"):
            signed = {"resultType": "complete", "_meta": {f"{_META}serverInfo": SERVER_INFO}}
            return self._stateless(method, params) | signed
        if method == "ping":
            return {}
        if named is None and self._agreed is None:
            raise _Refusal(INVALID_PARAMS, Note("mcp_no_version"))
        return self._tool_method(method, params)

    def _initialize(self, wanted: object) -> Json:
        if not isinstance(wanted, str):
            raise _Refusal(INVALID_PARAMS, Note("mcp_bad_params", name="protocolVersion"))
        self._agreed = wanted if wanted in HANDSHAKE_VERSIONS else HANDSHAKE_VERSIONS[0]
        return {"protocolVersion": self._agreed, "serverInfo": SERVER_INFO, **self._offer()}

    def _stateless(self, method: str, params: Json) -> Json:
        if method == "server/discover":
            return {"supportedVersions": _VERSIONS, **self._offer(), **_CACHE_HINT}
        return self._tool_method(method, params) | (_CACHE_HINT if method == "tools/list" else {})

    def _offer(self) -> Json:
        return {"capabilities": {"tools": {}}, "instructions": self._word(Note("mcp_instructions"))}

    def _tool_method(self, method: str, params: Json) -> Json:
        if method == "tools/list":
            return {"tools": [tool.describe(self._word) for tool in self._tools.values()]}
        if method != "tools/call":
            raise _Refusal(METHOD_NOT_FOUND, Note("mcp_unknown_method", name=method[:100]))
        name, arguments = params.get("name"), params.get("arguments", {})
        if not isinstance(name, str) or name not in self._tools:
            unknown = Note("mcp_unknown_tool", name=str(name)[:100], tools=list(self._tools))
            raise _Refusal(INVALID_PARAMS, unknown)
        if not isinstance(arguments, dict):
            raise _Refusal(INVALID_PARAMS, Note("mcp_bad_params", name="arguments"))
        try:
            result = self._tools[name].call(arguments)
        except XunjianError as error:  # a result, so that the model can read it and try again
            return {"content": [{"type": "text", "text": self._word(error.note)}], "isError": True}
        content = [{"type": "text", "text": json.dumps(result, ensure_ascii=False)}]
        return {"content": content, "structuredContent": result, "isError": False}

    def _error(self, request_id: str | int | None, refusal: _Refusal) -> Json:
        data = {} if refusal.data is None else {"data": refusal.data}
        error = {"code": refusal.code, "message": self._word(refusal.note), **data}
        if request_id is None and (self._agreed or STATELESS_VERSION) >= ID_OPTIONAL_SINCE:
            return {"jsonrpc": "2.0", "error": error}
        return {"jsonrpc": "2.0", "id": request_id, "error": error}


def _named_version(meta: Json) -> str | None:
    """Any version that we list is served: a refused client is told to choose from that list."""
    if f"{_META}protocolVersion" not in meta:
        return None
    version = meta[f"{_META}protocolVersion"]
    if not isinstance(version, str):
        raise _Refusal(INVALID_PARAMS, Note("mcp_bad_params", name="protocolVersion"))
    if version not in _VERSIONS:
        versions = {"supported": _VERSIONS, "requested": version}
        raise _Refusal(UNSUPPORTED_VERSION, Note("mcp_unsupported_version"), versions)
    capabilities = meta.get(f"{_META}clientCapabilities")
    if version == STATELESS_VERSION and not isinstance(capabilities, dict):
        raise _Refusal(INVALID_PARAMS, Note("mcp_bad_params", name="clientCapabilities"))
    return version


def _lines(stream: TextIO) -> Iterator[str]:
    """Lines that are not blank. Of an overlong one, only enough to show that it is."""
    while line := stream.readline(MAX_MESSAGE_LENGTH + 1):
        rest = line
        while len(rest) > MAX_MESSAGE_LENGTH and not rest.endswith("\n"):
            rest = stream.readline(MAX_MESSAGE_LENGTH + 1)
        if line.strip():
            yield line
