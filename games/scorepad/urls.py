from django.urls import include, path

from games.scorepad import views

of_a_pad = [
    path("", views.show, name="pad"),
    path("sheet/", views.sheet, name="pad_sheet"),
    path("qr.svg", views.qr_code, name="pad_qr"),
    path("deals/<int:number>/", views.deal, name="pad_deal"),
    path("deals/<int:number>/undo/", views.undo, name="pad_undo"),
    path("names/", views.names, name="pad_names"),
    path("end/", views.set_stopped, {"is_stopped": True}, name="pad_end"),
    path("resume/", views.set_stopped, {"is_stopped": False}, name="pad_resume"),
    path("again/", views.play_again, name="pad_again"),
    path("remove/", views.remove, name="pad_remove"),
    path("pencil/<slug:key>/", views.pencil, name="pad_pencil"),
    path("pencil/<slug:key>/qr.svg", views.qr_code, name="pad_pencil_qr"),
]

urlpatterns = [
    path("scorepad/", views.index, name="scorepad"),
    path("scorepad/<slug:code>/", include(of_a_pad)),
]
