"""What the desk's overview shows of the moderators' queue."""

from django import template

from puzzles.moderation import cases

register = template.Library()
register.filter("open_reports", cases.count_reports_for)
