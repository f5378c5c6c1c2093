from tests.access.people import ANYONE, PLAYER

ROUTES = {
    ANYONE: "class_code class_logout pupil_account api:code_login",
    PLAYER: """
        class_pupils class_pupils_add class_pupils_cards class_pupils_move class_pupils_hand_over
        class_pupils_delete class_pupil class_pupil_data api:class_pupils api:class_pupil_code
    """,
}
