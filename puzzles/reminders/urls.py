from django.urls import path

from puzzles.reminders import views
from puzzles.reminders.api import ReminderView

pages = [
    path("reminder/", views.reminder_page, name="reminder"),
    path("reminder/daily-puzzle.ics", views.calendar, name="reminder_calendar"),
]

api = [path("account/reminder/", ReminderView.as_view(), name="account_reminder")]
