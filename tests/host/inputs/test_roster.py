from pathlib import Path

import pytest

from sixfour.errors import UserError
from sixfour.inputs import roster
from sixfour.inputs.columns import ColumnsNeeded, SheetChoices

SAMPLES = Path(__file__).with_name("samples")
FOUR = ["Ann Lee", "Bob Marsh", "Cy Olsen", "Dee Roy"]
SHEET = (SAMPLES / "roster.csv").read_text(encoding="utf-8")
NAMES = [
    "Ann Lee", "Bob Marsh", "Cy O'Neil", "Zoë Roy", "Raj Patel", "Walt Kowalski", "Mia de la Cruz",
    "Lou Smith", "Ann Weber",
]  # fmt: skip
LINES = "\n".join(NAMES)


def read_roster(data, **options):
    return roster.read_roster(data, **options).names


def sample(name, **options):
    return roster.read_roster((SAMPLES / name).read_bytes(), **options)


@pytest.mark.parametrize(
    "data",
    [
        SHEET.encode(),
        SHEET.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        SHEET.replace(",", "\t").encode("utf-16"),
        SHEET.replace("First name,Last name", "FIRST_NAME , Surname").encode("utf-8-sig"),
        f"Euchre sign-up,,\n,,\n{SHEET},,\nTotal,,9\n".encode(),
        "\n".join(",".join(line.split(",")[::-1]) for line in SHEET.splitlines()).encode(),
        (
            "Timestamp,Team name,Your name (required)\n" + "".join(f"1/2,x,{n}\n" for n in NAMES)
        ).encode(),
        f"```\n{SHEET}```".encode(),
        LINES.encode(),
        f"Name\n{LINES}".encode(),
        LINES.replace("\n", "  \r\n\r\n").replace("ë", "e\u0308").encode(),
        "".join(f"{number}. {name}\n" for number, name in enumerate(NAMES, 1)).encode(),
        "".join(f"{number}\t{name}\t\n" for number, name in enumerate(NAMES, 1)).encode(),
        "".join(name.replace(" ", "\t", 1) + "\n" for name in NAMES).encode(),
        ", ".join(NAMES).encode(),
        f"Friday Euchre sign-up\n\nWho is coming:\n{LINES}\n-----".encode(),
        "".join(f"{at}. {name}\n" for at, name in enumerate([*NAMES, "", "____"], 1)).encode(),
        "".join(f"{number} {name}\n" for number, name in enumerate(NAMES, 1)).encode(),
        "".join(f"☐ {name} (paid)\n" for name in NAMES).encode(),
        ", ".join(f"{name} <someone@example.org>" for name in NAMES).encode(),
        "".join(f"{name}\t(555) 010-0199\ta.b@example.org\n" for name in NAMES).encode(),
        "".join(f"{name} - 555-0199\n" for name in NAMES).encode(),
        ("| Name | Paid |\n|---|---|\n" + "".join(f"| {name} | y |\n" for name in NAMES)).encode(),
        SHEET.replace("First name,Last name", "Name (First),Name - Last").encode(),
        f"Name of player\n{LINES}".encode(),
    ],
    ids=range(25),
)
def test_a_roster_as_people_make_them(data):
    assert read_roster(data) == NAMES


@pytest.mark.parametrize("header", ["", "Name\n", "Players\nName\n"])
def test_a_name_that_looks_like_a_heading_is_still_a_player(header):
    names = ["Player 1", "Player 2", "Guest", "7"]
    assert read_roster((header + "\n".join(names)).encode()) == names


@pytest.mark.parametrize("header", ["", "Name\n"])
def test_a_comma_in_a_list_of_names_is_part_of_the_name(header):
    names = ["Lee, Ann", "Marsh, Bob", "Cy O'Neil, Jr.", "Roy, Zoë"]
    assert read_roster((header + "\n".join(names)).encode()) == names


@pytest.mark.parametrize(
    "line", ["Eli, Flo, Gus", "Eli/Flo", "Eli (maybe)", "Eli +1", "10/1/2026 9:00", '"Eli\nFlo']
)
def test_a_line_that_may_not_be_one_name_is_pointed_out(line):
    read = roster.read_roster(f"{LINES}\nMary-Jo Day, Jr.\n{line}".encode())
    assert read.notes == [f"Check what was read as one name: '{read.names[-1]}'."]


@pytest.mark.parametrize(
    "text", ["Ann & Bob\nCy and Dee", "Name,Partner\nAnn,Bob\nCy,Dee", "Ann\nBob\nCy\nDee"]
)
def test_fixed_partners(text):
    assert read_roster(text.encode(), in_pairs=True) == ["Ann", "Bob", "Cy", "Dee"]


@pytest.mark.parametrize(
    "text", ["Ann & Bob\nEli\nCy & Dee\nFlo", "Name,Partner\nAnn,Bob\nEli,TBD\nCy,Dee\nFlo,"]
)
def test_someone_with_no_partner_splits_no_pair(text):
    assert read_roster(text.encode(), in_pairs=True) == ["Ann", "Bob", "Cy", "Dee", "Eli", "Flo"]


