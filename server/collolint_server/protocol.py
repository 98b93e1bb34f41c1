"""Where we need more of the protocol than pygls gives."""

from typing import Any

import attrs
from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import JsonRPCNotification, JsonRPCResponseMessage, LanguageServerProtocol
from pygls.protocol.json_rpc import RPCMessage, RPCRequest


class Protocol(LanguageServerProtocol):
    def _register_builtin_features(self) -> None:
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        # We keep the texts: pygls also ends a line at a form feed, which corrupts later edits.
        for method in list(self.fm.builtin_features):
            if method.startswith(("textDocument/", "notebookDocument/")):
                del self.fm.builtin_features[method]

    def structure_message(self, data: dict[str, Any]) -> Any:
        """Answer a malformed request, which would otherwise leave the client waiting."""
        if "jsonrpc" in data and data.get("method") == types.WORKSPACE_DID_CHANGE_CONFIGURATION:
            data["params"] = {"settings": None} | (data.get("params") or {})
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "method" in data and isinstance(data.get("id"), int | str):
                error = JsonRpcInvalidParams(f"The parameters of {data['method']} are not valid")
                self._send_response(data["id"], error=error.to_response_error())
            raise

    def handle_message(self, message: RPCMessage) -> None:
        method = getattr(message, "method", None)
        error: JsonRpcException | None = None
        if self._shutdown:
            error = JsonRpcInvalidRequest("The server has been shut down")
        elif self._workspace is None and method != types.INITIALIZE:
            error = JsonRpcServerNotInitialized()
        if error is None or method == types.EXIT:
            super().handle_message(message)
        elif isinstance(message, RPCRequest):
            self._send_response(message.id, error=error.to_response_error())

    def get_message_type(self, method: str) -> type[Any] | None:
        is_plain_json = method == types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS
        return None if is_plain_json else super().get_message_type(method)

    def _serialize_message(self, data: Any) -> dict[str, Any]:
        # cattrs would walk through plain JSON again, value by value.
        if isinstance(data, JsonRPCNotification | JsonRPCResponseMessage):
            return attrs.asdict(data, recurse=False)
        return super()._serialize_message(data)
