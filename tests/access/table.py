"""Who may use each route, by its name. `POST:name` or `DELETE:name` overrides for one method.

In every address, the attempt, the league and the token are `player`'s. `member` is in that
league, and `outsider` is not. `admin` is a superuser with no part in any of them.
"""

NOBODY = frozenset()
PLAYER = frozenset({"player"})
MEMBERS = PLAYER | {"member"}
ADMINS = frozenset({"admin"})
CURATORS = ADMINS | {"curator"}
MODERATORS = ADMINS | {"moderator"}
STAFF = CURATORS | MODERATORS
ACCOUNTS = MEMBERS | STAFF | {"outsider"}
ANYONE = ACCOUNTS | {"guest", "visitor"}

_ROUTES = {
    ANYONE: """
        today daily archive practice lab learn rules healthz api_schema api_docs
        leaderboards leaderboard_day standings_week standings_month standings_all
        standings_streaks profile my_profile leagues league_invitation
        account_signup account_login account_logout account_reset_password
        account_reset_password_done account_choose_password admin:login admin:logout
        api:today api:daily api:first_attempt api:replay_attempt api:practice
        api:solve api:analyse api:time_method api:read_boards
        api:leaderboard api:standings_week api:standings_month api:standings_all
        api:standings_streaks api:me api:my_history api:profile api:history
        api:invitation api:signup api:login api:account_logout api:password_reset
        api:account_choose_password
    """,
    ACCOUNTS: """
        POST:leagues POST:league_invitation
        account_settings account_email account_change_password account_tokens account_data
        account_delete api:leagues POST:api:invitation api:account api:account_name
        api:account_email api:account_password api:tokens api:account_data api:account_delete
    """,
    # Only `player` has ended today's attempt, so only they may watch another solve of it.
    PLAYER: """
        attempt attempt_result play_again watch watch_result account_revoke
        api:attempt api:presses api:hint api:give_up api:review api:watch api:token
        league_link league_delete league_remove league_hand_over POST:league_members
        DELETE:api:league api:league_name api:league_link api:league_owner api:league_member
    """,
    MEMBERS: """
        league league_day league_current_season league_season league_csv league_winners
        league_members league_leave
        api:league api:league_leave api:league_today api:league_day api:league_current_season
        api:league_season api:league_csv api:league_winners
    """,
    STAFF: """
        admin:index admin:password_change admin:password_change_done admin:jsi18n
        admin:app_list
        admin:admin_logentry_changelist admin:admin_logentry_change admin:admin_logentry_history
    """,
    CURATORS: """
        admin:puzzles_daily_changelist admin:puzzles_daily_change admin:puzzles_boards
        admin:puzzles_fill admin:puzzles_fill_confirm admin:puzzles_day admin:puzzles_day_assign
        admin:puzzles_day_move admin:puzzles_day_reroll admin:puzzles_day_keep
        admin:puzzles_day_clear admin:puzzles_day_void admin:puzzles_day_restore
        admin:puzzles_batch_changelist admin:puzzles_batch_add admin:puzzles_batch_progress
        admin:puzzles_batch_stop admin:puzzles_batch_change
        admin:puzzles_puzzle_changelist admin:puzzles_puzzle_add admin:puzzles_puzzle_change
        admin:puzzles_puzzle_history admin:puzzles_puzzle_delete admin:puzzles_puzzle_check
        admin:puzzles_puzzle_status admin:puzzles_puzzle_reveal admin:puzzles_puzzle_test
        admin:puzzles_puzzle_retry admin:puzzles_recipe_changelist admin:puzzles_recipe_change
        admin:puzzles_import admin:puzzles_import_preview admin:puzzles_export
    """,
    MODERATORS: """
        api:moderation_players api:hide_player api:unhide_player api:moderation_results
        api:fast_solves api:strike_result api:restore_result api:approve_result
        admin:puzzles_attempt_changelist admin:puzzles_attempt_change admin:puzzles_attempt_history
        admin:puzzles_attempt_moderate admin:players_player_changelist admin:players_player_change
        admin:players_player_history admin:players_player_moderate
    """,
    ADMINS: """
        admin:players_player_add admin:players_player_delete POST:admin:players_player_change
        admin:auth_user_password_change admin:auth_group_changelist admin:auth_group_add
        admin:auth_group_change admin:auth_group_history admin:auth_group_delete
    """,
    NOBODY: """
        admin:autocomplete admin:puzzles_attempt_add admin:puzzles_attempt_delete
        POST:admin:puzzles_attempt_change admin:admin_logentry_add admin:admin_logentry_delete
        POST:admin:admin_logentry_change
    """,
}

WHO_MAY = {name: who for who, names in _ROUTES.items() for name in names.split()}
