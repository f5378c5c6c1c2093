from django.urls import path

from puzzles.leagues.api import chat, leagues
from puzzles.leagues.api import cups as api_cups
from puzzles.leagues.api import races as api_races
from puzzles.leagues.api import tables as api_tables
from puzzles.leagues.api import teams as api_teams
from puzzles.leagues.views import chat_name, cups, joining, managing, options, races, tables, teams
from puzzles.web import converters  # noqa: F401 - registers <date:>

_LEAGUE = "leagues/<uuid:league_id>/"
_MEMBER = f"{_LEAGUE}members/<int:player_id>/"
_TEAM = f"{_LEAGUE}teams/<int:team_id>/"
_REQUEST = f"{_LEAGUE}requests/<int:player_id>/"
_SEASON = f"{_LEAGUE}seasons/<date:day>/"

pages = [
    path("leagues/", joining.leagues_page, name="leagues"),
    path("leagues/join/<slug:code>/", joining.invitation_page, name="league_invitation"),
    path(_LEAGUE, tables.league_page, name="league"),
    path(f"{_LEAGUE}days/<date:day>/", tables.day_page, name="league_day"),
    path(f"{_LEAGUE}season/", tables.season_page, name="league_current_season"),
    path(_SEASON, tables.season_page, name="league_season"),
    path(f"{_SEASON}csv/", tables.season_file, name="league_csv"),
    path(f"{_LEAGUE}winners/", tables.winners_page, name="league_winners"),
    path(f"{_LEAGUE}races/", races.races_page, name="league_races"),
    path(f"{_LEAGUE}training/", tables.training_page, name="league_training"),
    path(f"{_LEAGUE}members/", managing.members_page, name="league_members"),
    path(f"{_LEAGUE}settings/", options.settings_page, name="league_settings"),
    path(f"{_LEAGUE}weekdays/", options.weekdays_page, name="league_weekdays"),
    path(f"{_LEAGUE}webhook/", options.webhook_page, name="league_webhook"),
    path(f"{_LEAGUE}webhook/test/", options.webhook_test_page, name="league_webhook_test"),
    path(f"{_LEAGUE}webhook/remove/", options.webhook_remove_page, name="league_webhook_remove"),
    path(f"{_LEAGUE}chat-name/", chat_name.chat_name_page, name="league_chat_name"),
    path(f"{_LEAGUE}link/", managing.replace_link_page, name="league_link"),
    path(f"{_LEAGUE}leave/", managing.leave_page, name="league_leave"),
    path(f"{_LEAGUE}delete/", managing.delete_page, name="league_delete"),
    path(f"{_MEMBER}remove/", managing.remove_page, name="league_remove"),
    path(f"{_MEMBER}hand-over/", managing.hand_over_page, name="league_hand_over"),
    path(f"{_MEMBER}add-owner/", managing.add_owner_page, name="league_add_owner"),
    path(f"{_MEMBER}remove-owner/", managing.remove_owner_page, name="league_remove_owner"),
    path(_REQUEST, managing.request_page, name="league_request"),
    path(f"{_LEAGUE}poster/", managing.poster_page, name="league_poster"),
    path(f"{_LEAGUE}options/", options.options_page, name="league_options"),
    path(f"{_LEAGUE}decider/", options.decider_page, name="league_decider"),
    path(f"{_LEAGUE}dates/", cups.dates_page, name="league_dates"),
    path(f"{_LEAGUE}again/", cups.again_page, name="league_again"),
    path(f"{_LEAGUE}teams/", teams.teams_page, name="league_teams"),
    path(f"{_LEAGUE}teams/edit/", teams.edit_page, name="league_teams_edit"),
    path(f"{_TEAM}remove/", teams.remove_page, name="league_team_remove"),
]

api = [
    path("leagues/", leagues.LeaguesView.as_view(), name="leagues"),
    path("invitations/<slug:code>/", leagues.InvitationView.as_view(), name="invitation"),
    path(_LEAGUE, leagues.LeagueView.as_view(), name="league"),
    path(f"{_LEAGUE}name/", leagues.NameView.as_view(), name="league_name"),
    path(f"{_LEAGUE}weekdays/", leagues.WeekdaysView.as_view(), name="league_weekdays"),
    path(f"{_LEAGUE}webhook/", chat.WebhookView.as_view(), name="league_webhook"),
    path(f"{_LEAGUE}webhook/test/", chat.WebhookTestView.as_view(), name="league_webhook_test"),
    path(f"{_LEAGUE}link/", leagues.LinkView.as_view(), name="league_link"),
    path(f"{_LEAGUE}owner/", leagues.OwnerView.as_view(), name="league_owner"),
    path(f"{_LEAGUE}leave/", leagues.LeaveView.as_view(), name="league_leave"),
    path(_MEMBER, leagues.MemberView.as_view(), name="league_member"),
    path(f"{_LEAGUE}owners/<int:player_id>/", leagues.OwnersView.as_view(), name="league_owners"),
    path(_REQUEST, leagues.RequestView.as_view(), name="league_request"),
    path(f"{_LEAGUE}options/", leagues.OptionsView.as_view(), name="league_options"),
    path(f"{_LEAGUE}chat-name/", chat.ChatNameView.as_view(), name="league_chat_name"),
    path(f"{_LEAGUE}teams/", api_teams.TeamsView.as_view(), name="league_teams"),
    path(_TEAM, api_teams.TeamView.as_view(), name="league_team"),
    path(f"{_MEMBER}team/", api_teams.MemberTeamView.as_view(), name="league_member_team"),
    path(f"{_LEAGUE}dates/", api_cups.DatesView.as_view(), name="league_dates"),
    path(f"{_LEAGUE}decider/", api_cups.DeciderView.as_view(), name="league_decider"),
    path(f"{_LEAGUE}again/", api_cups.AgainView.as_view(), name="league_again"),
    path(f"{_LEAGUE}today/", api_tables.TodayView.as_view(), name="league_today"),
    path(f"{_LEAGUE}days/<date:day>/", api_tables.DayView.as_view(), name="league_day"),
    path(f"{_LEAGUE}season/", api_tables.CurrentSeasonView.as_view(), name="league_current_season"),
    path(_SEASON, api_tables.SeasonView.as_view(), name="league_season"),
    path(f"{_SEASON}csv/", api_tables.SeasonFileView.as_view(), name="league_csv"),
    path(f"{_LEAGUE}winners/", api_tables.WinnersView.as_view(), name="league_winners"),
    path(f"{_LEAGUE}races/", api_races.RacesView.as_view(), name="league_races"),
    path(f"{_LEAGUE}ratings/", api_tables.RatingsView.as_view(), name="league_ratings"),
]
