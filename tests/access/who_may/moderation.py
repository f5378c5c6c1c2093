from tests.access.people import ADMINS, MODERATORS, NOBODY

ROUTES = {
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
        admin:puzzles_attempt_add admin:puzzles_attempt_delete POST:admin:puzzles_attempt_change
    """,
}
