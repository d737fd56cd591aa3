"""Settings for a server that undoes each request, so that all meet the same site."""

import re

from django.db import connection, transaction

from tests.support.server_settings import *  # noqa: F403
from tests.support.server_settings import MIDDLEWARE

MIDDLEWARE = [f"{__name__}.undo", *MIDDLEWARE]
# Rate limits and the receipts of forms count a refused request too.
WRITE = re.compile(
    r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(?!accounts_counter|accounts_receipt)\w+"'
)


def undo(get_response):
    """The header X-Wrote tells what there was to undo."""

    def middleware(request):
        writes = []

        def note(execute, sql, *rest):
            writes.extend(WRITE.findall(sql))
            return execute(sql, *rest)

        with transaction.atomic(), connection.execute_wrapper(note):
            response = get_response(request)
            transaction.set_rollback(True)
        response["X-Wrote"] = ", ".join(writes)
        return response

    return middleware
