from tests.access.people import ANYONE, NOBODY, STAFF

ROUTES = {
    ANYONE: "healthz compete more api_schema api_docs admin:login admin:logout",
    STAFF: """
        admin:index admin:password_change admin:password_change_done admin:jsi18n admin:app_list
    """,
    NOBODY: "admin:autocomplete metrics",
}
