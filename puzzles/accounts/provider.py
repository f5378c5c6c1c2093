"""The site's OpenID Connect provider. Import it only on use: it loads requests and jwt."""

from typing import Any

from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider

from puzzles.accounts.ways_in import PROVIDER_ID


class SiteProvider(OpenIDConnectProvider):  # type: ignore[misc]
    def __init__(self, request: Any, configured: Any) -> None:
        self.identity_prefix = configured.identity_prefix
        app = SocialApp(
            provider=self.id,
            provider_id=PROVIDER_ID,
            name=configured.name,
            client_id=configured.client_id,
            secret=configured.secret,
            settings={"server_url": configured.issuer, "oauth_pkce_enabled": True},
        )
        super().__init__(request, app=app)

    def sociallogin_from_response(self, request: Any, response: dict[str, Any]) -> Any:
        login = super().sociallogin_from_response(request, response)
        # When the person last proved who they are there, if the provider says.
        login.proved_at = response.get("id_token", {}).get("auth_time")
        return login

    def extract_uid(self, data: dict[str, Any]) -> str:
        return f"{self.identity_prefix}{super().extract_uid(data)}"

    def extract_extra_data(self, data: dict[str, Any]) -> dict[str, Any]:
        """allauth would store all that the provider says of the person."""
        return {}
