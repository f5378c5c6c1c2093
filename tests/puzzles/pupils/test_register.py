import pytest

from puzzles.core.errors import Invalid
from puzzles.pupils import pupil_names, register

BOTH = ["Zoë Okafor", "Sam O'Neil-Ray"]


def names_in(text, **options):
    return [entry.name for entry in register.read(text, **options).entries]


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Okafor\nSam O'Neil-Ray",
        "\ufeff  Zoë\xa0 Okafor \r\n\r\n\rSam O'Neil-Ray\r\n",
        "1. Zoë Okafor\n2) Sam O'Neil-Ray",
        "1 Zoë Okafor\n02.Sam O'Neil-Ray",
        "• Zoë Okafor\n- Sam O'Neil-Ray",
        "Okafor, Zoë\nO'Neil-Ray,Sam",
        "Class 5B\nTeacher: Ms Rivera\n\n1. Okafor, Zoë\n2. O'Neil-Ray, Sam\nTotal: 2",
        "Hillside School\nName\nZoë Okafor\nName\nSam O'Neil-Ray",
        "Surname, Name\nOkafor, Zoë\nO'Neil-Ray, Sam",
        "Name\nOkafor, Zoë\nO'Neil-Ray, Sam",
        'No.,Pupil\'s name,Born\n1,"Okafor, Zoë",2016-01-02\n2,"O\'Neil-Ray, Sam",2016-03-04',
        "ID\tLast name\tFirst name\tHouse\n7\tOkafor\tZoë\tRed\n8\tO'Neil-Ray\tSam\tBlue\n\t\t\t",
        "Parent name\tStudent name\nAmy Okafor\tZoë Okafor\nJo Ray\tSam O'Neil-Ray",
        "Name;Vorname\nOkafor;Zoë\nO'Neil-Ray;Sam",
        "Apellidos\tNombre\nOkafor\tZoë\nO'Neil-Ray\tSam",
        "NOM;Prénom\nOkafor;Zoë\nO'Neil-Ray;Sam",
        'Name\tNote\nZoë Okafor\t"Sits at\nthe front"\nSam O\'Neil-Ray\t',
        "S104\tZoë\tOkafor\tF\t5B\nS105\tSam\tO'Neil-Ray\tM\t5B",
        "1\tOkafor, Zoë\tRed\n2\tO'Neil-Ray, Sam\tBlue",
        "1   Okafor, Zoë   02/01/2016\n2   O'Neil-Ray, Sam   04/03/2016",
        "Okafor, Zoë <zoe@example.org>; O'Neil-Ray, Sam <sam@example.org>",
        "First name,Last name,Note\nZoë,Okafor,a;b\nSam,O'Neil-Ray,",
        "Okafor, Zoë,Red\nO'Neil-Ray, Sam,Blue",
        "| Name |\n|---|\n| Zoë Okafor |\n| Sam O'Neil-Ray |",
    ],
)
def test_a_register_in_any_form_gives_the_same_names(text):
    assert names_in(text) == BOTH


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada, Ben, Cy\nDee, Eve, Flo", ["Ada", "Ben", "Cy", "Dee", "Eve", "Flo"]),
        ("King, Martin, Jr.", ["Martin Jr. King"]),
        ("Smith, M\nJones, A", ["M Smith", "A Jones"]),
        ('"Bobby" Smith\nAda', ['"Bobby" Smith', "Ada"]),
        ("Student 1\nStudent 2", ["Student 1", "Student 2"]),
        ("Page, Amy\nList, Tom", ["Amy Page", "Tom List"]),
        ("氏名\n山田 太郎\n李", ["山田 太郎", "李"]),
        ("ليلى حسن\nİpek Işık", ["ليلى حسن", "İpek Işık"]),
    ],
)
def test_unusual_names_are_kept(text, names):
    assert names_in(text) == names


def test_every_line_is_either_a_name_or_shown_as_left_out():
    reading = register.read("Class 5B\nName\nAda\n12/03/2016\nben@example.org")
    assert [entry.name for entry in reading.entries] == ["Ada"]
    assert reading.left_out == ["Class 5B", "Name", "12/03/2016", "ben@example.org"]


def test_two_columns_with_no_heading_can_be_swapped():
    text = "Okafor\tZoë\nO'Neil-Ray\tSam"
    assert register.read(text).order_is_a_guess
    assert names_in(text, swapped=True) == BOTH


def test_namesakes_are_numbered_around_the_numbers_already_given():
    assert pupil_names.told_apart(["Sam", "SAM", "Sam 2"]) == ["Sam", "SAM 3", "Sam 2"]


def test_too_much_text_is_refused():
    with pytest.raises(Invalid, match="too much text"):
        register.read("a" * (register.MAX_CHARACTERS + 1))
