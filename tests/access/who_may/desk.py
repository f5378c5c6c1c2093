from tests.access.people import CURATORS, NOBODY, STAFF

ROUTES = {
    STAFF: """
        admin:admin_logentry_changelist admin:admin_logentry_change admin:admin_logentry_history
    """,
    CURATORS: """
        admin:puzzles_daily_changelist admin:puzzles_daily_change admin:puzzles_boards
        admin:puzzles_fill admin:puzzles_fill_confirm admin:puzzles_day admin:puzzles_day_assign
        admin:puzzles_day_move admin:puzzles_day_reroll admin:puzzles_day_keep
        admin:puzzles_day_clear admin:puzzles_day_void admin:puzzles_day_restore
        admin:puzzles_day_replace admin:puzzles_day_misfit
        admin:puzzles_batch_changelist admin:puzzles_batch_add admin:puzzles_batch_progress
        admin:puzzles_batch_stop admin:puzzles_batch_change admin:puzzles_puzzle_changelist
        admin:puzzles_puzzle_add admin:puzzles_puzzle_change admin:puzzles_puzzle_history
        admin:puzzles_puzzle_delete admin:puzzles_puzzle_check admin:puzzles_puzzle_status
        admin:puzzles_puzzle_reveal admin:puzzles_puzzle_test admin:puzzles_puzzle_retry
        admin:puzzles_recipe_changelist admin:puzzles_recipe_change admin:puzzles_import
        admin:puzzles_import_preview admin:puzzles_export admin:puzzles_pack_export
    """,
    NOBODY: """
        admin:admin_logentry_add admin:admin_logentry_delete POST:admin:admin_logentry_change
    """,
}
