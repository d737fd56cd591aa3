from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from accounts.errors import Refusal
from games.live.messages import parse_decision, parse_move
from games.live.responses import STAGE_HEADER
from games.tutorial.lessons import LESSONS
from games.tutorial.table import render_step

STEPS = [str(answered + 1) for answered in range(len(LESSONS) + 1)]  # the last is the ending


@require_safe
@ensure_csrf_cookie
def tutorial(request: HttpRequest) -> HttpResponse:
    step = request.GET.get("step", "1")
    if step not in STEPS:
        raise Refusal(_("The tutorial has no such step."), status=404)
    return render(request, "tutorial/page.html", {"rendered": render_step(STEPS.index(step))})


@require_POST
def tutorial_move(request: HttpRequest) -> HttpResponse:
    number = parse_decision(request.POST).number
    if not 1 <= number <= len(LESSONS):
        raise Refusal(_("The tutorial has no such step."))
    lesson = LESSONS[number - 1]
    if parse_move(request.POST) != lesson.answer:
        raise Refusal(str(lesson.correction))
    return HttpResponse(render_step(number).frame(request.headers.get(STAGE_HEADER, "")))
