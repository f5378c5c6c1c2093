"""What a chat's crawler does, with no cookies, and how to read what it gets."""

import re
from html import unescape
from io import BytesIO

from django.test import Client
from PIL import Image


def tags_of(path, client=None):
    page = (client or Client()).get(path, follow=True).text
    found = re.findall('<meta (?:property|name)="([^"]+)" content="([^"]*)"', page)
    return {name: unescape(content) for name, content in found}


def unfurled(path):
    answer = Client().get(tags_of(path)["og:image"])
    assert (answer.status_code, answer["Content-Type"]) == (200, "image/png")
    return answer.content


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


def colour_at(png, x, y):
    red, green, blue = opened(png).getpixel((round(x), round(y)))
    if red > 190:
        return "white" if blue > 170 else "gold"
    return "black" if green - red < 15 else "felt"
