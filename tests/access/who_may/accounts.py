from tests.access.people import ACCOUNTS, ANYONE, NOBODY, PLAYER

ROUTES = {
    ANYONE: """
        account_signup account_login account_logout account_reset_password
        account_reset_password_done account_choose_password api:signup api:login api:account_logout
        api:password_reset api:account_choose_password account_passkey_signup
    """,
    # With no passkey to show, a stranger is sent back from account_passkey_login.
    ACCOUNTS: """
        account_settings account_email account_change_password account_tokens account_data
        account_delete api:account api:account_name api:account_email api:account_password
        api:tokens api:account_data api:account_delete account_guest_play account_revoke
        account_confirm_email account_send_confirmation
        account_anonymity api:account_anonymity account_reauthenticate account_passkey_proof
        account_ways_in account_add_passkey account_passkey_login
    """,
    # The site has no provider here.
    NOBODY: "account_provider openid_connect_callback socialaccount_signup",
    PLAYER: "POST:account_revoke api:token",
}
