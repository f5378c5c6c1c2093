"""The only modules here that import Pillow. Nothing imports them until a picture is wanted."""
