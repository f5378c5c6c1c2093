"""Usage: python play_practice.py SITE TOKEN"""

import json
import sys
from urllib.request import Request, urlopen

site, token = sys.argv[1:]
headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}


def post(path, body):
    request = Request(f"{site}/api/v1/{path}", json.dumps(body).encode(), headers)
    with urlopen(request) as response:
        return json.load(response)


attempt = post("practice/", {"width": 5, "height": 5, "par": 6})
cells = post("solve/", {"board": "/".join(attempt["board"])})["cells"]
attempt = post(f"attempts/{attempt['id']}/presses/", {"offset": 0, "cells": cells})
print(attempt["state"], "in", attempt["score"])
