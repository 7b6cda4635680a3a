"""`teach`: learn a deck that the built-in reader does not know."""

import argparse
import json
import sys
from pathlib import Path

from companion.cli.files import PICTURES, named_files
from companion.cli.options import Commands, share
from companion.errors import InputError
from companion.euchre.cards import Card


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "teach",
        help="learn an unusual deck from photos",
        description="Learn a deck from one photo of it in four rows (clubs, diamonds, hearts, spades; "
        "9, 8 or 7 to A), or from photos of single cards named for them (JH.jpg, joker.jpg). "
        "Teaching a name again adds to it.",
    )
    parser.add_argument("name", metavar="NAME", help="what --deck will call it")
    parser.add_argument("photos", nargs="+", metavar="PHOTO", help="a photo, a folder of them, or *.jpg")
    parser.add_argument("--fresh", action="store_true", help="first forget what this name was taught before")
    parser.add_argument(
        "--annotate", type=Path, metavar="DIR", help="save a picture of what was learned here"
    )
    share(parser, "--json")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from companion.vision.reading.decks import is_taught, load_deck, save_deck
    from companion.vision.reading.teaching import Teacher
    from companion.vision.sources.pictures import read_picture, write_picture

    adding = not args.fresh and is_taught(args.data_dir, args.name)
    teacher = Teacher(args.name, load_deck(args.data_dir, args.name) if adding else None)
    # A card's own photo corrects the rows, so it comes after them wherever its name sorts.
    photos, unused = sorted(named_files(args.photos, PICTURES), key=lambda p: bool(_named_for(p))), []
    for photo in photos:
        picture, card = read_picture(photo), _named_for(photo)
        try:
            if card:
                teacher.show_card(card, picture)
            else:
                teacher.show_rows(picture)
        except InputError as error:
            unused.append(f"{photo}: {error}")
    if len(unused) == len(photos):
        raise InputError(unused[0])
    save_deck(args.data_dir, teacher.deck())
    for reason in unused:
        print("euchre-companion: not used:", reason, file=sys.stderr)

    sheet = (args.annotate or args.data_dir / "decks") / "learned.png"
    sheet.parent.mkdir(parents=True, exist_ok=True)
    write_picture(sheet, teacher.sheet())
    learned, again = [*map(str, teacher.learned)], [*map(str, teacher.again)]
    if args.json:
        print(json.dumps({"deck": teacher.name, "learned": learned, "again": again, "picture": str(sheet)}))
        return
    known = (
        "the joker"
        if learned == ["B"]
        else f"{len(learned)} of {len(learned + again)} cards: {' '.join(learned)}"
    )
    print(f"{teacher.name}: knows {known}\nSee what it learned in {sheet}")
    if again:
        print(f"Show these again, each in a photo named for it, such as {again[0]}.jpg: {' '.join(again)}")


def _named_for(photo: Path) -> Card | None:
    try:
        return Card.parse(photo.stem)
    except InputError:
        return None
