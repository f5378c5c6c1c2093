from tests.access.people import ANYONE, CURATORS

ROUTES = {
    ANYONE: "packs pack pack_play api:packs api:pack api:pack_play",
    CURATORS: """
        admin:puzzles_pack_changelist admin:puzzles_pack_add admin:puzzles_pack_change
        admin:puzzles_pack_history admin:puzzles_pack_delete admin:puzzles_pack_test
        admin:puzzles_pack_pick admin:puzzles_pack_include admin:puzzles_pack_remove
        admin:puzzles_pack_reorder admin:puzzles_pack_publish admin:puzzles_pack_withdraw
        admin:puzzles_pack_report
    """,
}
