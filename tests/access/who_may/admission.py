from tests.access.people import ACCOUNTS

# Anyone else is sent to sign up.
ROUTES = {ACCOUNTS: "site_invitation"}
