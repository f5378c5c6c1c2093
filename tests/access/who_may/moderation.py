from tests.access.people import ACCOUNTS, ADMINS, MODERATORS, NOBODY

ROUTES = {
    ACCOUNTS: "report_player report_from_table api:report_player",
    MODERATORS: """
        api:moderation_queue api:reset_name api:restore_name api:dismiss_name api:reopen_name
        api:dismiss_result api:reopen_result admin:puzzles_report_changelist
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
        admin:players_player_sign_out
    """,
    NOBODY: """
        admin:puzzles_attempt_add admin:puzzles_attempt_delete POST:admin:puzzles_attempt_change
    """,
}
