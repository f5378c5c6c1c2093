from tests.access.people import ACCOUNTS, ANYONE, PLAYER

ROUTES = {
    ANYONE: "pack_worksheet",
    ACCOUNTS: "pack_key",
    PLAYER: """
        assignments assignment assignment_new assignment_edit assignment_delete assignment_play
        assignment_changes assignment_csv assignment_cell assignment_worksheet assignment_key
        pupil_history pupil_try pupil_try_result
        api:assignments api:assignment api:assignment_play
    """,
}
