from games.urls import aids, history, lobby, pages, review, safety, table, tutorial

urlpatterns = [
    route
    for part in (pages, lobby, table, aids, tutorial, history, review, safety)
    for route in part.urlpatterns
]
