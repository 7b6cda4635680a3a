"""How everyone stands, over one evening or over several."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from companion.euchre.game import Game
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Player
from companion.evening.evening import Evening
from companion.evening.plan import Ranking
from companion.records.evening_log import GameResult, against, sides

TIEBREAKS = {
    Ranking.POINTS: "Ranked by points a game, then by share of games won, then by fewest points against.",
    Ranking.WINS: "Ranked by share of games won, then by points a game, then by fewest points against.",
    Ranking.TOTAL: "Ranked by total points, then by games won, then by fewest points against.",
}
TOO_FEW = "Ranked last for playing under half as many games as others."


@dataclass(frozen=True)
class TallyCard:
    """One player's tally."""

    games: Fraction = Fraction()
    """Players who shared a seat share its game, and its win, by the hands that each played."""
    wins: Fraction = Fraction()
    """A tie is half."""
    points: int = 0
    against: int = 0
    loners: int = 0
    euchres: int = 0
    best: int = 0
    """The most points in one game."""

    def __add__(self, other: "TallyCard") -> "TallyCard":
        sums = {name: count + getattr(other, name) for name, count in vars(self).items()}
        return TallyCard(**{**sums, "best": max(self.best, other.best)})

    def a_game(self, count: Fraction | int) -> Fraction:
        return count / self.games if self.games else Fraction()


@dataclass(frozen=True)
class Standing:
    player: Player
    card: TallyCard
    too_few: bool
    rank: int = 1
    """Players who are level on every count share one."""


def standings(evening: Evening) -> list[Standing]:
    """Ranks the players by the games that are over, best first."""
    return ranked(cards(evening), evening.ranking)


def winners(evening: Evening) -> tuple[Player, ...]:
    """Nobody has won until the evening is over and every score is in."""
    if not evening.over or evening.missing:
        return ()
    return tuple(line.player for line in standings(evening) if line.rank == 1 and line.card.games)


def cards(evening: Evening) -> dict[Player, TallyCard]:
    """Tallies everyone who is here or has played. A guest with no name has none."""
    parts = [(player, TallyCard()) for player in evening.here]
    byes = (bye for each in evening.rounds for bye in each.byes)
    parts += [(player, TallyCard(Fraction(1), Fraction(1), points)) for player, points in byes]
    for place in evening.places():
        if result := evening.result(place):
            game = evening.games.get(place)
            shares = added(_by_hand(game) if game else _whole(evening.sitting(place), result))
            parts += [(player, replace(card, best=card.points)) for player, card in shares.items()]
    return {player: card for player, card in added(parts).items() if player.name}


def added(parts: Iterable[tuple[Player, TallyCard]]) -> dict[Player, TallyCard]:
    """Sums each player's cards. A game may know a player by an earlier name, so ids decide who is who."""
    sums: dict[str, tuple[Player, TallyCard]] = {}
    for player, card in parts:
        known, so_far = sums.get(player.id or player.name, (player, TallyCard()))
        sums[player.id or player.name] = known, so_far + card
    return dict(sums.values())


def ranked(cards: dict[Player, TallyCard], ranking: Ranking) -> list[Standing]:
    """Except by total points, players are compared by the game, so that sitting out costs nothing."""
    most = 0 if ranking is Ranking.TOTAL else max((card.games for card in cards.values()), default=0)

    def merit(line: Standing) -> tuple[Fraction | int, ...]:
        card = line.card
        if ranking is Ranking.TOTAL:
            return -card.points, -card.wins, card.against
        counts = (card.points, card.wins) if ranking is Ranking.POINTS else (card.wins, card.points)
        return line.too_few, *(-card.a_game(count) for count in counts), card.a_game(card.against)

    lines = [Standing(player, card, 2 * card.games < most) for player, card in cards.items()]
    lines.sort(key=lambda line: (merit(line), line.player.name.casefold()))
    merits = list(map(merit, lines))
    return [replace(line, rank=1 + merits.index(each)) for line, each in zip(lines, merits, strict=True)]


def _whole(players: tuple[Player, ...], result: GameResult) -> Iterator[tuple[Player, TallyCard]]:
    loners = dict(zip(players, result.loners, strict=False))
    for side, together in sides(players).items():
        points, lost = result.score[side], against(players, result.score, side)
        for player in together:
            yield (
                player,
                TallyCard(
                    Fraction(1), _win(points, lost), points, lost, loners[player], result.euchres[side]
                ),
            )


def _by_hand(game: Game) -> Iterator[tuple[Player, TallyCard]]:
    """Points that were set by hand go to whoever played the next hand, or else the last."""
    hands = zip(game.hands, game.scores, strict=True)
    played = [(hand, score) for hand, score in hands if hand.over and not hand.undealt] or [
        (game.hand, game.score)
    ]
    share, before, seating = Fraction(1, len(played)), Score(), game.seating
    for hand, score in (*played[:-1], (played[-1][0], game.score)):
        gained, before = score - before, score
        euchring = hand.contract.defenders if hand.contract and hand.outcome is Outcome.EUCHRED else ()
        for seat in seating.seats:
            side, marched = seating.side_of(seat), hand.loner is seat and hand.outcome is Outcome.MARCH
            rival = max((each for each in seating.sides if each != side), key=game.score.__getitem__)
            counts = (
                gained[side],
                gained[rival],
                int(marched),
                int(any(each in euchring for each in side.seats)),
            )
            yield (
                hand.players[seat],
                TallyCard(share, share * _win(game.score[side], game.score[rival]), *counts),
            )


def _win(points: int, against: int) -> Fraction:
    return Fraction(1, 2) if points == against else Fraction(points > against)
