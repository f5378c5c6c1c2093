from tests.access.people import ACCOUNTS, ANYONE, PLAYER

ROUTES = {
    ANYONE: """
        account_signup account_login account_logout account_reset_password
        account_reset_password_done account_choose_password api:signup api:login api:account_logout
        api:password_reset api:account_choose_password
    """,
    ACCOUNTS: """
        account_settings account_email account_change_password account_tokens account_data
        account_delete api:account api:account_name api:account_email api:account_password
        api:tokens api:account_data api:account_delete account_guest_play account_revoke
        account_confirm_email account_send_confirmation
        account_anonymity api:account_anonymity
    """,
    PLAYER: "POST:account_revoke api:token",
}
