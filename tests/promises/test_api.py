"""The HTTP API may only gain."""

import pytest

from tests.promises import snapshot
from tests.promises.api_changes import losses

PRESSES = "/api/v1/attempts/{attempt_id}/presses/"


def test_the_api_has_all_that_was_released():
    assert losses(snapshot.released(), snapshot.current()) == []


def losses_after(change):
    """`change` gets the route that saves presses, and the components."""
    changed = snapshot.released()
    change(changed["paths"][PRESSES], changed["components"]["schemas"])
    return losses(snapshot.released(), changed)


def field(components, name):
    component, name = name.split(".")
    return components[component]["properties"][name]


def query(**more):
    return {"in": "query", "name": "why", "schema": {"type": "string"}, **more}


LOSSES = {
    " is gone": lambda route, _: route.clear(),
    " 409 is gone": lambda route, _: route["post"]["responses"].pop("409"),
    " admits fewer callers": lambda route, _: route["post"]["security"].remove({}),
    ".query.why is now required": lambda route, _: route["post"]["parameters"].append(
        query(required=True)
    ),
    " body.why is now required": lambda _, c: c["PressesRequest"]["required"].append("why"),
    " body.cells is gone": lambda _, c: c["PressesRequest"]["properties"].pop("cells"),
    " body.cells has a tighter maxItems": lambda _, c: field(c, "PressesRequest.cells").update(
        maxItems=9
    ),
    " 200.par is gone": lambda _, c: c["PlayedAttempt"]["properties"].pop("par"),
    " 200.par may now be left out": lambda _, c: c["PlayedAttempt"]["required"].remove("par"),
    " 200.id may now be null": lambda _, c: field(c, "PlayedAttempt.id").update(nullable=True),
    " 200.presses[] has another type": lambda _, c: field(c, "PlayedAttempt.presses").update(
        items={"type": "string"}
    ),
    " 200.state has lost 'given_up'": lambda _, c: c["PlayedAttempt"]["properties"].update(
        state={"type": "string", "enum": ["playing", "solved"]}
    ),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_loss_is_named(loss):
    assert f"POST {PRESSES}{loss}" in losses_after(LOSSES[loss])


def test_gains_need_no_new_snapshot():
    def gain(route, components):
        route["get"] = route["post"]
        route["post"]["parameters"].append(query())
        components["PressesRequest"]["required"].remove("offset")
        for component in components.values():
            component.get("enum", []).append("more")
            component.get("properties", {})["more"] = {"type": "string"}
        components["PlayedAttempt"]["required"].append("more")

    assert losses_after(gain) == []
