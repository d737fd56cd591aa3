"""Who gets what at every address. A new route needs a row here.

A row's answers are in the order of `ROLES`: stranger, guest, spectator, player, host, banned
player, moderator. "ok" is a page or a redirect onwards, "login" a redirect to log in, and a number
a refusal. The path's values and the form's fields are attributes of the `Cast`, after a "$".
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Row:
    method: str
    route: str
    answers: str
    path: str = ""
    fields: dict = field(default_factory=dict)


def get(route, answers, path="", **fields):
    return Row("get", route, answers, path, fields)


def post(route, answers, path="", **fields):
    return Row("post", route, answers, path, fields)


# fmt: off
#                stranger guest  spectator player host   banned moderator
ANYONE =        "ok       ok     ok        ok     ok     ok     ok"
NOBODY =        "404      404    404       404    404    404    404"
NOT_BANNED =    "ok       ok     ok        ok     ok     403    ok"
USERS =         "login    ok     ok        ok     ok     ok     ok"
GOOD_USERS =    "login    ok     ok        ok     ok     403    ok"
ACCOUNTS =      "login    403    ok        ok     ok     ok     ok"
SEATED =        "403      403    403       ok     ok     403    403"
HOST =          "403      403    403       403    ok     403    403"
UPLOADER =      "404      404    404       ok     404    404    404"
OWNER =         "login    404    404       ok     404    404    404"
OWN_TABLE =     "login    404    404       ok     ok     403    404"
OWN_SANCTION =  "login    404    404       404    404    ok     404"
STAFF =         "login    403    403       403    403    403    ok"
MODERATORS =    "login    login  login     login  login  login  ok"
OPERATORS =     "login    login  login     login  login  login  403"
# fmt: on

ACCOUNT_ROWS = [
    post("accounts:signup", ANYONE, username="Newt", password="a long secret"),
    post("accounts:login", ANYONE, username="Nobody", password="guess"),
    post("accounts:login_code", "login " * 7, code="123456"),
    post("accounts:logout", ANYONE),
    get("accounts:forgot", ANYONE),
    get("accounts:recover", ANYONE),
    get("accounts:reset", ANYONE, "$reset_link.0 $reset_link.1"),
    post("accounts:language", ANYONE, language="en"),
    get("accounts:settings", USERS),
    post("accounts:name", GOOD_USERS, username="Newt"),
    get("accounts:email", ACCOUNTS),
    get("accounts:password", ACCOUNTS),
    get("accounts:recovery_code", ACCOUNTS),
    get("accounts:second_factor", ACCOUNTS),
    post("accounts:block", USERS, "$other.pk"),
    post("accounts:unblock", USERS, "$other.pk"),
    get("accounts:sanctions", USERS),
    post("accounts:appeal", OWN_SANCTION, "$ban.sanction_id", text="Sorry"),
    post("accounts:mark_read", USERS),
    post("export_data", USERS),
    get("delete_account", USERS),
    get("personal", ANYONE),
    post("dismiss_notice", USERS, "1"),
    get("notice_settings", USERS),
    post("push_on", USERS.replace("ok", "400")),
    post("push_off", USERS),
    post("switch_mail", ACCOUNTS, mail="off"),
    get("stop_mail", NOBODY, "1.forged"),  # its POST needs no CSRF token: see tests/notifications
    get("service_worker", ANYONE),
    get("own_reports", USERS),
    post("report_message", OWN_TABLE, "$message.pk"),
    post("hide_message", STAFF, "$message.pk", usual="spam"),
    post("report_player", GOOD_USERS, "$other.pk"),
    post("report_tournament", GOOD_USERS, "$reported_tournament.code"),
]

TABLE_ROWS = [
    get("home", ANYONE),
    get("home_tables", ANYONE),
    get("rules", ANYONE),
    get("manifest", ANYONE),
    get("favicon.ico", ANYONE),
    post("play_against_bots", NOT_BANNED),
    get("choose_bots", ANYONE),
    post("choose_bots", NOT_BANNED, level="hard", seats="3", game="quick"),
    get("home_crowd", ANYONE),
    post("play_people", NOT_BANNED),
    post("wait_agree", USERS),
    post("wait_cancel", USERS),
    post("wait_here", USERS),
    post("join_by_code", ANYONE, code="$lobby"),
    get("create_table", ANYONE),
    get("preview_table", ANYONE),
    get("table", NOT_BANNED, "$lobby"),
    get("table", NOT_BANNED, "$playing"),
    get("table", SEATED, "$private"),
    get("table_screen", NOT_BANNED, "$playing"),
    get("table_screen", SEATED, "$private"),
    get("table_frame", NOT_BANNED, "$playing"),
    get("table_frame", SEATED, "$private"),
    get("table_qr", ANYONE, "$lobby"),
    post("table_join", NOT_BANNED, "$lobby", name="Newt"),
    post("table_add_bots", HOST, "$lobby", level="easy"),
    post("table_bot_level", HOST, "$lobby $bot_seat", level="hard"),
    post("table_remove", HOST, "$lobby $bot_seat"),
    post("table_readmit", HOST, "$lobby $other.pk"),
    get("table_options", HOST, "$lobby"),
    post("table_options", HOST, "$lobby", preset="quick", size="10"),
    post("table_lock", HOST, "$lobby"),
    post("table_unlock", HOST, "$lobby"),
    post("table_ready", SEATED, "$lobby"),
    post("table_start", HOST, "$lobby"),
    post("table_leave", SEATED, "$lobby"),
    post(
        "table_move",
        "403 403 403 ok 400 409 403",
        "$playing",
        decision="$decision",
        move="pick",
        card="31",
    ),
    post("table_chat", SEATED, "$playing", text="Hello"),
    post("table_cheapest_row", "403 403 403 409 409 403 403", "$playing", wanted="yes"),
    post("table_claim", "403 403 403 ok ok 403 403", "$playing", seat="$player_seat", name="Newt"),
    post("table_unclaim", "403 ok ok ok ok ok ok", "$playing"),
    post("table_return", SEATED, "$playing"),
    post("table_cover", HOST, "$playing $player_seat"),
    post("table_pause", HOST, "$playing"),
    post("table_resume", HOST, "$playing"),
    post("table_hint", SEATED, "$playing", decision="$decision"),
    get("table_tracker", SEATED, "$playing"),
    get("table_special", SEATED, "$team_game stop"),
    get("tutorial", ANYONE),
    post("tutorial_move", ANYONE, decision="0.1", move="pick", card="29"),
    post("table_rematch", HOST, "$finished"),
    post("table_reopen", HOST, "$finished"),
]

HISTORY_ROWS = [
    get("matches", ANYONE),
    get("own_tournaments", ANYONE),
    get("export_records", USERS),
    get("export_results", USERS),
    get("uploads", ANYONE),
    post("upload_delete", UPLOADER, "$upload.slug"),
    post("review_retry", NOT_BANNED, "$match.slug", seat="1", move="$reviewed_step"),
    post("review_retry", NOBODY, "$running_slug", move="1"),
    get("review_split", ANYONE, "$match.slug"),
    get("review_split", NOBODY, "$running_slug"),
    post("review_split", ANYONE, "$match.slug"),
    get("puzzles", ANYONE),
    get("puzzle", ANYONE, "$puzzle"),
    post("puzzle", NOT_BANNED, "$puzzle", card="$puzzle_answer", row="$puzzle_answer"),
    post("puzzle_run", NOT_BANNED),
    get("own_puzzles", ANYONE),
    post("own_puzzle", NOBODY, "0", card="1"),
    get("match_highlights", ANYONE, "$match.slug"),
    get("match_highlights", NOBODY, "$running_slug"),
    get("match_highlights", NOBODY, "$upload.slug"),
    get("leaderboard", ANYONE),
    get("profile", ANYONE, "$player.pk"),
    get("profile", "404 ok 404 404 404 404 404", "$guest.pk"),
    *(
        row
        for route in ("match", "match_record", "match_replay", "match_review", "review_progress")
        for row in (
            get(route, ANYONE, "$match.slug"),
            get(route, NOBODY, "$running_slug"),
            get(route, UPLOADER, "$upload.slug"),
        )
    ),
]

DAILY_ROWS = [
    get("daily", ANYONE),
    get("daily_day", ANYONE, "$past_day"),
    get("daily_day", NOBODY, "2999-01-01"),
    get("daily_verdict", ANYONE, "$past_day"),
    post("daily_play", NOT_BANNED),
    post("daily_play_day", NOT_BANNED, "$past_day"),
]

FRIEND_ROWS = [
    get("friends", ANYONE),
    get("friend_lists", USERS),
    post("friend_settings", USERS, inviters="played"),
    post("follow", GOOD_USERS, "$other.pk"),
    post("unfollow", USERS, "$other.pk"),
    get("match_players", USERS, "$match.slug"),
    get("match_players", USERS.replace("ok", "404"), "$running_slug"),
    get("table_friends", ANYONE, "$lobby"),
    post("friends_table", "login 403 403 403 ok 403 403", player="$player.pk"),
    post("table_invite", USERS.replace("ok", "403"), "$lobby", player="$other.pk"),
    post("accept_invitation", USERS.replace("ok", "404"), "0"),
    post("decline_invitation", USERS.replace("ok", "404"), "0"),
]

PROGRAM_ROWS = [
    get("ladder", ANYONE),
    get("programs", ACCOUNTS),
    post("programs", ACCOUNTS, name="Newt"),
    *(post(f"program_{verb}", OWNER, "$program.pk") for verb in ("token", "revoke", "delete")),
    post("program_name", OWNER, "$program.pk", name="Newt"),
    get("table_programs", ANYONE, "$lobby"),
    post("table_add_program", HOST, "$lobby $program.pk"),
    get("api:openapi-view", ANYONE),
    get("api:openapi-json", ANYONE),
    get("api:api-root", ANYONE),
    get("api_unknown", NOBODY, "matches"),
    get("api:stream", "401 " * 7),
    get("api:move", "405 " * 7, "$running_slug"),  # its POST takes no cookie: see tests/api
    get("api:account", USERS.replace("login", "401")),
    get("api:matches", USERS.replace("login", "401")),
    get("api:leaderboard", ANYONE),
    get("api:ladder", ANYONE),
    get("api:standings", NOT_BANNED, "$event.code"),
    *(
        row
        for route in ("api:match", "api:record")
        for row in (
            get(route, ANYONE, "$match.slug"),
            get(route, NOBODY, "$running_slug"),
            get(route, UPLOADER, "$upload.slug"),
        )
    ),
]

PAD_ROWS = [
    post("scorepad", NOT_BANNED, name1="Ann", name2="Bo"),
    get("pad", NOT_BANNED, "$pad.code"),
    get("pad_sheet", NOT_BANNED, "$pad.code"),
    get("pad_qr", NOT_BANNED, "$pad.code"),
    post("pad_deal", SEATED, "$pad.code 2", heads1="12", heads2="0"),
    post("pad_undo", SEATED, "$pad.code 1", seen="3-9"),
    post("pad_names", SEATED, "$pad.code", name1="Ann", name2="Bob"),
    post("pad_end", SEATED, "$pad.code"),
    post("pad_resume", SEATED, "$pad.code"),
    post("pad_again", SEATED, "$full_pad.code"),
    post("pad_remove", SEATED, "$pad.code"),
    post("pad_pencil", NOT_BANNED, "$pad.code $pad.key"),
    get("pad_pencil_qr", NOT_BANNED, "$pad.code $pad.key"),
]

EVENT_ROWS = [
    post("create_tournament", NOT_BANNED),
    get("tournament", NOT_BANNED, "$event.code"),
    get("tournament_rounds", NOT_BANNED, "$event.code"),
    get("tournament_qr", NOT_BANNED, "$event.code"),
    get("tournament_csv", NOT_BANNED, "$event.code"),
    get("tournament_print", NOT_BANNED, "$event.code"),
    get("tournament_screen", NOT_BANNED, "$event.code"),
    get("tournament_part", NOT_BANNED, "$event.code tables"),
    post("tournament_join", NOT_BANNED, "$event.code", name="Newt"),
    post("tournament_status", "403 403 403 ok 403 403 403", "$event.code", status="resting"),
    post("tournament_organise", NOT_BANNED, "$event.code $event.key"),
    post("tournament_organise", "403 " * 7, "$event.code $planned_event.key"),
    post("tournament_plan", HOST, "$planned_event.code", number="1"),
    post("tournament_options", HOST, "$planned_event.code", round_count="2"),
    post("tournament_swap", HOST, "$planned_event.code", entrant="$planned_entrants"),
    post("tournament_start", HOST, "$planned_event.code", number="1"),
    post("tournament_end_round", HOST, "$event.code", number="1"),
    post("tournament_notice", HOST, "$event.code", notice="Hello"),
    post("tournament_names", HOST, "$event.code", names="Newt"),
    post("tournament_bots", HOST, "$event.code", level="easy", count="1"),
    post("tournament_entrant", HOST, "$planned_event.code $entrant.pk", name="Newt"),
    post("tournament_entrant_status", HOST, "$planned_event.code $entrant.pk", status="resting"),
    get("tournament_table", HOST, "$event.code $event_table.pk"),
    post("tournament_void", HOST, "$event.code $event_table.pk"),
    post("tournament_restore", HOST, "$event.code $event_table.pk"),
    *(
        post(f"tournament_{verb}", HOST, "$event.code")
        for verb in ("new_link", "end", "pause", "resume")
    ),
    *(
        post(f"tournament_{verb}", HOST, "$planned_event.code $entrant.pk")
        for verb in ("cover", "free_place", "remove")
    ),
]


def admin_rows(model, thing, readers):
    """Django gives each model these five. None of its editing is open to moderators."""
    return [
        get(f"admin:{model}_changelist", readers),
        get(f"admin:{model}_change", readers, thing),
        get(f"admin:{model}_history", readers, thing),
        post(f"admin:{model}_add", OPERATORS),
        post(f"admin:{model}_delete", OPERATORS, thing, post="yes"),
    ]


ADMIN_ROWS = [
    get("admin:index", MODERATORS),
    get("admin:app_list", MODERATORS, "games"),
    get("admin:login", ANYONE),
    post("admin:logout", ANYONE),
    get("admin:password_change", MODERATORS),
    get("admin:password_change_done", MODERATORS),
    get("admin:jsi18n", MODERATORS),
    get("admin:autocomplete", OPERATORS),
    get("admin:view_on_site", OPERATORS.replace("403", "404"), "0 0"),
    post("admin:accounts_user_edit", OPERATORS, "$other.pk", name="Olga", is_superuser="on"),
    post(
        "admin:accounts_user_change",
        MODERATORS,
        "$other.pk",
        action="ban",
        reason="Rude",
        length="day",
    ),
    *admin_rows("accounts_user", "$other.pk", MODERATORS),
    *admin_rows("accounts_sanction", "$warning.pk", MODERATORS),
    *admin_rows("accounts_appeal", "$warning.appeal.pk", MODERATORS),
    *admin_rows("accounts_auditentry", "$ban.pk", MODERATORS),
    *admin_rows("games_report", "$report.pk", MODERATORS),
    *admin_rows("games_table", "$match.table_id", MODERATORS),
    *admin_rows("games_match", "$match.pk", MODERATORS),
    *admin_rows("games_tournament", "$reported_tournament.pk", MODERATORS),
    *admin_rows("accounts_sitepolicy", "$policy.pk", OPERATORS),
    *admin_rows("accounts_invitation", "$invitation.pk", OPERATORS),
    *admin_rows("auth_group", "$group.pk", OPERATORS),
]

ROWS = [*ACCOUNT_ROWS, *TABLE_ROWS, *HISTORY_ROWS, *DAILY_ROWS, *PAD_ROWS, *EVENT_ROWS, *ADMIN_ROWS]
ROWS += FRIEND_ROWS + PROGRAM_ROWS

# What the sender of a socket message hears. "rules": it was let through, but is no legal move now.
# fmt: off
#                  stranger guest  spectator player host   banned moderator
ANY_WATCHER =     "pong     pong   pong      pong   pong   shut   pong"
PLAYERS =         "seat     seat   seat      stored stored shut   seat"
HOLDER =          "seat     seat   seat      stored rules  shut   seat"
NOT_THIS_TURN =   "seat     seat   seat      rules  rules  shut   seat"
# fmt: on

SOCKET_ROUTES = {"socket/", "t/<str:code>/socket/"}
SOCKET_MESSAGES = {
    "ping": ANY_WATCHER,
    "pick": HOLDER,
    "take-back": PLAYERS,
    "take-row": NOT_THIS_TURN,
    "draft": NOT_THIS_TURN,
    "place-next": NOT_THIS_TURN,
    "place-all": NOT_THIS_TURN,
    "lift-stop": NOT_THIS_TURN,
    "special": NOT_THIS_TURN,
}
