"""`recognize`: read the cards in photos."""

import argparse
import json
import sys
from pathlib import Path

from companion.cli.files import PICTURES, named_files
from companion.cli.options import Commands, share
from companion.errors import InputError


def add(commands: Commands) -> None:
    parser = commands.add_parser("recognize", help="read the cards in photos")
    parser.add_argument("images", nargs="+", metavar="IMAGE", help="a photo, a folder of them, or *.jpg")
    parser.add_argument("--annotate", type=Path, metavar="DIR", help="save pictures of what was seen here")
    share(parser, "--json", "--deck")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from companion.vision.reading.decks import load_deck
    from companion.vision.reading.listing import list_cards
    from companion.vision.reading.marking import mark_cards
    from companion.vision.reading.recognizer import Recognizer
    from companion.vision.sources.pictures import read_picture, write_picture

    recognizer = Recognizer([load_deck(args.data_dir, name) for name in args.deck])
    if args.annotate:
        args.annotate.mkdir(parents=True, exist_ok=True)
    images, failed = [], False
    for name in args.images:
        try:
            # A name that is given outright is printed as it was typed.
            images += [name if path == Path(name) else str(path) for path in named_files([name], PICTURES)]
        except InputError as error:
            failed = _pass_over(error)
    taken = {Path(image).resolve() for image in images}
    for image in images:
        try:
            picture = read_picture(image)
        except InputError as error:
            failed = _pass_over(error)
            continue
        cards = recognizer.cards(picture)
        if args.json:
            print(json.dumps(list_cards(image, cards)), flush=True)
        else:
            named = [f"{c.card}" + (f" ({c.confidence:.0%})" if c.confidence < 0.95 else "") for c in cards]
            print(f"{image}: {' '.join(named) or 'no cards'}", flush=True)
        if args.annotate:
            write_picture(_free_name(args.annotate, Path(image).stem, taken), mark_cards(picture, cards))
    return int(failed)


def _pass_over(error: InputError) -> bool:
    """One bad file does not lose the rest of the batch."""
    print("euchre-companion:", " ".join(str(error).splitlines()), file=sys.stderr)
    return True


def _free_name(folder: Path, stem: str, taken: set[Path]) -> Path:
    """A name that overwrites neither a photo being read nor this run's picture of another."""
    path, number = (folder / f"{stem}.jpg").resolve(), 1
    while path in taken:
        number += 1
        path = (folder / f"{stem}-{number}.jpg").resolve()
    taken.add(path)
    return path
