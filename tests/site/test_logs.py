import logging

from django.urls import resolve

from nimmt_site.logs import DiscreetFormatter


def logged(message, error=None, **extra):
    exc_info = error and (type(error), error, error.__traceback__)
    record = logging.makeLogRecord({"name": "games", "msg": message, "exc_info": exc_info, **extra})
    return DiscreetFormatter(secrets=["the-secret-key"]).format(record)


def test_an_error_and_its_cause_lose_their_cards():
    error = ValueError("44 is not in (9, 26, 50)")
    error.__cause__ = RuntimeError("constraint failed\nDETAIL: Failing row contains (Ada)")
    lines = logged("A move failed", error).splitlines()
    assert lines[2] == "RuntimeError: constraint failed"
    assert lines[-1] == "ValueError: # is not in (#, #, #)"


def test_keys_and_passwords_are_masked():
    line = logged("the-secret-key redis://:hunter2@localhost postgres://ada:hunter2@localhost")
    assert line.endswith("*** redis://:***@localhost postgres://ada:***@localhost")


def test_a_path_gives_way_to_its_route(rf):
    request = rf.get("/admin/r/1/secret-token/")
    request.resolver_match = resolve(request.path)
    line = logged(f"Internal Server Error: {request.path}", request=request)
    assert line.endswith("Error: /admin/r/<path:content_type_id>/<path:object_id>/")


def test_a_visitors_text_cannot_forge_a_line():
    assert logged("Ada\nERROR \x1b[2J").endswith(r"Ada\nERROR \x1b[2J")
