"""The API as a whole: its routes, its errors and its page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.docs import DocsBase
from ninja.openapi.schema import OpenAPISchema

from accounts.errors import Refusal
from accounts.middleware import as_json
from games.api import playing, reading
from games.api.schemas import Error

DESCRIPTION = """\
A program sends its token as "Authorization: Bearer TOKEN". What anyone may read needs none.
An error is {"error": CODE, "message": TEXT}. After a 429 or a 503, wait for Retry-After seconds.
A list takes "page" and "size", and gives "items" and the path of the "next" page."""


class Page(DocsBase):
    """Swagger's and Redoc's pages need styles that the site's policy forbids."""

    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        return render(request, "api/index.html", {"schema": api.get_openapi_schema()})


class Api(NinjaAPI):
    def get_openapi_schema(self, *args: Any, **kwargs: Any) -> OpenAPISchema:
        """Any route may answer with an error, and only a program's own need a token."""
        schema = super().get_openapi_schema(*args, **kwargs)
        content = {"application/json": {"schema": Error.model_json_schema()}}
        for operation in (each for path in schema["paths"].values() for each in path.values()):
            operation["responses"]["default"] = {"description": "An error", "content": content}
            if operation["tags"] == ["reading"]:
                operation["security"].append({})
        return schema

    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)


api = Api(
    title="Nimmt",
    version="1",
    description=DESCRIPTION,
    docs=Page(),
    docs_url="/",
    urls_namespace="api",
)
api.add_decorator(never_cache, mode="view")
api.add_router("", playing.router, tags=["playing"])
api.add_router("", reading.router, tags=["reading"])


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return as_json(refusal)


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    return as_json(Refusal(_("The request’s body is not JSON."), error.status_code))


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    causes = (f"{each['loc'][-1]}: {each['msg']}." for each in error.errors)
    return as_json(Refusal(" ".join(causes)))


@csrf_exempt
def unknown_route(request: HttpRequest, rest: str) -> HttpResponse:
    """Django would add a missing slash by a redirect, which turns a POST into a GET."""
    return as_json(Refusal(_("There is no such route. The API’s paths end with a slash."), 404))