@pytest.mark.parametrize("header", ["Name,Partner", "Player 1,Player 2", "Name,Name"])
def test_a_second_column_of_names_plays_though_partners_rotate(header):
    text = f"{header}\nAnn,Bob\nCy,Dee\nBob,Ann"
    assert read_roster(text.encode()) == ["Ann", "Bob", "Cy", "Dee"]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"Ann\nBob\n ANN", "lines 1 and 3"),
        (b"Ann\n" + b"x" * 41, "line 2 .* at most 40"),
        (b"Ann,Lee,yes\nBob,Marsh,no", "does not say which columns hold the names"),
        (b"Ann,yes\nBob,no\nCy,yes", "does not say which columns hold the names"),
        (b"PK\x03\x04", "save it as CSV"),
        (b"x\n" * 100_001, "at most 200 KB"),
        (b"x\n" * 2001, "at most 2,000 lines"),
        (b"Ann\n" + b"(" * 40_000, "line 2 .* at most 40"),
        (b"Name,Partner\nAnn Lee,Cy\nCy Olsen,Ann", "line 2 .* write the whole name"),
    ],
    ids=range(9),
)
def test_a_roster_that_cannot_be_used_says_why(data, why):
    with pytest.raises(UserError, match=why):
        read_roster(data)


@pytest.mark.parametrize(
    ("file", "names", "note"),
    [
        ("member-cell.csv", [*FOUR, "Eve Hart"], "'Last name'. Not read: 'Ticket type'."),
        ("google-forms.csv", FOUR, "Read names from 'What's your name?'. Not read: 'Timestamp'."),
        ("ms-forms.csv", FOUR, "Read names from 'Your name'."),
        ("buyer-and-attendee.csv", FOUR, "from 'Attendee first name' and 'Attendee last name'"),
        ("two-lists.txt", ["Ann", "Bob", "Cy", "Dee", "Eli", "Flo"], "line 4, 'Players:'"),
        ("cp1252-lf.csv", ["Dee Roy–Hart", *FOUR[:3]], "cp1252 was assumed"),
        ("name-of-partner.csv", ["Ann Lee", "Cy Olsen", "Bob Marsh", "Dee Roy"], "partners from"),
    ],
)
def test_sign_up_sheets_give_their_players_and_say_how(file, names, note):
    read = sample(file, in_pairs=True)
    assert read.names == names
    assert note in " ".join(read.notes)
    assert sample(file, choices=read.preview.choices, in_pairs=True).names == names


def test_another_code_page_is_pointed_out_and_can_be_given():
    assert "cp1252 was assumed" in " ".join(sample("cp1250.csv").notes)
    read = sample("cp1250.csv", choices=SheetChoices(encoding="cp1250"))
    assert read.names == ["Łucja Wąs", "Jiří Černý", "Ann Lee", "Bob Marsh"]
    assert "assumed" not in " ".join(read.notes)


@pytest.mark.parametrize("cell", ["Need a partner", "please assign me one", "Anyone", "?", "N/A"])
def test_a_cell_that_asks_for_a_partner_is_nobody(cell):
    text = f"Name,Partner\nEli,{cell}\nAnn,Bob\nBob,\nFlo,{cell}"
    assert read_roster(text.encode(), in_pairs=True) == ["Ann", "Bob", "Eli", "Flo"]


def test_two_people_cannot_have_the_same_fixed_partner():
    text = b"Name,Partner\nAnn,Bob\nCy,Bob"
    assert read_roster(text) == ["Ann", "Bob", "Cy"]
    with pytest.raises(UserError, match=r"lines 2 and 3 .* give Bob different partners"):
        read_roster(text, in_pairs=True)


@pytest.mark.parametrize(
    "text",
    [
        "Timestamp,Who is coming?\n10/1/2026 9:00,Ann Lee\n10/1/2026 9:01,Bob Marsh",
        "Name,Your name\nGus Payer,Ann Lee\nBob Marsh,Bob Marsh",
        "Name,Guest name\nGus Payer,Ann Lee\nGus Payer,Bob Marsh",
        "Wer zahlt,Wer spielt\nGus Payer,Ann Lee\nGus Payer,Bob Marsh",
    ],
)
def test_headings_that_leave_a_choice_are_asked_about(text):
    with pytest.raises(ColumnsNeeded) as asked:
        read_roster(text.encode())
    column = asked.value.preview.columns[1]
    assert (column.letter, column.samples) == ("B", FOUR[:2])
    by_heading = SheetChoices({"name": [column.heading.upper()]})
    by_letter = SheetChoices({"name": ["b"]}, has_heading=True)
    for choices in (by_heading, by_letter):
        assert read_roster(text.encode(), choices=choices) == FOUR[:2]


def test_a_column_that_is_not_there_is_named_with_those_that_are():
    with pytest.raises(UserError, match="no column 'Nom'; the headings are 'First name', 'Last"):
        sample("roster.csv", choices=SheetChoices({"name": ["Nom"]}))


def test_each_line_that_is_left_out_is_named():
    read = roster.read_roster(b"Fall social\nName,Paid\nAnn,y\n,n\nWait list,\nCy,n")
    assert read.names == ["Ann"]
    assert read.notes[1:] == [
        "Left out line 1, 'Fall social': it is above the heading.",
        "Left out line 4, 'n': it has no name.",
        "Left out line 5, 'Wait list': it is the waiting list.",
        "Left out line 6, 'Cy, n': it is the waiting list.",
    ]


def test_typed_names_play_beside_a_file_and_nobody_twice():
    assert sample("ms-forms.csv", typed="Zoë\nann lee").names == [*FOUR, "Zoë"]
    assert read_roster(b"", typed="Zoë\nAnn") == ["Zoë", "Ann"]
