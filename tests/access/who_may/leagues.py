from tests.access.people import ACCOUNTS, ANYONE, MEMBERS, PLAYER

ROUTES = {
    ANYONE: "leagues league_invitation api:invitation",
    ACCOUNTS: """
        POST:leagues POST:league_invitation api:leagues POST:api:invitation DELETE:api:invitation
    """,
    PLAYER: """
        league_link league_delete league_remove league_hand_over POST:league_members
        DELETE:api:league api:league_name api:league_link api:league_owner api:league_member
        league_settings league_weekdays league_webhook league_webhook_test league_webhook_remove
        api:league_weekdays api:league_webhook api:league_webhook_test
        league_add_owner league_remove_owner league_request league_options league_decider
        league_dates league_again league_teams_edit league_team_remove
        api:league_owners api:league_request api:league_options api:league_teams api:league_team
        api:league_dates api:league_decider api:league_again
    """,
    MEMBERS: """
        league league_day league_current_season league_season league_csv league_winners
        league_members league_leave api:league api:league_leave api:league_today api:league_day
        api:league_current_season api:league_season api:league_csv api:league_winners
        league_training api:league_ratings league_races api:league_races league_chat_name
        league_poster league_teams api:league_member_team api:league_chat_name
    """,
}
