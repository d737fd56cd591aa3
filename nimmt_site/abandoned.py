"""A form is carried out to its end, even if the browser gives up on it."""

import asyncio
from collections.abc import Mapping
from typing import Any

from nimmt_site.asgi_types import Application, Receive, Scope, Send


def finish_posts(application: Application) -> Application:
    """Django would cancel one between the view's writes and the saving of the session."""

    async def finishing(scope: Scope, receive: Receive, send: Send) -> None:
        has_body = False

        async def receive_no_hang_up() -> Mapping[str, Any]:
            nonlocal has_body
            if has_body:
                await asyncio.Future()  # Django cancels this wait once it has answered.
            message = await receive()
            has_body = not message.get("more_body")
            return message

        await application(scope, receive_no_hang_up if scope["method"] == "POST" else receive, send)

    return finishing
